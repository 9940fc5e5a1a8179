"""Small stand-ins for releases of tablectl, which fail as they are told."""

import shutil
import zipfile
from pathlib import Path

SYSTEMD = Path(__file__).parents[2] / "systemd"
PROGRAM = """
import os, sys

def main():
    if sys.argv[1] == {fails!r}:
        sys.exit("it failed")
    if "--json" in sys.argv:
        print('{{"data": "/var/lib/tablectl"}}')
    if sys.argv[1] in ("run", "station"):
        import _socket, time
        to_systemd = _socket.socket(_socket.AF_UNIX, _socket.SOCK_DGRAM)
        to_systemd.sendto(b"READY=1", "\\0" + os.environ["NOTIFY_SOCKET"][1:])
        time.sleep(240)
"""
JOURNAL = "var/lib/tablectl/journal.sqlite"
UNIT = "etc/systemd/system/tablectl.service"


def release(folder, version, fails=""):
    """Gives the installer of a clone, and the arguments for its folder of wheels."""
    clone, info = folder / version, f"tablectl-{version}.dist-info"
    shutil.copytree(SYSTEMD, clone / "systemd")
    with (clone / "systemd/tablectl.service").open("a") as unit:
        unit.write(f"# {version}\n")
    (clone / "tablectl").mkdir()
    (clone / "tablectl/version.py").write_text(f'VERSION = "{version}"\n')
    with zipfile.ZipFile(clone / f"tablectl-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("stand_in.py", PROGRAM.format(fails=fails))
        about = f"Metadata-Version: 2.1\nName: tablectl\nVersion: {version}\n"
        wheel.writestr(f"{info}/METADATA", about)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/entry_points.txt", "[console_scripts]\ntablectl = stand_in:main\n")
        wheel.writestr(f"{info}/RECORD", "")
    return clone / "systemd/install.sh", "--wheels", clone

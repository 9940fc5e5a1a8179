"""The guest's disk, kernel and first stage, before tablectl is installed."""

import shutil
from pathlib import Path

from tests.support.programs import required
from tests.vm.debian import bootstrap, cached, for_bookworm, pip, run

GUEST_FILES = Path(__file__).with_name("guest")
SYSTEM = ["systemd-sysv", "udev", "dbus", "kmod", "iproute2", "busybox-static"]
KERNEL = ["linux-image-amd64", "tiny-initramfs", "linux-headers-amd64", "make"]
AS_ON_A_PI = ["python3-venv", "python3-numpy", "mosquitto"]
PACKAGES = [*SYSTEM, *KERNEL, *AS_ON_A_PI]


def image():
    """A folder that holds `disk`, `kernel` and `first-stage`."""
    files = [file.read_bytes() for file in sorted(GUEST_FILES.iterdir())]
    return cached("image", (PACKAGES, files), _build)


def make_disk(folder, disk, size):
    run(required("mke2fs", package="e2fsprogs"), "-q", "-t", "ext4", "-d", folder, disk, size)


def _build(folder):
    system = cached("system", PACKAGES, lambda root: bootstrap(root, PACKAGES, "--variant=apt"))
    root = folder / "root"
    run("cp", "--archive", system, root)
    work = root / "usr/src/guest"
    shutil.copytree(GUEST_FILES, work)
    pip("download", *for_bookworm("x86_64"), "--dest", work, "lgpio>=0.2.2")
    run("chroot", root, "/usr/src/guest/prepare.sh")
    for name in "kernel", "first-stage":
        shutil.copy(root / "boot" / name, folder)
    make_disk(root, folder / "disk", "6G")
    shutil.rmtree(root)

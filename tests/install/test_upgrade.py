"""The installer's switch, with pip and small stand-ins for tablectl that fail as they are told.

`upgrade_from.py` does the same with a real release and a real journal, and takes minutes.
"""

import os
import shutil
import subprocess

from tests.install.releases import JOURNAL, UNIT, release


def runs(machine):
    """Gives the version that is running, once it is seen to have its own unit and the journal."""
    version = machine.version()
    assert (machine.root / UNIT).read_text().endswith(f"# {version}\n")
    assert (machine.root / JOURNAL).read_text() == "a night's play"
    assert not (machine.opt / "fallback").is_symlink()
    return version


def states_passed_through(machine, folder, *command):
    """Runs the installer, and then puts the root back as it was after each step that changed it."""
    folder.mkdir()
    result = machine.install(*command, after_each_step=f'cp -a "$ROOT" {folder}/$(date +%s%N)')
    yield result
    seen = set()
    for copy in sorted(folder.iterdir()):
        links = [*copy.glob("opt/tablectl/*"), copy / "opt/tablectl/bin/tablectl"]
        state = [(link.name, os.readlink(link)) for link in sorted(links) if link.is_symlink()]  # noqa: PTH115
        if (key := (*state, (copy / UNIT).read_text())) not in seen:
            seen.add(key)
            machine.power_off()
            shutil.rmtree(machine.root)
            subprocess.run(["cp", "-a", copy, machine.root], check=True)
            yield key


def test_an_upgrade_survives_a_power_cut_at_each_step(machine, tmp_path):
    upgrade = release(tmp_path, "7.0")
    states = states_passed_through(machine, tmp_path / "states", *upgrade)
    result = next(states)
    assert (result.returncode, runs(machine)) == (0, "7.0"), result.stderr
    after_a_cut = []
    for _ in states:
        machine.boot()
        after_a_cut.append(runs(machine))
    assert after_a_cut == sorted(after_a_cut)
    assert min(after_a_cut.count("0.1.0"), after_a_cut.count("7.0")) >= 3


def test_a_version_that_does_not_start_is_undone_whenever_the_power_goes(machine, tmp_path):
    broken = release(tmp_path, "7.0", fails="run")
    states = states_passed_through(machine, tmp_path / "states", *broken)
    result = next(states)
    assert (result.returncode, runs(machine)) == (1, "0.1.0")
    assert "back on tablectl 0.1.0" in result.stderr
    for _ in states:
        machine.boot()
        assert runs(machine) == "0.1.0"


def test_a_version_that_fails_its_checks_or_its_trial_is_not_kept(machine, tmp_path):
    pid = (machine.root / "run/tablectl.pid").read_text()
    result = machine.install(*release(tmp_path, "7.0", fails="journal"))
    assert (result.returncode, "did not pass its checks" in result.stderr) == (2, True)
    assert (runs(machine), (machine.root / "run/tablectl.pid").read_text()) == ("0.1.0", pid)
    crash_and_restart = ':; }; sleep() { "$SYSTEMCTL" restart tablectl'
    result = machine.install(*release(tmp_path, "8.0"), after_each_step=crash_and_restart)
    assert (result.returncode, runs(machine)) == (1, "0.1.0")


def test_rollback_returns_to_the_version_before_and_older_ones_are_removed(machine, tmp_path):
    first, second = release(tmp_path, "7.0"), release(tmp_path, "8.0")
    assert "no earlier version" in machine.install(first[0], "--rollback").stderr
    machine.install(*first)
    assert "Building" not in machine.install(*first).stdout
    for version in "0.1.0", "7.0":
        result = machine.install(machine.opt / "installer/install.sh", "--rollback")
        assert (result.returncode, runs(machine)) == (0, version)
    machine.install(*second)
    kept = sorted(folder.name[:3] for folder in (machine.opt / "versions").iterdir())
    assert (runs(machine), kept, (machine.opt / "lib").exists()) == ("8.0", ["7.0", "8.0"], False)

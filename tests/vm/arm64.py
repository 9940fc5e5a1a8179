"""Bookworm's Python for a Pi's processor, run under qemu-user. It needs no binfmt handler."""

import os
import subprocess

from tests.support.programs import required
from tests.vm.debian import PROJECT, bootstrap, cached, for_bookworm, pip, requirements

PACKAGES = ["python3", "python3-numpy", "libblas3", "liblapack3", "libstdc++6"]
LIBRARIES = "usr/lib/aarch64-linux-gnu"


def _fill(root):
    bootstrap(root, PACKAGES, "--variant=extract", "--architectures=arm64")
    wheels = root / "wheels"
    pip("install", *for_bookworm("aarch64"), "--target", wheels, *requirements(), "pytest")
    # The wheel of numpy would hide apt's, which is the one that a Pi uses.
    (wheels / "numpy").rename(root / "unused-numpy")


def python(*arguments):
    """Runs it in the project's folder, and gives what it printed."""
    root = cached("arm64", (PACKAGES, requirements()), _fill)
    qemu = required("qemu-aarch64-static", package="qemu-user-static")
    # Nothing has been run in this root, so it lacks the links that choose a BLAS and a LAPACK.
    libraries = f"{root / LIBRARIES}/blas:{root / LIBRARIES}/lapack"
    command = [
        *("nice", "-n", "5", qemu, "-cpu", "cortex-a72", "-L", root),
        *("-E", f"LD_LIBRARY_PATH={libraries}", root / "usr/bin/python3.11", *arguments),
    ]
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHONHOME": f"{root}/usr",
        "PYTHONPATH": f"{PROJECT}:{PROJECT}/calibration:{root}/wheels",
        "OPENCV_FOR_THREADS_NUM": "1",
    }
    result = subprocess.run(
        command, cwd=PROJECT, env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout

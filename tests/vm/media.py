"""What is carried to a table that has no network: clones of tablectl, and a folder of wheels."""

import shutil
import subprocess
import sys

from tests.vm.debian import PROJECT, cached, for_bookworm, pip, requirements, run
from tests.vm.image import make_disk

PARTS = ["pyproject.toml", "README.md", "tablectl", "firmware_bridge", "systemd"]


def libraries():
    def download(folder):
        pip("download", *for_bookworm("x86_64"), "--dest", folder, *requirements())

    return cached("wheels", requirements(), download)


def clone(folder):
    folder.mkdir(parents=True)
    run("cp", "--recursive", *(PROJECT / part for part in PARTS), folder)
    return folder


def media(folder, **changes):
    """Gives a second disk, which `mount` puts at /media.

    It has /media/wheels, and a clone for each of `changes`, which is a function that edits it.
    """
    files = folder / "media"
    shutil.copytree(libraries(), files / "wheels")
    for name, change in changes.items():
        change(clone(files / name))
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", files / "wheels"]
        subprocess.run(build, cwd=files / name, check=True, capture_output=True)
    make_disk(files, folder / "media.disk", "400M")
    shutil.rmtree(files)
    return folder / "media.disk"


def mount(guest):
    guest.run(f"mount -o ro {guest.media_device} /media")

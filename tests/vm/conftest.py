from pathlib import Path

import pytest

from tests.vm import image as images
from tests.vm.installing import install
from tests.vm.qemu import Qemu
from tests.vm.table import Table
from tests.vm.user_mode import UserMode


def pytest_addoption(parser):
    parser.addoption("--cuts", type=int, default=100, help="How often the power is cut.")
    parser.addoption(
        "--installed",
        metavar="FOLDER",
        help="Keep here the disk that the installer leaves, and use it again if it is there.",
    )


@pytest.fixture(scope="session")
def image():
    return images.image()


@pytest.fixture(scope="session")
def installed(image, tmp_path_factory, pytestconfig):
    """A folder with a disk on which the installer has run. No test changes that disk."""
    folder = Path(pytestconfig.getoption("--installed") or tmp_path_factory.mktemp("installed"))
    folder = folder.absolute()
    if not (folder / "whole").exists():
        folder.mkdir(exist_ok=True)
        install(image, folder)
        (folder / "whole").touch()
    return folder


class Tables:
    """Makes installed tables that are switched off. Only the latest is ever running."""

    def __init__(self, image, installed, new_folder):
        self._image = image
        self._disk = installed / "disk"
        self._media = installed / "media.disk"
        self._new_folder = new_folder
        self._latest = None

    def under_qemu(self, *options):
        guest = Qemu(self._new_folder("qemu"), self._image, self._disk, self._media, options)
        return self._table_in(guest)

    def in_user_mode(self, media=None):
        guest = UserMode(self._new_folder("user-mode"), self._disk, media or self._media)
        return self._table_in(guest)

    def _table_in(self, guest):
        self.close()
        self._latest = Table(guest)
        return self._latest

    def close(self):
        if self._latest:
            self._latest.cut_power()


@pytest.fixture(scope="module")
def tables(image, installed, tmp_path_factory):
    maker = Tables(image, installed, tmp_path_factory.mktemp)
    yield maker
    maker.close()

"""One change to a table's files. Nothing takes effect until all of it has been checked."""

import codecs
import itertools
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from tablectl.config.editing import Edits, Value, edited
from tablectl.config.files import naming
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.devices.cameras.stream_url import StreamUrl, looks_like_url
from tablectl.service.checking import check_named_files
from tablectl.setup.files import TableFiles


class Draft:
    """Each new file is written beside the old one, and then takes its place in one step."""

    def __init__(self, files: TableFiles, config: Config) -> None:
        self.config = config
        self._files = files
        self._edits: dict[str, Value] = {}
        self._new_files: dict[Path, Path] = {}
        # While it is checked, the config names the new files where they lie for now.
        self._stand_ins: dict[str, Value] = {}
        self._keeps_camera = False
        self.changes: list[str] = []

    def set(self, key: str, value: Value) -> None:
        self._edits[key] = value

    def keep_camera(self) -> None:
        """Makes the camera that a flag has named the config's own."""
        self._keeps_camera = True

    def replace_file(
        self, key: str, path: Path | None, usual_name: str, write: Callable[[Path], None]
    ) -> str:
        """Writes the file that the config's `key` names, or names a new one. Gives its name."""
        if path is None:
            path = self._unused(usual_name)
            self.set(key, path.name)
        self._stand_ins[key] = str(self._write_beside(path, write))
        return path.name

    def finish(self) -> Config:
        """Checks the whole as the service would at its start, and gives the new config."""
        text = self._files.text()
        all_edits = {**self._files.camera_edits, **self._edits}
        config = self._checked(text, all_edits)
        # A new file starts with the camera that is in use.
        self._keeps_camera |= not self._files.path.exists()
        with naming(self._files.path):
            text, changes = with_changes(text, all_edits if self._keeps_camera else self._edits)
        if changes:
            self._write_beside(self._files.path, text_writer(text, like=self._files.path))
            self.changes += [f"{self._files.path.name}: {change}" for change in changes]
        return config

    def put_into_effect(self) -> None:
        """The config goes last, so that it never names a file that is not there."""
        for path, new_file in self._new_files.items():
            new_file.replace(path)
            _sync_folder(path.parent)
        if self._keeps_camera and self._files.path.exists():
            self._files.camera_edits = {}

    def discard(self) -> None:
        for new_file in self._new_files.values():
            with suppress(OSError):
                new_file.unlink()

    def _checked(self, text: str, edits: Edits) -> Config:
        try:
            config = self._files.config_from(text, {**edits, **self._stand_ins})
            check_named_files(config)
        except SettingsError as error:
            problem = str(error)
            for path, new_file in self._new_files.items():
                problem = problem.replace(str(new_file), path.name)
            raise SettingsError(problem.replace(f"{self._files.path}: ", "")) from None
        return config

    def _unused(self, name: str) -> Path:
        """A file that the config does not name is someone else's, and is left alone."""
        usual = self._files.path.with_name(name)
        numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in itertools.count(2))
        return next(path for path in itertools.chain([usual], numbered) if not path.exists())

    def _write_beside(self, path: Path, write: Callable[[Path], None]) -> Path:
        # If the file is a link, it is what the link leads to that changes.
        path = path.resolve()
        new_file = path.with_name(f".{path.name}.new")
        self._new_files[path] = new_file
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            new_file.unlink(missing_ok=True)
            write(new_file)
            if path.exists():
                _copy_access(path, new_file)
        except OSError as error:
            raise SettingsError(f"cannot write {path}: {error.strerror}") from None
        return new_file


def with_changes(text: str, edits: Edits) -> tuple[str, list[str]]:
    """The edited text, and a line for the journal about each edit that made a difference."""
    changes = []
    for key, value in edits.items():
        before = edited(text, {})
        text = edited(text, {key: value})
        if text != before:
            changes.append(f"{key} removed" if value is None else f"{key} = {_shown(key, value)}")
    return text, changes


def text_writer(text: str, like: Path | None) -> Callable[[Path], None]:
    """The new file has the old one's byte order mark and line endings, as its editor expects."""
    old = like.read_bytes() if like and like.exists() else b""
    encoding = "utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"
    newline = "\r\n" if b"\r\n" in old else "\n"

    def write(path: Path) -> None:
        # It may hold a camera's password.
        path.touch(0o600)
        with path.open("w", encoding=encoding, newline=newline) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())

    return write


def _shown(key: str, value: str | int | Decimal) -> str:
    if not isinstance(value, str):
        return str(value)
    if key.endswith(".device") and looks_like_url(value):
        return f'"{StreamUrl(value.strip())}"'
    return f'"{value}"'


def _copy_access(old: Path, new: Path) -> None:
    """The station may run as another user, and must still be able to read the file."""
    shutil.copymode(old, new)
    if os.name == "posix":
        owner = old.stat()
        with suppress(PermissionError):
            os.chown(new, -1, owner.st_gid)
            os.chown(new, owner.st_uid, -1)


def _sync_folder(folder: Path) -> None:
    """Until then, a power cut could bring the old file back. Windows cannot open a folder."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

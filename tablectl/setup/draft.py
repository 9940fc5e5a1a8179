"""One change to a table's files. Nothing takes effect until all of it has been checked."""

import codecs
import itertools
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from pathlib import Path

from tablectl.config.editing import Edits, Value, edited
from tablectl.config.files import naming
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.devices.cameras.stream_url import StreamUrl, looks_like_url
from tablectl.safe_files import Replacement
from tablectl.service.checking import check_named_files
from tablectl.setup.files import TableFiles
from tablectl.table.events import Event


class Draft:
    """Each new file is written beside the old one, and then takes its place in one step."""

    def __init__(self, files: TableFiles, config: Config) -> None:
        self.config = config
        self._files = files
        self._edits: dict[str, Value] = {}
        self._new_files: list[Replacement] = []
        # These are made beforehand, so that even a full disk cannot stop a change being undone.
        self._old_files: dict[Path, Replacement] = {}
        # While it is checked, the config names the new files where they lie for now.
        self._stand_ins: dict[str, Value] = {}
        self._keeps_camera = False
        self.changes: list[str] = []
        # These change what no file describes.
        self.events: list[Event] = []

    def set(self, key: str, value: Value) -> None:
        self._edits[key] = value

    def keep_camera(self) -> None:
        """Makes the camera that a flag has named the config's own."""
        self._keeps_camera = True

    def replace_file(self, key: str, path: Path | None, usual_name: str, data: bytes) -> str:
        """Writes the file that the config's `key` names, or names a new one. Gives its name."""
        if path is None:
            path = self._unused(usual_name)
            self.set(key, path.name)
        self._stand_ins[key] = str(self._write_beside(path, data))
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
            self._write_beside(self._files.path, encoded(text, like=self._files.path))
            self.changes += [f"{self._files.path.name}: {change}" for change in changes]
        return config

    @contextmanager
    def in_effect(self) -> Iterator[None]:
        """Puts the new files in place. If that fails, or the block does, the old ones go back."""
        try:
            with ExitStack() as undo:
                # The config is the last, so it never names a file that is not there.
                for new_file in self._new_files:
                    with _naming_the_failure(new_file.path):
                        new_file.commit()
                    undo.callback(self._put_back, new_file.path)
                yield
                undo.pop_all()
        finally:
            self.discard()
        if self._keeps_camera and self._files.path.exists():
            self._files.camera_edits = {}

    def discard(self) -> None:
        for replacement in *self._new_files, *self._old_files.values():
            replacement.discard()

    def _put_back(self, path: Path) -> None:
        with _naming_the_failure(path):
            if path in self._old_files:
                self._old_files[path].commit()
            else:
                path.unlink()

    def _checked(self, text: str, edits: Edits) -> Config:
        try:
            config = self._files.config_from(text, {**edits, **self._stand_ins})
            check_named_files(config)
        except SettingsError as error:
            problem = str(error)
            for new_file in self._new_files:
                problem = problem.replace(str(new_file.draft), new_file.path.name)
            raise SettingsError(problem.replace(f"{self._files.path}: ", "")) from None
        return config

    def _unused(self, name: str) -> Path:
        """A file that the config does not name is someone else's, and is left alone."""
        usual = self._files.path.with_name(name)
        numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in itertools.count(2))
        return next(path for path in itertools.chain([usual], numbered) if not path.exists())

    def _write_beside(self, path: Path, data: bytes) -> Path:
        # If the file is a link, it is what the link leads to that changes.
        path = path.resolve()
        with _naming_the_failure(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                self._old_files[path] = Replacement(path, path.read_bytes(), private=True)
            # A config may hold a camera's password.
            self._new_files.append(Replacement(path, data, private=True))
        return self._new_files[-1].draft


@contextmanager
def _naming_the_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SettingsError(f"cannot write {path}: {error.strerror}") from None


def with_changes(text: str, edits: Edits) -> tuple[str, list[str]]:
    """The edited text, and a line for the journal about each edit that made a difference."""
    changes = []
    for key, value in edits.items():
        before = edited(text, {})
        text = edited(text, {key: value})
        if text != before:
            changes.append(f"{key} removed" if value is None else f"{key} = {_shown(key, value)}")
    return text, changes


def encoded(text: str, like: Path | None) -> bytes:
    """The new file has the old one's byte order mark and line endings, as its editor expects."""
    old = like.read_bytes() if like and like.exists() else b""
    encoding = "utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"
    newline = "\r\n" if b"\r\n" in old else "\n"
    return text.replace("\n", newline).encode(encoding)


def _shown(key: str, value: str | int | Decimal) -> str:
    if not isinstance(value, str):
        return str(value)
    if key.endswith(".device") and looks_like_url(value):
        return f'"{StreamUrl(value.strip())}"'
    return f'"{value}"'

"""Everything that has been chosen since set-up began. None of it is in the table's files yet."""

import codecs
import itertools
from copy import copy
from dataclasses import dataclass, replace
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from tablectl.config.editing import Edits, Value, edited
from tablectl.config.files import naming, read_toml
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.devices.cameras.stream_url import StreamUrl, looks_like_url
from tablectl.language.message import Message, verbatim
from tablectl.rules.house import House
from tablectl.service.checking import check_named_files
from tablectl.setup.files import TableFiles


@dataclass(frozen=True)
class DraftedFile:
    """A file that the config names, as it will be."""

    path: Path
    # The config has no name for it yet.
    is_new: bool
    # This was in the file when it was first drafted. It is None if there was no file.
    old: bytes | None
    data: bytes
    # Each of these says what has changed about one subject, such as a supervisor's name.
    notes: dict[str, Message]


class Draft:
    """A step works on a `copy`, so one that is refused leaves the draft as it was."""

    def __init__(self, files: TableFiles, config: Config, stand_ins: Path) -> None:
        """The drafted files lie in the folder `stand_ins`, where devices can be tried with them."""
        self.saved_config = config
        # These four are as the last `check` found them.
        self.config = config
        self.changes: list[Message] = []
        self._config_data: bytes | None = None
        self._keeps_camera = False
        # The House tab's choices are gathered here, since they may be for a file or the journal.
        self.house_edits: dict[str, Value] = {}
        # These replace rules that came by command, and so are in no file.
        self.amended_house: House | None = None
        # This says whether each electronic die that has been touched is to count.
        self.enrolment: dict[str, bool] = {}
        # Each LED has been given these lamps. Unlike the map, it keeps the gaps at its end.
        self.walk: tuple[tuple[str, ...], ...] | None = None
        self._files = files
        self._stand_ins = stand_ins
        self._edits: dict[str, Value] = {}
        self._drafted: dict[str, DraftedFile] = {}

    def copy(self) -> "Draft":
        other = copy(self)
        other.house_edits = dict(self.house_edits)
        other.enrolment = dict(self.enrolment)
        other._edits = dict(self._edits)
        other._drafted = dict(self._drafted)
        return other

    def set(self, key: str, value: Value) -> None:
        self._edits[key] = value

    def unset(self, key: str) -> None:
        """Leaves the key as the config's file has it."""
        self._edits.pop(key, None)

    def sets(self, key: str) -> bool:
        return key in self._edits

    def has_file(self, key: str) -> bool:
        return key in self._drafted

    def had_section(self, section: str) -> bool:
        """Whether the config's file has it, even if it is turned off."""
        with naming(self._files.path):
            document = read_toml(edited(self._files.text(), self._files.camera_edits))
        for name in section.split("."):
            if name not in document:
                return False
            document = document[name]
        return True

    def turn_off(self, section: str) -> None:
        """Its keys, files and comments stay, for the day that it is turned on again."""
        prefix = f"{section}."
        if self.had_section(section) or any(key.startswith(prefix) for key in self._drafted):
            self.set(f"{section}.off", True)
        else:
            self._edits = {
                key: value for key, value in self._edits.items() if not key.startswith(prefix)
            }

    def saved_path(self, key: str, named: Path | None) -> Path | None:
        """Where a file lies until Done. `named` is what the draft's config gives for `key`."""
        drafted = self._drafted.get(key)
        if drafted is None:
            return named
        return None if drafted.is_new else drafted.path

    def replace_file(self, key: str, named: Path | None, usual_name: str, data: bytes) -> str:
        """Drafts the file that the config's `key` names, or a new one. Gives its name."""
        if key in self._drafted:
            file = replace(self._drafted[key], data=data)
        else:
            path = named or self._unused(usual_name)
            file = DraftedFile(path, is_new=named is None, old=_contents(path), data=data, notes={})
        self._drafted[key] = file
        return file.path.name

    def note(self, key: str, subject: str, change: Message) -> None:
        """Says what is new in a drafted file, in place of anything said before on that subject."""
        file = self._drafted[key]
        self._drafted[key] = replace(file, notes=file.notes | {subject: change})

    def forget_file(self, key: str) -> None:
        self._drafted.pop(key, None)

    def check(self) -> None:
        """Checks the whole as the service would at its start, against the config as it is now."""
        files = self._files
        text = files.text()
        self._drafted = {key: file for key, file in self._drafted.items() if file.data != file.old}
        names = {key: file.path.name for key, file in self._drafted.items() if file.is_new}
        edits = self._edits | names
        self.config = self._checked(text, {**files.camera_edits, **edits})
        # Zones mean nothing without the camera that they were drawn for, even if a flag named it.
        is_about_camera = any(key.startswith("camera.") for key in (*edits, *self._drafted))
        self._keeps_camera = is_about_camera or (bool(edits) and not files.path.exists())
        if self._keeps_camera:
            edits = {**files.camera_edits, **edits}
        with naming(files.path):
            text, lines = with_changes(text, edits)
        self._config_data = encoded(text, like=files.path) if lines else None
        self.changes = [note for file in self._drafted.values() for note in file.notes.values()]
        self.changes += [verbatim(f"{files.path.name}: {line}") for line in lines]

    def new_files(self) -> dict[Path, bytes]:
        """The config comes last, so that it never names a file that is not there."""
        for file in self._drafted.values():
            if _contents(file.path) != file.old:
                raise SettingsError(
                    f"someone has changed {file.path} meanwhile, and their work would be lost; "
                    "drop these changes, and begin again"
                )
        new_files = {file.path: file.data for file in self._drafted.values()}
        if self._config_data is not None:
            new_files[self._files.path] = self._config_data
        return new_files

    def note_that_it_is_saved(self) -> None:
        if self._keeps_camera and self._files.path.exists():
            self._files.camera_edits = {}

    def _checked(self, text: str, edits: Edits) -> Config:
        stand_ins = {key: str(self._stand_in_for(file)) for key, file in self._drafted.items()}
        try:
            config = self._files.config_from(text, {**edits, **stand_ins})
            check_named_files(config)
        except SettingsError as error:
            problem = str(error).replace(f"{self._files.path}: ", "")
            for stand_in in stand_ins.values():
                problem = problem.replace(stand_in, Path(stand_in).name)
            raise SettingsError(problem) from None
        return config

    def _stand_in_for(self, file: DraftedFile) -> Path:
        """Each version has a path of its own, so a refused step cannot spoil the one before."""
        path = self._stand_ins / sha256(file.data).hexdigest()[:16] / file.path.name
        try:
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(file.data)
        except OSError as error:
            raise SettingsError(f"cannot write {path}: {error.strerror}") from None
        return path

    def _unused(self, name: str) -> Path:
        """A file that the config does not name is someone else's, and is left alone."""
        usual = self._files.path.with_name(name)
        numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in itertools.count(2))
        return next(path for path in itertools.chain([usual], numbered) if not path.exists())


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.exists() else None
    except OSError as error:
        raise SettingsError(f"cannot read {path}: {error.strerror}") from None


def with_changes(text: str, edits: Edits) -> tuple[str, list[str]]:
    """The edited text, and a line about each edit that made a difference."""
    changes = []
    for key, value in edits.items():
        before = read_toml(text)
        after = edited(text, {key: value})
        if read_toml(after) != before:
            text = after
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
        return str(value).lower()
    if key.endswith(".device") and looks_like_url(value):
        return f'"{StreamUrl(value.strip())}"'
    return f'"{value}"'

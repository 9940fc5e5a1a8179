"""Puts several files in place as one change, which stands only if the journal then records it.

Before any file is replaced, a list of them all is written beside the config, with a copy of each
old one. If the service dies before the journal has the change, its next start puts them back.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from tablectl.config.settings import SettingsError
from tablectl.journal.data_folder import open_journal
from tablectl.safe_files import Replacement, replace_file, sync


class NewFiles:
    def __init__(self, config_file: Path, contents: Mapping[Path, bytes]) -> None:
        """The slow writing is done here, and nothing changes yet."""
        self._list = _undo_list(config_file)
        self._is_used = False
        self._new: list[Replacement] = []
        # These are made beforehand, so that even a full disk cannot stop a change being undone.
        self._old: dict[Path, Replacement] = {}
        try:
            for path, data in contents.items():
                # If the file is a link, it is what the link leads to that changes.
                self._write_beside(path.resolve(), data)
        except BaseException:
            self._discard()
            raise

    @contextmanager
    def in_place(self, seq: int) -> Iterator[None]:
        """The block records the change after event `seq`. If it raises, the old files go back."""
        self._is_used = True
        try:
            self._write_undo_list(seq)
            for file in self._new:
                with _naming_the_failure(file.path):
                    file.commit()
            yield
        except Exception:
            _put_back(self._undo_steps())
            self._discard()
            raise
        self._discard()

    def discard_if_unused(self) -> None:
        """Set-up may end, or pass to another screen, between the writing and the change."""
        if not self._is_used:
            self._discard()

    def _write_beside(self, path: Path, data: bytes) -> None:
        with _naming_the_failure(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                self._old[path] = Replacement(path, path.read_bytes(), private=True)
            # A config may hold a camera's password.
            self._new.append(Replacement(path, data, private=True))

    def _undo_steps(self) -> list[dict[str, str]]:
        steps = []
        for file in self._new:
            old = self._old.get(file.path)
            old_copy = str(old.draft) if old else ""
            steps.append({"path": str(file.path), "new": str(file.draft), "old": old_copy})
        return steps

    def _write_undo_list(self, seq: int) -> None:
        if self._new:
            undo = json.dumps({"seq": seq, "files": self._undo_steps()})
            with _naming_the_failure(self._list):
                replace_file(self._list, undo.encode(), private=True)

    def _discard(self) -> None:
        with suppress(OSError):
            self._list.unlink()
        for file in *self._new, *self._old.values():
            file.discard()


def undo_unrecorded_change(config_file: Path, data_folder: Path) -> bool:
    """Call it at the start. It says whether any file has been put back."""
    undo_list = _undo_list(config_file)
    if not undo_list.exists():
        return False
    # The journal's lock shows that no running table is in the middle of that change.
    with open_journal(data_folder) as journal, _naming_the_failure(undo_list):
        undo = json.loads(undo_list.read_bytes())
        is_unrecorded: bool = journal.seq == undo["seq"]
        if is_unrecorded:
            _put_back(undo["files"])
        undo_list.unlink()
        for step in undo["files"]:
            for leftover in filter(None, (step["old"], step["new"])):
                Path(leftover).unlink(missing_ok=True)
    return is_unrecorded


def _put_back(steps: list[dict[str, str]]) -> None:
    """It may be cut short and run again. The config is first, as it names the others."""
    for step in reversed(steps):
        path = Path(step["path"])
        with _naming_the_failure(path):
            if Path(step["new"]).exists():
                continue  # This one was never replaced.
            if not step["old"]:
                path.unlink(missing_ok=True)
            elif Path(step["old"]).exists():
                Path(step["old"]).replace(path)
        with suppress(OSError):
            sync(path.parent)


def _undo_list(config_file: Path) -> Path:
    return config_file.with_name(f".{config_file.name}.undo")


@contextmanager
def _naming_the_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SettingsError(f"cannot write {path}: {error.strerror}") from None

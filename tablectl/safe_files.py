"""Replaces a file in one step, so that a crash or a power cut leaves either the old or the new."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE = 0o600
USUAL_FILE = 0o666  # The umask narrows this.


class Replacement:
    """A new file that lies beside the old one, as a `draft`, until `commit` puts it in its place.

    It has the old file's owner and permissions, since another user's service may need to read it.
    If there is no old file, only its owner may read a `private` one.
    """

    def __init__(self, path: Path, data: bytes = b"", *, private: bool = False) -> None:
        self.path = path
        # Two programs may write at once, so each has a draft of its own.
        self.draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.new")
        mode = PRIVATE_FILE if private else USUAL_FILE
        try:
            with open(self.draft, "xb", opener=lambda name, how: os.open(name, how, mode)) as file:
                _copy_access(path, file.fileno())
                file.write(data)
                file.flush()
                _flush_to_disk(file.fileno())
        except OSError:
            self.discard()
            raise

    def commit(self) -> None:
        self.draft.replace(self.path)
        # Until the folder is synced, a power cut could bring the old file back. Windows and some
        # network disks cannot do this, and the file has been replaced all the same.
        with suppress(OSError):
            sync(self.path.parent)

    def discard(self) -> None:
        """This does nothing after a commit."""
        with suppress(OSError):
            self.draft.unlink()


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    replacement = Replacement(path, data, private=private)
    try:
        replacement.commit()
    finally:
        replacement.discard()


def sync(path: Path) -> None:
    """Waits until a file or a folder is on the disk."""
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        _flush_to_disk(descriptor)
    finally:
        os.close(descriptor)


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. A network disk can do no more than that.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _copy_access(old: Path, descriptor: int) -> None:
    """It goes by the descriptor, because root may be writing where others could plant a link."""
    if os.name != "posix" or not old.exists():
        return
    access = old.stat()
    # Anyone may give a file to a group that they are in, but only root may give it away.
    with suppress(PermissionError):
        os.fchown(descriptor, -1, access.st_gid)
        os.fchown(descriptor, access.st_uid, -1)
    # A FAT stick has no permissions to set.
    with suppress(PermissionError):
        os.fchmod(descriptor, access.st_mode)

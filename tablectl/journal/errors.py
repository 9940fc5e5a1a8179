"""What can go wrong with a journal. This module imports nothing, so any command can afford it."""


class JournalError(Exception):
    """The journal cannot be opened, read or written."""


class FolderInUseError(JournalError):
    """Another process holds the lock on the data folder."""


class EmptyJournalError(JournalError):
    """The file holds no journal yet, as after a crash at the very first start."""

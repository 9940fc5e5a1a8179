"""Writing a command's result to a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tablectl.safe_files import Replacement, sync


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Gives a path to write, which takes the real one's place only once it is whole."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise click.ClickException(f"{path} is not an ordinary file")
    if ".sqlite" in path.name and path.exists():
        raise click.ClickException(f"{path} is there already, and a journal is never overwritten")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replacement = Replacement(path)
        try:
            yield replacement.draft
            sync(replacement.draft)
            replacement.commit()
        finally:
            replacement.discard()
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None

"""The few files that a station keeps for itself, which nobody else may read."""

import os
import tempfile
from pathlib import Path


def write_privately(path: Path, data: bytes) -> None:
    """Replaces the file in one step, so that a power cut leaves either the old or the new."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)

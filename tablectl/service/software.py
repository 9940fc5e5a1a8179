"""Which tablectl this is, for the record."""

from hashlib import sha256
from pathlib import Path

import firmware_bridge
import tablectl


def software_hash() -> str:
    """Of every file that is shipped, the models and the page included."""
    digest = sha256()
    for package in tablectl, firmware_bridge:
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*.*")):
            if "__pycache__" not in path.parts:
                digest.update(
                    f"{path.relative_to(root)}\0".encode() + sha256(path.read_bytes()).digest()
                )
    return digest.hexdigest()

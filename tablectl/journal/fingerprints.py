"""Hashes that put on record exactly which software and which rules were in use."""

import json
from hashlib import sha256
from pathlib import Path

import firmware_bridge
import tablectl
from tablectl.rules.house import House
from tablectl.wire.codec import encode


def software_hash() -> str:
    """This covers every file that is shipped, including the models and the pages."""
    digest = sha256()
    for package in tablectl, firmware_bridge:
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*.*")):
            if "__pycache__" not in path.parts:
                digest.update(f"{path.relative_to(root)}\0".encode())
                digest.update(sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def rules_hash(house: House) -> str:
    return sha256(json.dumps(encode(house), sort_keys=True).encode()).hexdigest()

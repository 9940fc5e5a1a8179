"""Finds the line on which a key of a rules file is written, since `tomllib` does not say."""

import re
from collections.abc import Iterator

KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
DOTTED_KEY = rf"{KEY}(?:\s*\.\s*{KEY})*"
SECTION = re.compile(rf"\s*\[\s*({DOTTED_KEY})\s*\]\s*(?:#.*)?$")
SETTING = re.compile(rf"\s*({DOTTED_KEY})\s*=")


def line_of(text: str, path: str) -> int | None:
    """For a key that is missing, or is inside braces, this is the line of what should hold it."""
    wanted = path.split(".")
    # A bet's setting may have been given for its whole family.
    family = re.sub(r"_\d+(?=\.|$)", "_n", re.sub(r"_\d_\d(?=\.|$)", "_a_b", path), count=1)
    best_line = None
    best_depth = 0
    for number, keys in _keys_by_line(text):
        depth = max(_shared_depth(keys, wanted), _shared_depth(keys, family.split(".")))
        if depth > best_depth:
            best_line = number
            best_depth = depth
    return best_line


def _keys_by_line(text: str) -> Iterator[tuple[int, list[str]]]:
    section: list[str] = []
    for number, line in enumerate(text.lower().split("\n"), 1):
        if found := SECTION.match(line):
            section = _keys(found[1])
            yield number, section
        elif found := SETTING.match(line):
            yield number, section + _keys(found[1])


def _keys(dotted: str) -> list[str]:
    return ".".join(key.strip("\"'") for key in re.findall(KEY, dotted)).split(".")


def _shared_depth(keys: list[str], wanted: list[str]) -> int:
    depth = 0
    for key, other in zip(keys, wanted, strict=False):
        if key != other:
            break
        depth += 1
    return depth

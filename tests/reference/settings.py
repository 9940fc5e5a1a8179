"""The pages on the keys of a config, and of a house rules file."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin

from tablectl.config.house.craps.bets import TYPES, BetKeys
from tablectl.config.house.craps.section import CrapsSection
from tablectl.config.house.file import _Heading
from tablectl.config.house.sections import BarbudiSection, _Amendments
from tablectl.config.table.file import Config
from tablectl.config.table.values import ConfigSection, Range
from tests.reference.source import comments, grouped, table

PLAIN_TYPES = {bool: "true or false", str: "text", Path: "a path", list: "a list"}


def config_page():
    yield "# Keys of the config"
    yield "[Configuration](../configuration.md) explains the file. Its top holds these keys."
    yield from _section(Config, "", seen=set())


def _section(model, prefix, seen):
    seen.add(model)
    said = comments(model)
    inner = {name: _section_in(field) for name, field in model.model_fields.items()}
    rows = [
        (f"`{name}`", ", ".join(_takes(field)), _default(field), said.get(name, ""))
        for name, field in model.model_fields.items()
        if not inner[name]
    ]
    yield table(["Key", "Takes", "Default", "Meaning"], _all_explained(rows))
    for name, section in inner.items():
        if section:
            yield f"## `[{prefix}{name}]`"
            yield said.get(name, "")
            if section not in seen:
                yield from _section(section, f"{prefix}{name}.", seen)


def _section_in(field):
    kinds = (kind for kind in _parts(field.annotation) if isinstance(kind, type))
    return next((kind for kind in kinds if issubclass(kind, ConfigSection)), None)


def _parts(annotation):
    yield annotation
    if get_origin(annotation) not in (Literal, dict, list):
        for part in get_args(annotation):
            yield from _parts(part)


def _takes(field):
    for part in *_parts(field.annotation), *field.metadata:
        origin = get_origin(part) or part
        if isinstance(getattr(part, "func", None), Range):
            yield f"{part.func.least} to {part.func.most}"
        elif origin is Literal:
            yield from (f"`{choice}`" for choice in get_args(part))
        elif isinstance(part, type) and issubclass(part, Enum):
            yield from (f"`{member.value}`" for member in part)
        elif origin is not Annotated and isinstance(origin, type) and origin in PLAIN_TYPES:
            yield PLAIN_TYPES[origin]


def _default(field):
    if field.is_required():
        return "required"
    if isinstance(field.default, tuple):
        return f"`#{bytes(field.default).hex()}`"
    is_plain = isinstance(field.default, str | int | float)
    return f"`{json.dumps(field.default)}`" if is_plain else "none"


def house_rules_page():
    yield "# Keys of a house rules file"
    yield "[House rules files](../house-rules.md) explains the file. Every key is optional."
    top = [*_rows(_Heading), *_rows(_Amendments, leaving_out=("craps", "bets", "barbudi"))]
    yield table(["Key", "Meaning"], _all_explained(top))
    for heading, rows in (
        ("craps", _rows(CrapsSection)),
        ("bets.NAME", [(f"`{key}`", comments(BetKeys).get(key, "")) for key in TYPES]),
        ("barbudi", _rows(BarbudiSection)),
    ):
        yield f"## `[{heading}]`"
        yield table(["Key", "Meaning"], _all_explained(rows))


def _rows(model, leaving_out=()):
    names = (name for name in model.model_fields if name not in leaving_out)
    return [(f"`{name}`", comments(model).get(name, "")) for name in names]


def _all_explained(rows):
    rows = list(grouped(rows))
    unexplained = [row[0] for row in rows if not row[-1]]
    assert not unexplained, f"these keys need a comment, which the manual quotes: {unexplained}"
    return rows

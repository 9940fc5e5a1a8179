"""Reads a record's fields from its type annotations, for the codec and the schemas to share.

A record is a dataclass or a named tuple. A class that has subclasses stands for any one of them,
which is how a game's own types reach the wire without being listed anywhere.
"""

import dataclasses
from dataclasses import MISSING, dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import tablectl.rules.games  # noqa: F401 - This defines every game's subclasses.
from tablectl.rules.wire_hints import Hint, Key


@dataclass(frozen=True)
class Field:
    name: str
    key: str
    annotation: Any
    # This is `MISSING` for a field that must be given, and for one whose default is made afresh.
    default: Any
    required: bool
    flat: bool
    omissible: bool
    private: bool
    # A tag, such as an event's `type`, has the same value in every record of its kind.
    is_tag: bool
    notes: tuple[object, ...]


@cache
def is_record(kind: type) -> bool:
    return dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


@cache
def fields_of(record: Any) -> tuple[Field, ...]:
    """Tags come first, so that a person sees them first and a wrong guess fails soonest."""
    annotations = get_type_hints(record, include_extras=True)
    fields = [
        _field(name, annotations[name], default, required)
        for name, default, required in _declared(record)
    ]
    return tuple(sorted(fields, key=lambda field: not field.is_tag))


def alternatives(annotation: Any) -> list[Any]:
    """The members of a union other than None, or the subclasses that a class stands for."""
    annotation = without_notes(annotation)
    if is_union(annotation):
        members = [member for member in get_args(annotation) if member is not NoneType]
        return [each for member in members for each in alternatives(member)]
    is_ours = isinstance(annotation, type) and annotation.__module__.startswith("tablectl.")
    if is_ours and annotation.__subclasses__():
        return [each for kind in annotation.__subclasses__() for each in alternatives(kind)]
    return [annotation]


def is_union(annotation: Any) -> bool:
    return get_origin(annotation) in (Union, UnionType)


def allows_none(annotation: Any) -> bool:
    return NoneType in get_args(without_notes(annotation))


def without_notes(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _declared(record: Any) -> list[tuple[str, Any, bool]]:
    """Each field's name and default, and whether it must be given."""
    if dataclasses.is_dataclass(record):
        return [
            (field.name, field.default, field.default is field.default_factory is MISSING)
            for field in dataclasses.fields(record)
        ]
    defaults = record._field_defaults
    return [(name, defaults.get(name, MISSING), name not in defaults) for name in record._fields]


def _field(name: str, annotation: Any, default: Any, required: bool) -> Field:
    notes = _notes_on(annotation)
    renamed = [note.name for note in notes if isinstance(note, Key)]
    return Field(
        name=name,
        key=renamed[0] if renamed else name,
        annotation=annotation,
        default=default,
        required=required,
        flat=Hint.FLAT in notes,
        omissible=Hint.OMISSIBLE in notes,
        private=Hint.PRIVATE in notes,
        is_tag=get_origin(annotation) is Literal and not required,
        notes=notes,
    )


def _notes_on(annotation: Any) -> tuple[object, ...]:
    """A note counts whether it is on the whole annotation or on one member of a union."""
    if get_origin(annotation) is Annotated:
        inner, *notes = get_args(annotation)
        return (*notes, *_notes_on(inner))
    if is_union(annotation):
        return tuple(note for member in get_args(annotation) for note in _notes_on(member))
    return ()

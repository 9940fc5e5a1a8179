"""The JSON Schema of a type, as the codec writes it."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from itertools import product
from typing import Any, Literal, NamedTuple, get_args, get_origin

from tablectl.language.message import Message
from tablectl.rules.wire_hints import Without
from tablectl.wire.codec import Json
from tablectl.wire.shapes import Field, allows_none, alternatives, fields_of, is_record

PLAIN_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    Fraction: "string",
    Message: "string",
}
PRIVATE = {"description": "For the journal's own use, and no part of the interface."}


class Shape(NamedTuple):
    """One form that a record's JSON can take, once a kind is chosen for each of its flat parts."""

    name: str
    fields: tuple[Field, ...]
    # These keys belong to a flat part that may be absent altogether.
    optional: frozenset[str] = frozenset()


def schema_of(annotation: Any) -> Json:
    writer = _SchemaWriter()
    schema = writer.schema(annotation)
    if "$ref" in schema:
        # Tools name the root type after the root's title, so the root is written out in place.
        schema = writer.definitions.pop(schema["$ref"].rpartition("/")[2])
    return schema | {"$defs": writer.definitions} if writer.definitions else schema


class _SchemaWriter:
    def __init__(self) -> None:
        self.definitions: Json = {}

    def schema(
        self, annotation: Any, left_out: frozenset[str] = frozenset(), *, nullable: bool = True
    ) -> Json:
        options = []
        for kind in alternatives(annotation):
            if isinstance(kind, type) and kind not in PLAIN_TYPES and is_record(kind):
                options += [self._define(kind, shape, left_out) for shape in _shapes(kind)]
            else:
                options.append(self._plain(kind))
        if nullable and allows_none(annotation):
            options.append({"type": "null"})
        return options[0] if len(options) == 1 else {"anyOf": options}

    def _plain(self, kind: Any) -> Json:
        origin = get_origin(kind)
        arguments = get_args(kind)
        if origin is Literal:
            choices = {"const": arguments[0]} if len(arguments) == 1 else {"enum": list(arguments)}
            return choices | {"type": PLAIN_TYPES[type(arguments[0])]}
        if origin in (tuple, frozenset):
            return {"type": "array", "items": self.schema(arguments[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.schema(arguments[1])}
        if kind is object:
            return {}
        if issubclass(kind, Enum):
            return {"enum": [member.value for member in kind], "type": "string"}
        return {"type": PLAIN_TYPES[kind]}

    def _define(self, record: type, shape: Shape, left_out: frozenset[str]) -> Json:
        name = f"{shape.name}InBrief" if left_out else shape.name
        fields = [field for field in shape.fields if field.key not in left_out]
        definition = {
            "title": name,
            **_description(record),
            "type": "object",
            "properties": {field.key: self._property(field) for field in fields},
            "required": [
                field.key
                for field in fields
                if not (field.omissible or field.private or field.key in shape.optional)
            ],
        }
        if self.definitions.setdefault(name, definition) != definition:
            raise TypeError(f"Two different types are both called {name}.")
        return {"$ref": f"#/$defs/{name}"}

    def _property(self, field: Field) -> Json:
        if field.private:
            return PRIVATE
        left_out = [note.keys for note in field.notes if isinstance(note, Without)]
        # A field that is left out while it is None is never written as null.
        return self.schema(field.annotation, *left_out, nullable=not field.omissible)


def _shapes(record: type) -> list[Shape]:
    choices = [_choices(field) for field in fields_of(record)]
    return [
        Shape(
            name=record.__name__ + "".join(part.name for part in parts),
            fields=tuple(field for part in parts for field in part.fields),
            optional=frozenset(key for part in parts for key in part.optional),
        )
        for parts in product(*choices)
    ]


def _choices(field: Field) -> list[Shape]:
    """What a field can add to its record's JSON: itself, or the fields of a flat part."""
    if not field.flat:
        return [Shape("", (field,))]
    shapes = [shape for kind in alternatives(field.annotation) for shape in _shapes(kind)]
    if len(shapes) == 1:
        # The name is needed only to tell one choice from another.
        shapes = [shapes[0]._replace(name="")]
    if field.omissible:
        return [
            shape._replace(optional=frozenset(inner.key for inner in shape.fields))
            for shape in shapes
        ]
    return shapes


def _description(record: type) -> Json:
    """Python makes up a docstring from the signature for a record that has none."""
    text = record.__doc__ or ""
    if not text or text.startswith(f"{record.__name__}("):
        return {}
    return {"description": text.splitlines()[0]}

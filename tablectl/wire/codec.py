"""Typed values to JSON and back. `rules.wire_hints` lists the ways in which a field can differ.

The released payloads are flat, and the games add types of their own. pydantic can express neither
without a hook at every level, so it is used only where people's input has to be checked.
"""

import json
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache, partial
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.rules.money import to_one
from tablectl.rules.wire_hints import Hint, Without
from tablectl.wire.shapes import Field, allows_none, alternatives, fields_of, is_record

Json = dict[str, Any]
Converter = Callable[[Any], Any]
T = TypeVar("T")
PLAIN = (str, int, float, NoneType)
# Named tuples are the small rows, such as areas, that recur by the dozen at every roll. Each is
# converted once and then remembered.
ROWS_REMEMBERED = 2000
# Frozen values cannot hold themselves, so the search for cycles is spared.
WRITER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class ShapeError(ValueError):
    """The JSON is not of the type that was asked for."""


def to_text(value: object) -> str:
    return WRITER.encode(encode(value))


def encode(value: object) -> Any:
    """Gives the dicts, lists, strings and numbers that `json.dumps` takes.

    Parts of the result are shared with other results, so do not change it in place.
    """
    kind: Any = type(value)
    return _encoder(kind)(value)


def decode(kind: type[T], data: object) -> T:
    """A field that the data lacks takes its default, so that older records still open."""
    decoded: T = decode_any_of(kind, data)
    return decoded


def decode_any_of(kinds: object, data: object) -> Any:
    """It is `decode` for a union, which the type checker cannot follow."""
    try:
        return _decoder(kinds)(data)
    except (LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        raise ShapeError(str(error)) from None


def _unchanged(value: T) -> T:
    return value


@cache
def _encoder(kind: Any) -> Converter:
    if issubclass(kind, PLAIN):
        return _unchanged
    if kind is Message:
        return say
    if kind is Fraction:
        return str
    if kind is frozenset:
        return sorted
    if is_record(kind):
        return _record_encoder(kind)
    if issubclass(kind, Mapping):
        return lambda mapping: {str(key): encode(item) for key, item in mapping.items()}
    if issubclass(kind, tuple | list):
        return lambda items: [encode(item) for item in items]
    raise TypeError(f"{kind.__name__} has no JSON form")


def _record_encoder(record: type) -> Converter:
    fields = fields_of(record)
    defaults = {field.key: field.default for field in fields if field.omissible}
    encoders = {field.key: _field_encoder(field) for field in fields if not _is_plain(field)}
    flat_keys = [field.key for field in fields if field.flat]

    def encode_record(value: object) -> Json:
        data = {field.key: getattr(value, field.name) for field in fields}
        for key, default in defaults.items():
            if data[key] is default or data[key] == default:
                del data[key]
        for key, encode_field in encoders.items():
            if data.get(key) is not None:
                data[key] = encode_field(data[key])
        for key in flat_keys:
            data.update(data.pop(key, ()))
        return data

    if issubclass(record, tuple):
        return lru_cache(maxsize=ROWS_REMEMBERED)(encode_record)
    return encode_record


def _is_plain(field: Field) -> bool:
    return all(
        get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, PLAIN))
        for kind in alternatives(field.annotation)
    )


def _field_encoder(field: Field) -> Converter:
    if Hint.TO_ONE in field.notes:
        return to_one
    for note in field.notes:
        if isinstance(note, Without):
            return partial(_encode_without, note.keys)
    return encode


def _encode_without(keys: frozenset[str], value: object) -> Json:
    return {key: item for key, item in encode(value).items() if key not in keys}


@cache
def _decoder(annotation: Any) -> Converter:
    # A large record's JSON might also fit a smaller one, so the larger is tried first.
    kinds = sorted(alternatives(annotation), key=_count_fields, reverse=True)
    decoders = [_single_decoder(kind) for kind in kinds]
    decode_value = decoders[0] if len(decoders) == 1 else partial(_first_that_fits, decoders)
    if allows_none(annotation):
        return lambda data: None if data is None else decode_value(data)
    return decode_value


def _count_fields(kind: Any) -> int:
    return len(fields_of(kind)) if isinstance(kind, type) and is_record(kind) else 0


def _first_that_fits(decoders: list[Converter], data: object) -> object:
    for decoder in decoders:
        try:
            return decoder(data)
        except (KeyError, ValueError):
            continue
    raise ValueError("it is of no known kind")


def _single_decoder(kind: Any) -> Converter:
    origin = get_origin(kind)
    arguments = get_args(kind)
    if origin is Literal:
        return {choice: choice for choice in arguments}.__getitem__
    if origin in (tuple, frozenset):
        decode_item = _decoder(arguments[0])
        return lambda items: origin(map(decode_item, items))
    if origin in (dict, Mapping):
        # JSON's keys are always strings, so the key's type turns them back into numbers.
        decode_key = arguments[0]
        decode_item = _decoder(arguments[1])
        return lambda data: {decode_key(key): decode_item(item) for key, item in data.items()}
    if is_record(kind):
        return _record_decoder(kind)
    if issubclass(kind, Enum):
        return {member.value: member for member in kind}.__getitem__
    return _read_fraction if kind is Fraction else _unchanged


def _record_decoder(record: type) -> Converter:
    plan = [(field, _decoder(field.annotation)) for field in fields_of(record)]

    def decode_record(data: Json) -> object:
        values = {}
        for field, decode_field in plan:
            if field.flat:
                values[field.name] = decode_field(data)
            elif field.key in data or field.required or field.is_tag:
                values[field.name] = decode_field(data[field.key])
        return record(**values)

    if issubclass(record, tuple) and all(map(_is_one_value, fields_of(record))):
        decode_row = lru_cache(maxsize=ROWS_REMEMBERED)(lambda items: decode_record(dict(items)))
        return lambda data: decode_row(tuple(data.items()))
    return decode_record


def _is_one_value(field: Field) -> bool:
    return _is_plain(field) or Hint.TO_ONE in field.notes


def _read_fraction(text: str) -> Fraction:
    return Fraction(text.replace(":", "/"))

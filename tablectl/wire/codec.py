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


class ShapeError(ValueError):
    """The JSON is not of the type that was asked for."""


def to_text(value: object) -> str:
    return json.dumps(encode(value), separators=(",", ":"))


def encode(value: object) -> Any:
    """Gives the dicts, lists, strings and numbers that `json.dumps` takes."""
    kind: Any = type(value)
    return _encoder(kind)(value)


def decode(kind: type[T], data: object) -> T:
    """A field that the data lacks takes its default, so that older records still open."""
    decoded: T = decode_any_of(kind, data)
    return decoded


def decode_any_of(kinds: object, data: object) -> Any:
    """As `decode`, but for a union, which the type checker cannot follow."""
    try:
        return _decoder(kinds)(data)
    except (LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        raise ShapeError(str(error)) from None


def _unchanged(value: T) -> T:
    return value


@cache
def _encoder(kind: Any) -> Converter:
    if issubclass(kind, str | int | float | NoneType):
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
    plan = [(field, _field_encoder(field)) for field in fields_of(record)]

    def encode_record(value: object) -> Json:
        data: Json = {}
        for field, encode_field in plan:
            item = getattr(value, field.name)
            if field.omissible and item == field.default:
                continue
            if field.flat:
                data.update(encode_field(item))
            else:
                data[field.key] = None if item is None else encode_field(item)
        return data

    return encode_record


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

    return decode_record


@lru_cache(maxsize=1000)
def _read_fraction(text: str) -> Fraction:
    """Every roll repeats the same few pays, and parsing a fraction is slow."""
    return Fraction(text.replace(":", "/"))

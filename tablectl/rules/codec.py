"""Dataclasses to and from plain JSON values, for events and checkpoints."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

Json = dict[str, Any]
T = TypeVar("T")
_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def encode(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {str(key): encode(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(value)
    return str(value) if isinstance(value, Fraction) else value


def decode(kind: type[T], data: Json) -> T:
    """Fields that `data` lacks take their defaults, so that older records still open."""
    hints = _hints(kind)
    return kind(**{name: _decode(hints[name], data[name]) for name in hints if name in data})


def _decode(hint: Any, data: Any) -> Any:
    origin, args = get_origin(hint), get_args(hint)
    if data is None:
        return None
    if origin is UnionType:
        options = [option for option in args if option is not NoneType]
        if len(options) > 1:  # told apart by their `name`
            options = [option for option in options if option.name == data["name"]]
        return _decode(options[0], data)
    if origin is dict:
        return {args[0](key): _decode(args[1], item) for key, item in data.items()}
    if origin in (tuple, frozenset):
        return origin(_decode(args[0], item) for item in data)
    if isinstance(hint, type) and is_dataclass(hint):
        return decode(hint, data)
    return Fraction(data) if hint is Fraction else data

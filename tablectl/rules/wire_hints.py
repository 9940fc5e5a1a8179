"""Notes in a field's type that say how it is written as JSON, where that is not the obvious way.

They mean nothing to the type checker or to the rules. Only `tablectl.wire` reads them.
"""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Annotated, TypeVar

T = TypeVar("T")


class Hint(Enum):
    FLAT = auto()
    OMISSIBLE = auto()
    PRIVATE = auto()
    TO_ONE = auto()


@dataclass(frozen=True)
class Key:
    """The field has a different name in JSON, which was released before the field was renamed."""

    name: str


@dataclass(frozen=True)
class Without:
    """These keys of the value are left out."""

    keys: frozenset[str]


# The value's own fields are written beside those of its holder, and not under a key.
Flat = Annotated[T, Hint.FLAT]
# The field is left out for as long as it holds its default.
Omissible = Annotated[T, Hint.OMISSIBLE]
# The field is for the journal's own use, so the published schemas promise nothing about it.
Private = Annotated[T, Hint.PRIVATE]
# A pay is written as a dealer says it, such as "7:6".
Pays = Annotated[Fraction, Hint.TO_ONE]

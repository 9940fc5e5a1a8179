"""Whether a part of the table is working. Drivers, the status and set-up all say it so."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tablectl.language.message import Message
from tablectl.language.wording import Wording, wording_of
from tablectl.rules.wire_hints import Omissible


@dataclass(frozen=True)
class Health:
    """One part's health. `detail` is in English, and `wording` is for other languages."""

    ok: bool
    detail: Message
    wording: Omissible[Wording | None] = field(default=None, init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "wording", wording_of(self.detail))

    @classmethod
    def troubled_by(cls, troubles: Sequence[Message]) -> "Health":
        if len(troubles) == 1:
            return cls(False, troubles[0])
        return cls(False, Message("health.several", troubles=tuple(troubles)))


STARTING = Health(False, Message("health.starting"))

"""What an archive and a table say to each other.

The archive asks and the table answers, so the table keeps no queue for it, and whatever is lost
is simply asked for again. The topics lie outside `tablectl/`, so that nobody who listens to a table
is sent its films or its settings.
"""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from tablectl.table.events import EvidenceKind

# An answer carries at most this much, so that it cannot hold up a bridge for long.
PART_BYTES = 1_000_000
LONGEST_ASK = 10_000
LONGEST_ALARM = 1000

Count = Annotated[int, Field(ge=0, lt=2**53)]
Wanted = Literal["events", "settings"] | EvidenceKind


def ask_topic(table: str) -> str:
    return f"tablectl-archive/{table}/ask"


def answer_topic(table: str) -> str:
    return f"tablectl-archive/{table}/answer"


class Ask(BaseModel, frozen=True):
    version: Literal[1] = 1
    # A table may have several archives, and these two tell their asks apart.
    archive: str = Field(max_length=64)
    number: Count
    # The archive has the chain as far as this event and hash, and has it on disk up to `kept`.
    after: Count
    hash: str
    kept: Count
    # The table shows this to its crew.
    alarm: str = Field("", max_length=LONGEST_ALARM)
    # It wants the events that follow, the settings, or the first file that follows `file_after`.
    wanted: Wanted = "events"
    file_after: Count = 0
    # It has this many bytes of that already.
    offset: Count = 0


class Offer(BaseModel, frozen=True):
    """The first line of an answer. The bytes that were asked for follow it."""

    version: Literal[1] = 1
    archive: str
    number: Count
    # The journal passes through the ask's event and hash. If not, no bytes follow.
    matches: bool
    # These are the journal's last event, and the hash of its first.
    seq: Count
    journal: str
    # These say what else there is: the last file of each kind, and a hash of the settings.
    newest: dict[EvidenceKind, Count] = {}
    settings: str = ""
    # This is the event whose file follows. With `is_whole`, these are its last bytes.
    file: Count = 0
    is_whole: bool = True
    # The table has found this wrong with its own journal.
    damage: str = ""


def read_ask(payload: bytes) -> Ask | None:
    with suppress(ValidationError):
        return Ask.model_validate_json(payload[:LONGEST_ASK])
    return None


def as_answer(offer: Offer, body: bytes) -> bytes:
    return b"\n".join((offer.model_dump_json().encode(), body))


def read_answer(payload: bytes) -> tuple[Offer, bytes] | None:
    first_line, _, body = payload.partition(b"\n")
    with suppress(ValidationError):
        return Offer.model_validate_json(first_line), body
    return None

"""Answers the commands that only ask something."""

from collections.abc import Callable

from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.sent import EventList, Found
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.journal.evidence.pictures import Picture
from tablectl.journal.rolls import latest_rolls
from tablectl.journal.store import Journal
from tablectl.language.message import Message
from tablectl.mqtt.payloads import FilePart
from tablectl.rules.games import payout
from tablectl.rules.refusal import not_now
from tablectl.table.commands import (
    AskEvents,
    AskFile,
    AskPayout,
    AskPicture,
    AskRecall,
    AskRolls,
    Question,
)
from tablectl.table.showing.recall import recall

EVENTS_IN_A_REPLY = 100
EVENT_BYTES_IN_A_REPLY = 2_000_000
Files = Callable[[AskFile], FilePart]


def look_up(
    question: Question,
    recorded: RecordedTable,
    evidence: EvidenceKeeper | None,
    files: Files | None,
) -> Found:
    match question:
        case AskPayout(bet, amount):
            return payout(recorded.table.house, bet, amount)
        case AskEvents(after):
            return _events(recorded.journal, after)
        case AskRolls(before):
            return latest_rolls(recorded.journal, recorded.table, before, evidence)
        case AskRecall(before):
            return recall(recorded.table, recorded, before)
        case AskPicture(seq):
            return evidence.pictures.picture(seq) if evidence else Picture(seq, None)
        case AskFile():
            if files is None:
                raise not_now(Message("downloads.no_records"))
            return files(question)


def _events(journal: Journal, after: int) -> EventList:
    """If they are large, there are fewer, so that the broker will carry the reply."""
    count = 0
    size = 0
    for text in journal.texts(after, EVENTS_IN_A_REPLY):
        size += len(text)
        if count and size > EVENT_BYTES_IN_A_REPLY:
            break
        count += 1
    return EventList(tuple(journal.events(after, count)))

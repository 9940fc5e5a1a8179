"""Answers the commands that only ask something."""

from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.sent import EventList, Found
from tablectl.journal.pictures import Picture, Pictures
from tablectl.journal.rolls import latest_rolls
from tablectl.journal.store import Journal
from tablectl.rules.craps.payout import payout
from tablectl.table.commands import AskEvents, AskPayout, AskPicture, AskRecall, AskRolls, Question
from tablectl.table.showing.recall import recall

EVENTS_IN_A_REPLY = 100
EVENT_BYTES_IN_A_REPLY = 2_000_000


def look_up(question: Question, recorded: RecordedTable, pictures: Pictures | None) -> Found:
    match question:
        case AskPayout(bet, amount):
            return payout(recorded.table.house, bet, amount)
        case AskEvents(after):
            return _events(recorded.journal, after)
        case AskRolls(before):
            return latest_rolls(recorded.journal, recorded.table, before, pictures)
        case AskRecall(before):
            return recall(recorded.table, recorded, before)
        case AskPicture(seq):
            return pictures.picture(seq) if pictures else Picture(seq, None)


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

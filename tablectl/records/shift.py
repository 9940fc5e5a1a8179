"""The figures of a shift. Rolls count as they stand today; money counts when it moved."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from tablectl.journal.store import Journal
from tablectl.records.scores import WRONG, Scored, Scorer
from tablectl.records.span import Span, replay, taken_back
from tablectl.records.words import moment
from tablectl.rules.craps.state import Craps
from tablectl.table.money import entries, house_gain
from tablectl.table.state import Play, Table
from tablectl.wire.codec import Json, decode

NOTED = (
    "void",
    "correct",
    "turn",
    "rules",
    "change_dice",
    "enrol",
    "open_session",
    "close_session",
    "software",
)


@dataclass
class Shift:
    first: Json
    last: Json
    table: Table  # as it stood at the end
    hours: Counter[datetime] = field(default_factory=Counter)  # rolls, by the hour's start
    hands: list[int] = field(default_factory=list)  # the length of each that ended
    rounds: int = 0
    # Running totals, by game and currency.
    takings: dict[tuple[str, str], list[int]] = field(default_factory=dict)
    no_rolls: Counter[str] = field(default_factory=Counter)
    noted: list[Json] = field(default_factory=list)
    overrides: int = 0
    dice_sets: set[str] = field(default_factory=set)
    scores: list[Scored] = field(default_factory=list)

    @property
    def score_counts(self) -> Counter[str]:
        return Counter(scored.score for scored in self.scores)

    @property
    def wrong(self) -> list[Scored]:
        return [scored for scored in self.scores if scored.score in WRONG]


def shift_of(journal: Journal, span: Span) -> Shift:
    struck = taken_back(journal)
    shift, scorer = (
        Shift(
            journal.event(span.after + 1), journal.event(span.until), journal.table_at(span.until)
        ),
        Scorer(struck),
    )
    for table, event in replay(journal, span):
        scorer.add(event)
        if "outcome" in event and event["seq"] not in struck:
            _count_roll(shift, table, event)
        elif event["type"] == "no_roll":
            shift.no_rolls[event["reason"].strip().lower() or "no reason given"] += 1
        elif event["type"] == "second_shot" and not event["agreed"]:
            shift.rounds += 1
        if entries(event):
            running = shift.takings.setdefault((table.game.name, table.house.currency), [0])
            running.append(running[-1] + house_gain(event))
        overrode = event["type"] == "roll" and event.get("score") == "misread"
        shift.overrides += overrode or event["type"] in ("void", "correct")
        if overrode or event["type"] in NOTED:
            shift.noted.append(event)
    shift.scores = list(scorer.scored())
    return shift


def _count_roll(shift: Shift, table: Table, event: Json) -> None:
    shift.hours[moment(event).replace(minute=0, second=0, microsecond=0)] += 1
    shift.dice_sets.add(event.get("dice_set", ""))
    shift.rounds += "commission" in event
    if event["outcome"] == "seven_out":
        game = (decode(Play, event["restored"]) if "restored" in event else table.play).game
        assert isinstance(game, Craps)
        shift.hands.append(game.hand.rolls + 1)

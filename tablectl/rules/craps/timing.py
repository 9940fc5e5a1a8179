"""When a stake may change. Each rule gives its objection to the change, or None."""

from collections.abc import Callable
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.settings import CrapsRules


class StakeChange(NamedTuple):
    rules: CrapsRules
    hand: Hand
    label: str
    old: int
    new: int


Timing = Callable[[StakeChange], Message | None]


def any_time(_change: StakeChange) -> None:
    return None


def pass_line(change: StakeChange) -> Message | None:
    if not change.hand.point:
        return None
    if change.new < change.old:
        return Message("craps.only_raised_on_a_point", bet=change.label)
    if not change.old and not change.rules.pass_after_point:
        return Message("craps.only_made_on_a_come_out", bet=change.label)
    return None


def dont_pass_line(change: StakeChange) -> Message | None:
    if change.hand.point and change.new > change.old:
        return Message("craps.only_lowered_on_a_point", bet=change.label)
    return None


def point_on(change: StakeChange) -> Message | None:
    if not change.hand.point:
        return Message("craps.only_made_on_a_point", bet=change.label)
    return None


def placed(change: StakeChange) -> Message | None:
    if change.new > change.old and not (change.hand.point or change.rules.place_on_come_out):
        return Message("craps.only_made_or_raised_on_a_point", bet=change.label)
    return None


def come_point(change: StakeChange) -> Message | None:
    if not change.old:
        return Message("craps.only_reached_by_come", bet=change.label)
    if change.new < change.old:
        return Message("craps.only_raised", bet=change.label)
    return None


def dont_come_point(change: StakeChange) -> Message | None:
    if not change.old:
        return Message("craps.only_reached_by_dont_come", bet=change.label)
    if change.new > change.old:
        return Message("craps.only_lowered", bet=change.label)
    return None


def put(change: StakeChange) -> Message | None:
    if not (change.old or change.hand.point):
        return Message("craps.only_made_on_a_point", bet=change.label)
    return None


def new_hand(change: StakeChange) -> Message | None:
    if change.hand.rolls:
        return Message("craps.only_before_first_roll", bet=change.label)
    return None


def after_seven(change: StakeChange) -> Message | None:
    if change.hand.since_seven:
        return Message("craps.only_after_a_seven", bet=change.label)
    return None

"""When a stake may change. Each rule gives its objection to old → new, or None."""

from collections.abc import Callable

from tablectl.rules.craps.hand import Hand
from tablectl.rules.house import CrapsRules

Timing = Callable[[CrapsRules, Hand, int, int], str | None]


def any_time(_rules: CrapsRules, _hand: Hand, _old: int, _new: int) -> None:
    return None


def pass_line(rules: CrapsRules, hand: Hand, old: int, new: int) -> str | None:
    if hand.point and new < old:
        return "can only be raised while a point is on"
    if hand.point and not old and not rules.pass_after_point:
        return "can only be made on a come-out"
    return None


def dont_pass_line(_rules: CrapsRules, hand: Hand, old: int, new: int) -> str | None:
    if hand.point and new > old:
        return "can only be lowered or taken down while a point is on"
    return None


def point_on(_rules: CrapsRules, hand: Hand, _old: int, _new: int) -> str | None:
    return None if hand.point else "can only be made while a point is on"


def placed(rules: CrapsRules, hand: Hand, old: int, new: int) -> str | None:
    if not hand.point and new > old and not rules.place_on_come_out:
        return "can only be made or raised while a point is on"
    return None


def come_point(_rules: CrapsRules, _hand: Hand, old: int, new: int) -> str | None:
    if not old:
        return "is reached only by a Come bet that moves there; bet the Come, or place the number"
    return "can only be raised" if new < old else None


def dont_come_point(_rules: CrapsRules, _hand: Hand, old: int, new: int) -> str | None:
    if not old:
        return "is reached only by a Don't Come bet that moves there; bet that, or lay the number"
    return "can only be lowered or taken down" if new > old else None


def new_hand(_rules: CrapsRules, hand: Hand, _old: int, _new: int) -> str | None:
    return "can only be made or changed before a hand's first roll" if hand.rolls else None


def after_seven(_rules: CrapsRules, hand: Hand, _old: int, _new: int) -> str | None:
    return "can only be made or changed straight after a 7" if hand.since_seven else None

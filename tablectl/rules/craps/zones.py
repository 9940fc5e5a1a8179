"""The zones of one end of a craps layout, and the bets that lie in each.

A station draws each zone as one area to touch. A bet's zone follows from its section and its own
properties, so that a new bet can be keyed in without being listed here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.hand import NUMBERS, Hand
from tablectl.rules.craps.verdicts import LOSE

# A layout spells these out, because players on its far side would take one for the other.
SPELT_OUT = {6: "SIX", 9: "NINE"}
# These are what players most often bet on a number, so a dealer is offered them first.
USUAL_FAMILIES = ("place_n", "lay_n")


class ZoneKind(StrEnum):
    PLAIN = "plain"  # It holds one bet, and perhaps that bet's odds.
    BOX = "box"  # It holds the bets on a number.
    LAY = "lay"  # It holds the bets against a number.
    MIXED = "mixed"  # Its bets win on different rolls, so a display must say which one won.


@dataclass(frozen=True)
class Zone:
    name: str
    label: str
    kind: ZoneKind = ZoneKind.PLAIN
    number: int | None = None
    small_print: str | None = None
    bets: tuple[str, ...] = ()


def _number_zones(number: int) -> tuple[Zone, Zone]:
    lay = Zone(f"lay-{number}", "LAY", ZoneKind.LAY, number)
    box = Zone(f"box-{number}", SPELT_OUT.get(number, str(number)), ZoneKind.BOX, number)
    return lay, box


EMPTY_ZONES = (
    Zone("dont-come", "DON'T COME"),
    *(zone for number in NUMBERS for zone in _number_zones(number)),
    Zone("come", "COME"),
    Zone("big", "BIG 6 8", ZoneKind.MIXED),
    Zone("field", "FIELD", small_print="2 3 4 9 10 11 12"),
    Zone("dont-pass", "DON'T PASS"),
    Zone("pass", "PASS LINE"),
    Zone("hard", "HARD", ZoneKind.MIXED),
    Zone("hop", "HOP", ZoneKind.MIXED),
    Zone("one-roll", "ONE ROLL", ZoneKind.MIXED),
    Zone("side", "SIDE", ZoneKind.MIXED),
)


def zones(sections: Mapping[Section, Sequence[Bet]]) -> tuple[Zone, ...]:
    """Every zone, with those of the given bets that lie in it. A zone may hold none."""
    held: dict[str, list[Bet]] = {zone.name: [] for zone in EMPTY_ZONES}
    for section, bets in sections.items():
        for bet in bets:
            held[_zone_name(bet, section)].append(bet)
    return tuple(replace(zone, bets=_usual_first(held[zone.name])) for zone in EMPTY_ZONES)


def _usual_first(bets: Sequence[Bet]) -> tuple[str, ...]:
    in_order = sorted(bets, key=lambda bet: bet.family not in USUAL_FAMILIES)
    return tuple(bet.name for bet in in_order)


def _zone_name(bet: Bet, section: Section) -> str:
    if section is Section.LINE:
        return "pass" if _loses_to_a_seven(bet) else "dont-pass"
    if section is Section.FIELD:
        return "field"
    if bet.number in NUMBERS:
        return _numbered_zone_name(bet, section)
    if section is Section.COME:
        return "dont-come" if _loses_to_a_seven(bet) else "come"
    if bet.family == "hop_a_b":
        return "hop"
    return "one-roll" if bet.one_roll else "side"


def _numbered_zone_name(bet: Bet, section: Section) -> str:
    if section is Section.CENTRE:
        return "hard"
    if bet.family == "big_n":
        return "big"
    return f"box-{bet.number}" if _loses_to_a_seven(bet) else f"lay-{bet.number}"


def _loses_to_a_seven(bet: Bet) -> bool:
    """Whether a seven beats the bet while a point is on. Any point gives the same answer."""
    return bet.judge(Hand(point=4), (3, 4)) == LOSE

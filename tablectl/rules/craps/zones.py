"""The zones of one end of a craps layout, and the bets that lie in each.

A station draws each zone as one area to touch. A bet's zone follows from its section and its own
properties, so that a new bet can be keyed in without being listed here.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.bets import label_of
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.settings import CrapsRules
from tablectl.rules.craps.verdicts import LOSE
from tablectl.rules.wire_hints import Omissible

# A layout spells these out, because players on its far side would take one for the other.
SPELT_OUT = {6: "SIX", 9: "NINE"}
# These are what players most often bet on a number, so a dealer is offered them first.
USUAL_FAMILIES = ("place_n", "lay_n")
# A house can move a bet of the centre to any of these. "own" gives it a zone to itself.
OWN = "own"
CENTRE_ZONES = ("one-roll", "side", "hard", "hop", OWN)
MOST_OWN_ZONES = 6


class ZoneKind(StrEnum):
    PLAIN = "plain"  # It holds one bet, and perhaps that bet's odds.
    BOX = "box"  # It holds the bets on a number.
    LAY = "lay"  # It holds the bets against a number.
    MIXED = "mixed"  # Its bets win on different rolls, so a display must say which one won.
    OWN = "own"  # It holds one bet, to which the house has given a place of its own.


@dataclass(frozen=True)
class Zone:
    name: str
    label: str
    kind: ZoneKind = ZoneKind.PLAIN
    number: int | None = None
    small_print: str | None = None
    bets: tuple[str, ...] = ()
    # This is the catalogue's code for the label, if other languages have their own word for it.
    code: Omissible[str | None] = None


def _number_zones(number: int) -> tuple[Zone, Zone]:
    lay = Zone(f"lay-{number}", "LAY", ZoneKind.LAY, number)
    box = Zone(f"box-{number}", SPELT_OUT.get(number, str(number)), ZoneKind.BOX, number)
    if number in SPELT_OUT:
        box = replace(box, code=f"zones.{box.label.lower()}")
    return lay, box


def _empty_zones(rules: CrapsRules) -> list[Zone]:
    empty = [
        Zone("dont-come", "DON'T COME"),
        *(zone for number in rules.points for zone in _number_zones(number)),
        Zone("come", "COME"),
        Zone("big", "BIG 6 8", ZoneKind.MIXED),
        Zone("field", "FIELD", small_print="2 3 4 9 10 11 12"),
        Zone(
            "dont-pass",
            "DON'T PASS",
            small_print="BAR 2" if rules.bar == 2 else None,
            code="zones.dont_pass",
        ),
        Zone("pass", "PASS LINE", code="zones.pass"),
        Zone("hard", "HARD", ZoneKind.MIXED),
        Zone("hop", "HOP", ZoneKind.MIXED),
        Zone("one-roll", "ONE ROLL", ZoneKind.MIXED, code="zones.one_roll"),
        Zone("side", "SIDE", ZoneKind.MIXED, code="zones.side"),
    ]
    return [zone for zone in empty if not (rules.crapless and zone.name.startswith("dont-"))]


def zones(rules: CrapsRules, bets: Sequence[Bet]) -> tuple[Zone, ...]:
    """Every zone, with those of the given bets that lie in it. A zone may hold none."""
    empty = _empty_zones(rules)
    empty += [Zone(_zone_name(bet), bet.label, ZoneKind.OWN) for bet in bets if bet.zone == OWN]
    held: dict[str, list[Bet]] = {zone.name: [] for zone in empty}
    for bet in bets:
        held[_zone_name(bet)].append(bet)
    return tuple(
        replace(_labelled(zone, held[zone.name]), bets=_usual_first(held[zone.name]))
        for zone in empty
    )


def _labelled(zone: Zone, bets: Sequence[Bet]) -> Zone:
    """If the house has one word of its own for all of a zone's bets, the cloth has it too."""
    flat_bets = [bet for bet in bets if not bet.flat]
    words = {re.sub(r" [\d-]+$", "", bet.label) for bet in flat_bets}
    if zone.number or zone.kind is ZoneKind.OWN or len(words) != 1:
        return zone
    relabelled = flat_bets[0].label != label_of(flat_bets[0].name)
    return replace(zone, label=words.pop().upper(), code=None) if relabelled else zone


def _usual_first(bets: Sequence[Bet]) -> tuple[str, ...]:
    in_order = sorted(bets, key=lambda bet: bet.family not in USUAL_FAMILIES)
    return tuple(bet.name for bet in in_order)


def _zone_name(bet: Bet) -> str:
    if bet.zone:
        return f"own-{bet.name}" if bet.zone == OWN else bet.zone
    section = bet.section
    if section is Section.LINE:
        return "pass" if _loses_to_a_seven(bet) else "dont-pass"
    if section is Section.FIELD:
        return "field"
    if bet.number:
        return _numbered_zone_name(bet)
    if section is Section.COME:
        return "dont-come" if _loses_to_a_seven(bet) else "come"
    if bet.family == "hop_a_b":
        return "hop"
    return "one-roll" if bet.one_roll else "side"


def _numbered_zone_name(bet: Bet) -> str:
    if bet.section is Section.CENTRE:
        return "hard"
    if bet.family == "big_n":
        return "big"
    return f"box-{bet.number}" if _loses_to_a_seven(bet) else f"lay-{bet.number}"


def _loses_to_a_seven(bet: Bet) -> bool:
    """Whether a seven beats the bet while a point is on. Any point gives the same answer."""
    return bet.judge(Hand(point=4), (3, 4)) == LOSE

"""The pay table that `tablectl rules` prints, with each bet's exact house edge."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from tablectl.rules.barbudi.figures import figures
from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.definitions import Counted, PointsMade
from tablectl.rules.craps.edge import edge_at_minimum, house_edge
from tablectl.rules.craps.limits import least_stake, limits
from tablectl.rules.craps.payout import printed, ways_to_win
from tablectl.rules.craps.settings import Charged
from tablectl.rules.house import House
from tablectl.rules.money import show_rate, to_one
from tablectl.rules.wire_hints import Pays

LONGEST_FRACTION = 12


@dataclass(frozen=True)
class WayToWin:
    on: tuple[int, ...]
    pays: Pays


@dataclass(frozen=True)
class BetFacts:
    label: str
    wins: tuple[WayToWin, ...]
    minimum: int
    maximum: int | None
    # A bet on a come point has no edge of its own, since it is only a stage of its Come bet.
    edge: Fraction | None
    edge_at_minimum: Fraction | None
    maximum_payout: int | None


def when_it_pays(house: House, bet: str, on: tuple[int, ...]) -> str:
    """Words to put before one of a bet's several pays."""
    if not on:
        return ""
    numbers = "/".join(map(str, on))
    shape = bets_of(house)[bet].shape
    if isinstance(shape, PointsMade):
        return f"{numbers} {'wins' if shape.counts is Counted.LINE_WINS else 'points'}: "
    return f"on {numbers}: "


def offered_facts(house: House) -> dict[str, BetFacts]:
    return {bet.name: _facts(house, bet) for bet in offered_bets(house)}


def _facts(house: House, bet: Bet) -> BetFacts:
    least, most = limits(house, bet)
    wins = tuple(WayToWin(on, won.rate) for won, on in ways_to_win(house, bet).items())
    return BetFacts(
        label=bet.label,
        wins=wins,
        minimum=least,
        maximum=most,
        edge=None if bet.comes_from else house_edge(house, bet),
        edge_at_minimum=None if bet.comes_from else edge_at_minimum(house, bet),
        maximum_payout=pay.cap(house, house.bets[bet.name]),
    )


def warnings_about(house: House, bets: dict[str, BetFacts]) -> Iterator[str]:
    for name, facts in bets.items():
        edge = facts.edge
        true_edge = facts.edge_at_minimum
        if edge is None or true_edge is None:
            continue
        bet = bets_of(house)[name]
        change = f"from {show_rate(edge)} to {show_rate(true_edge)}"
        at_minimum = f"{name}: at {house.money(least_stake(house, bet))},"
        if edge < 0:
            yield f"{name}: favours the player, by {show_rate(-edge)}."
        elif edge > 0 and true_edge <= 0:
            yield f"{at_minimum} rounding takes the edge away, {change}."
        elif true_edge > 0 and true_edge >= 2 * edge:
            yield f"{at_minimum} rounding raises the edge {change}."


def craps_lines(house: House, bets: dict[str, BetFacts]) -> Iterator[str]:
    craps = house.craps
    yield f"Craps, in chips of {house.money(craps.chip)}"
    yield f"  Odds may stake up to {_multiples(craps.odds)}."
    if house.offers("dont_pass_odds") or house.offers("dont_come"):
        yield f"  Lay odds may {craps.lay_odds_cap} up to {_multiples(craps.lay_odds)}."
    if craps.crapless:
        yield "  Every total but 7 is a point."
    else:
        yield f"  The don't bets push on a first roll of {craps.bar}."
    if craps.rack:
        yield f"  The rack holds {', '.join(map(house.money, craps.rack))}."
    if craps.maximum_payout:
        yield f"  A bet is paid at most {house.money(craps.maximum_payout)}."
    yield f"  Winnings round down to {house.money(craps.winnings_step)}.\n"
    rows: list[tuple[str, ...]] = [("Bet", "Pays", "Limits", "House edge", "At minimum", "")]
    for name, facts in bets.items():
        rows += _rows(house, name, facts)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _rows(house: House, name: str, facts: BetFacts) -> Iterator[tuple[str, ...]]:
    if facts.edge is None or facts.edge_at_minimum is None:
        return
    first, *others = [_pay(house, name, win) for win in facts.wins] or ["never"]
    most = house.money(facts.maximum) if facts.maximum else "odds cap"
    stakes = f"{house.money(facts.minimum)} to {most}"
    at_minimum = show_rate(facts.edge_at_minimum)
    yield name, first, stakes, _edge(facts.edge), at_minimum, _notes(house, name)
    for other in others:
        yield "", other, "", "", "", ""


def barbudi_lines(house: House) -> Iterator[str]:
    barbudi = figures(house)
    yield f"Barbudi: the house takes {show_rate(barbudi.cut)} of what is lost."
    if house.barbudi.minimum:
        yield f"  Each bet is at least {house.money(house.barbudi.minimum)}."
    if house.barbudi.maximum:
        yield f"  Each bet is at most {house.money(house.barbudi.maximum)}."
    yield f"  The shooter wins {barbudi.shooter_wins} of the rounds."
    yield f"  A round lasts {float(barbudi.throws):g} throws on average."
    yield f"  The roles move on after {barbudi.roles_move_on} of the rounds."


def _multiples(by_number: Mapping[int, Fraction]) -> str:
    times = [f"{float(multiple):g}" for _, multiple in sorted(by_number.items())]
    if len(set(times)) == 1:
        return f"{times[0]} × the flat bet"
    return f"{'/'.join(times)} × the flat bet on {'/'.join(map(str, sorted(by_number)))}"


def _pay(house: House, name: str, win: WayToWin) -> str:
    words = when_it_pays(house, name, win.on) + to_one(win.pays)
    on_layout = printed(house, bets_of(house)[name], win.pays)
    return words if on_layout == to_one(win.pays) else f"{words} ({on_layout})"


def _edge(edge: Fraction) -> str:
    if edge and len(str(edge)) <= LONGEST_FRACTION:
        return f"{show_rate(edge, 4)} = {edge}"
    return show_rate(edge, 4)


def _notes(house: House, name: str) -> str:
    terms = house.bets[name]
    notes = []
    if terms.label:
        notes.append(f'"{terms.label}"')
    if terms.maximum_payout:
        notes.append(f"pays at most {house.money(terms.maximum_payout)}")
    if terms.commission:
        when = "on a win" if terms.commission_when is Charged.ON_WIN else "at once"
        notes.append(f"{show_rate(terms.commission)} of the {terms.commission_of} {when}")
    if not terms.works_on_come_out:
        notes.append("off on a come-out")
    if terms.stays_up:
        notes.append("stays up")
    return ", ".join(notes)

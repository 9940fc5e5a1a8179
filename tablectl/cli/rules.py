"""`tablectl rules`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

import click

from tablectl.cli.options import json_option, rules_option
from tablectl.config.house_file import load_rules
from tablectl.rules.barbudi.figures import figures
from tablectl.rules.craps.bet import Bet, Memory
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.edge import house_edge
from tablectl.rules.craps.limits import limits
from tablectl.rules.craps.payout import printed, ways_to_win
from tablectl.rules.craps.settings import Charged, Terms
from tablectl.rules.house import House
from tablectl.rules.money import show_rate, to_one
from tablectl.rules.wire_hints import Pays
from tablectl.wire.codec import encode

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


@click.command()
@rules_option
@json_option
@click.option("--calls", is_flag=True, help="Print the stick calls, ready to edit in a rules file.")
@click.argument("name", required=False, metavar="[european|us|FILE]")
def rules(rules_name: str, as_json: bool, calls: bool, name: str | None) -> None:
    """Print the pay table, with each bet's exact house edge."""
    house = load_rules(name or rules_name).house
    if calls:
        click.echo("[calls]")
        for key, call in house.calls.items():
            click.echo(f"{key} = {json.dumps(call, ensure_ascii=False)}")
        return
    bets = {name: _facts(house, bet) for name, bet in BETS.items() if house.offers(name)}
    if as_json:
        click.echo(
            json.dumps(encode({"name": house.name, "bets": bets, "barbudi": figures(house)}))
        )
        return
    click.echo(f"House rules: {house.name}\n")
    for line in *_craps_lines(house, bets), "", *_barbudi_lines(house):
        click.echo(line)


def occasion(bet: str, on: tuple[int, ...]) -> str:
    """Words to put before one of a bet's several pays."""
    if not on:
        return ""
    numbers = "/".join(map(str, on))
    if Memory.POINTS_MADE in BETS[bet].depends_on:
        return f"{numbers} points: "
    return f"on {numbers}: "


def _facts(house: House, bet: Bet) -> BetFacts:
    least, most = limits(house, bet)
    wins = tuple(WayToWin(on, won.rate) for won, on in ways_to_win(house, bet).items())
    edge = None if bet.comes_from else house_edge(house, bet)
    return BetFacts(bet.label, wins, least, most, edge)


def _craps_lines(house: House, bets: dict[str, BetFacts]) -> Iterator[str]:
    craps = house.craps
    yield f"Craps, in chips of {house.money(craps.chip)}"
    yield f"  Odds may stake up to {_multiples(craps.odds)}."
    yield f"  Lay odds may {craps.lay_odds_cap} up to {_multiples(craps.lay_odds)}."
    yield f"  Winnings round down to {house.money(craps.winnings_step)}.\n"
    rows = [("Bet", "Pays", "Limits", "House edge", "")]
    for name, facts in bets.items():
        rows += _rows(house, name, facts)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _rows(house: House, name: str, facts: BetFacts) -> Iterator[tuple[str, str, str, str, str]]:
    if facts.edge is None:
        return
    first, *others = (_pay(house, name, win) for win in facts.wins)
    most = house.money(facts.maximum) if facts.maximum else "odds cap"
    stakes = f"{house.money(facts.minimum)} to {most}"
    yield name, first, stakes, _edge(facts.edge), _notes(house.bets[name])
    for pay in others:
        yield "", pay, "", "", ""


def _barbudi_lines(house: House) -> Iterator[str]:
    barbudi = figures(house)
    yield f"Barbudi: the house takes {show_rate(barbudi.cut)} of what is lost."
    yield f"  The shooter wins {barbudi.shooter_wins} of the rounds."
    yield f"  A round lasts {float(barbudi.throws):g} throws on average."
    yield f"  The roles move on after {barbudi.roles_move_on} of the rounds."


def _multiples(by_number: Mapping[int, Fraction]) -> str:
    times = [f"{float(multiple):g}" for _, multiple in sorted(by_number.items())]
    if len(set(times)) == 1:
        return f"{times[0]} × the flat bet"
    return f"{'/'.join(times)} × the flat bet on 4/5/6/8/9/10"


def _pay(house: House, name: str, win: WayToWin) -> str:
    words = occasion(name, win.on) + to_one(win.pays)
    on_layout = printed(house, name, win.pays)
    return words if on_layout == to_one(win.pays) else f"{words} ({on_layout})"


def _edge(edge: Fraction) -> str:
    if edge and len(str(edge)) <= LONGEST_FRACTION:
        return f"{show_rate(edge, 4)} = {edge}"
    return show_rate(edge, 4)


def _notes(terms: Terms) -> str:
    notes = []
    if terms.commission:
        when = "on a win" if terms.commission_when is Charged.ON_WIN else "at once"
        notes.append(f"{show_rate(terms.commission)} of the {terms.commission_of} {when}")
    if not terms.works_on_come_out:
        notes.append("off on a come-out")
    if terms.stays_up:
        notes.append("stays up")
    return ", ".join(notes)

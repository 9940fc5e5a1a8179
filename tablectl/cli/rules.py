"""`tablectl rules`."""

import json
from collections.abc import Iterator
from fractions import Fraction

import click

from tablectl.cli.options import json_option, rules_option
from tablectl.config.house_file import load_rules
from tablectl.rules.barbudi.figures import figures
from tablectl.rules.codec import Json, encode
from tablectl.rules.craps.bets import BETS, Bet
from tablectl.rules.craps.betting import limits
from tablectl.rules.craps.edge import house_edge
from tablectl.rules.craps.payout import occasion, printed, ways_to_win
from tablectl.rules.house import House
from tablectl.rules.money import show_rate, to_one

LONGEST_FRACTION = 12


@click.command()
@rules_option
@json_option
@click.option("--calls", is_flag=True, help="Print the stick calls, ready to edit in a rules file.")
@click.argument("name", required=False, metavar="[european|us|FILE]")
def rules(rules_name: str, as_json: bool, calls: bool, name: str | None) -> None:
    """Print the pay table, with each bet's exact house edge."""
    house = load_rules(name or rules_name).house
    if calls:
        said = (
            f"{key} = {json.dumps(call, ensure_ascii=False)}" for key, call in house.calls.items()
        )
        click.echo("\n".join(["[calls]", *said]))
        return
    bets = {name: _facts(house, bet) for name, bet in BETS.items() if house.offers(name)}
    if as_json:
        barbudi = figures(house)._asdict() | {"cut": house.barbudi.cut}
        click.echo(json.dumps(encode({"name": house.name, "bets": bets, "barbudi": barbudi})))
    else:
        click.echo("\n".join(_page(house, bets)))


def _facts(house: House, bet: Bet) -> Json:
    least, most = limits(house, bet)
    wins = [{"on": on, "pays": to_one(won.rate)} for won, on in ways_to_win(house, bet).items()]
    edge = None if bet.comes_from else house_edge(house, bet)  # that one is its Come bet's
    return {"label": bet.label, "wins": wins, "minimum": least, "maximum": most, "edge": edge}


def _page(house: House, bets: dict[str, Json]) -> Iterator[str]:
    craps, money = house.craps, house.money
    yield f"House rules: {house.name}\n"
    yield f"Craps, in chips of {money(craps.chip)}"
    yield f"  Odds may stake up to {_multiples(craps.odds)}."
    yield f"  Lay odds may {craps.lay_odds_cap} up to {_multiples(craps.lay_odds)}."
    yield f"  Winnings round down to {money(craps.round_winnings_to or craps.chip)}.\n"
    rows = [("Bet", "Pays", "Limits", "House edge", "")]
    for name, facts in bets.items():
        if facts["edge"] is not None:
            first, *more = _pays(house, BETS[name])
            most = money(facts["maximum"]) if facts["maximum"] else "odds cap"
            span = f"{money(facts['minimum'])} to {most}"
            rows.append((name, first, span, _edge(facts["edge"]), _notes(house, name)))
            rows += [("", pays, "", "", "") for pays in more]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    barbudi = figures(house)
    yield f"\nBarbudi: the house takes {show_rate(house.barbudi.cut)} of what is lost."
    yield f"  The shooter wins {barbudi.shooter_wins} of the rounds."
    yield f"  A round lasts {float(barbudi.throws):g} throws on average."
    yield f"  The roles move on after {barbudi.roles_move_on} of the rounds."


def _multiples(by_number: dict[int, Fraction]) -> str:
    times = [f"{float(multiple):g}" for _, multiple in sorted(by_number.items())]
    if len(set(times)) == 1:
        return f"{times[0]} × the flat bet"
    return f"{'/'.join(times)} × the flat bet on 4/5/6/8/9/10"


def _pays(house: House, bet: Bet) -> Iterator[str]:
    for won, on in ways_to_win(house, bet).items():
        on_layout = printed(house, bet.name, won.rate)
        also = f" ({on_layout})" if on_layout != to_one(won.rate) else ""
        yield f"{occasion(bet.name, on)}{to_one(won.rate)}{also}"


def _edge(edge: Fraction) -> str:
    exact = f" = {edge}" if edge and len(str(edge)) <= LONGEST_FRACTION else ""
    return show_rate(edge, 4) + exact


def _notes(house: House, name: str) -> str:
    terms, notes = house.bets[name], []
    if terms.commission:
        when = "on a win" if terms.commission_when == "win" else "at once"
        notes.append(f"{show_rate(terms.commission)} of the {terms.commission_of} {when}")
    if not terms.works_on_come_out:
        notes.append("off on a come-out")
    if terms.stays_up:
        notes.append("stays up")
    return ", ".join(notes)

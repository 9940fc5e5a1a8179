"""House rules as a manager writes them: a preset, and what differs from it."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from tablectl.config.settings import (
    Reader,
    SettingsError,
    as_written,
    flag,
    one_of,
    read_section,
    read_toml,
    words,
)
from tablectl.rules.calls import CALLS
from tablectl.rules.craps.bets import BETS, Bet
from tablectl.rules.craps.betting import limits
from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.house import CrapsRules, House, Terms
from tablectl.rules.money import NUMBER, read_money, read_pays, read_rate

VERSION = 1
PRESETS = {
    "european": 'print_pays = "for one"',
    "us": """
        currency = "$"
        craps.odds = { 4 = 3, 5 = 4, 6 = 5, 8 = 5, 9 = 4, 10 = 3 }
        [bets]
        hard_N = { minimum = 1, works_on_come_out = false }
        any_craps = { minimum = 1, pays = "7:1" }
        any_seven.minimum = 1
        two.minimum = 1
        three.minimum = 1
        eleven.minimum = 1
        twelve.minimum = 1
        hop_A_B.minimum = 1
        hot_dice.minimum = 1
        buy_N.offered = true
        place_lose_N.offered = true
        horn = { offered = true, minimum = 1 }
        world = { offered = true, minimum = 1 }
        c_and_e = { offered = true, minimum = 1 }
        small = { offered = true, minimum = 1 }
        tall = { offered = true, minimum = 1 }
        all = { offered = true, minimum = 1 }
    """,
}
# The bets that pay by a table, and the totals, points or counts of points that it may list.
PAY_TABLES = {
    "field": (2, 3, 4, 9, 10, 11, 12),
    "pass_odds": NUMBERS,
    "dont_pass_odds": NUMBERS,
    "hot_dice": range(1, 7),
}


@cache
def preset(name: str) -> House:
    double = dict.fromkeys(NUMBERS, Fraction(2))
    terms = {bet.name: bet.terms for bet in BETS.values()}
    return _override(
        House(name, CrapsRules(double, double), terms, CALLS), read_toml(PRESETS[name])
    )


def read_house(text: str) -> House:
    document = read_toml(text)
    if not document:  # more likely a failed copy than a wish for the default
        raise SettingsError('has no settings; the least is preset = "european" or "us"')
    if (version := document.pop("version", VERSION)) != VERSION:
        raise SettingsError(f"version: must be {VERSION}; found {as_written(version)}")
    chosen = {"preset": document.pop("preset", "european")}
    base = preset(read_section(chosen, {"preset": one_of(*PRESETS)}, "")["preset"])
    house = _override(replace(base, name=f"{base.name}, amended") if document else base, document)
    _check(house)
    return house


def _override(house: House, document: dict[str, Any]) -> House:
    readers: dict[str, Reader] = {
        "name": words(60),
        "currency": words(5),
        "print_pays": one_of("to one", "for one"),
        "craps": partial(_craps, house.craps),
        "bets": partial(_bets, house.bets),
        "barbudi": lambda table: replace(house.barbudi, **read_section(table, BARBUDI, "barbudi")),
        "calls": lambda t: house.calls | read_section(t, dict.fromkeys(CALLS, words(120)), "calls"),
    }
    return replace(house, **read_section(document, readers, ""))


def _amount(written: object) -> int:
    if not (cents := read_money(written)):
        raise ValueError("must be above nothing")
    return cents


def _multiple(written: object) -> Fraction:
    if not (match := re.fullmatch(rf"{NUMBER}\s*[x×]?", str(written).strip().lower())):
        raise ValueError("must be a multiple such as 2, or one for each number: { 4 = 3, 5 = 4 }")
    return Fraction(match[1])


def _by_number(table: object, numbers: Any, read: Reader, path: str) -> dict[int, Fraction]:
    values = read_section(table, dict.fromkeys(map(str, numbers), read), path)
    return {int(number): value for number, value in values.items()}


BARBUDI: dict[str, Reader] = {
    "cut": read_rate,
    "round_cut_to": _amount,
    "redraw": one_of("tied", "all"),
    "decline_moves_roles": flag,
    "double_settles_whole": flag,
}


def _craps(rules: CrapsRules, table: object) -> CrapsRules:
    def multiples(key: str, written: object) -> dict[int, Fraction]:
        if isinstance(written, dict):
            return _by_number(written, NUMBERS, _multiple, f"craps.{key}")
        return dict.fromkeys(NUMBERS, _multiple(written))

    money = ("minimum", "maximum", "chip", "round_winnings_to", "round_commission_to")
    readers: dict[str, Reader] = {
        **dict.fromkeys(money, _amount),
        **{key: partial(multiples, key) for key in ("odds", "lay_odds")},
        "lay_odds_cap": one_of("win", "stake"),
        "pass_after_point": flag,
        "place_on_come_out": flag,
    }
    read = read_section(table, readers, "craps")
    odds = read.get("odds", {})
    read["odds"] = rules.odds | odds
    read["lay_odds"] = rules.lay_odds | odds | read.get("lay_odds", {})
    return replace(rules, **read)


def _bets(current: dict[str, Terms], table: object) -> dict[str, Terms]:
    names = [*BETS, *dict.fromkeys(bet.family for bet in BETS.values() if bet.family)]
    given = read_section(table, dict.fromkeys(names, lambda section: section), "bets")
    bets = dict(current)
    for name, bet in BETS.items():
        for key in bet.family, name:  # the particular overrides the family
            if key in given:
                bets[name] = _terms(bet, bets[name], given[key], f"bets.{key}")
        under = bet.flat or bet.comes_from
        if under and not bets[under].offered:
            bets[name] = replace(bets[name], offered=False)
    return bets


def _terms(bet: Bet, terms: Terms, table: object, path: str) -> Terms:
    """Only the settings that mean something for this bet are allowed."""

    def pay_table(written: object) -> dict[int, Fraction]:
        pays = _by_number(written, PAY_TABLES[bet.name], read_pays, f"{path}.pays_on")
        return pays if bet.needs_line_bet else terms.pays_on | pays  # Hot Dice's is given whole

    stands = bet.can_be_off and not bet.flat
    readers: dict[str, Reader] = {"minimum": _amount, "maximum": _amount}
    if not bet.comes_from:
        readers["offered"] = flag
    if terms.pays:
        readers["pays"] = read_pays
    if bet.name in PAY_TABLES:
        readers["pays_on"] = pay_table
    if bet.can_be_off and bet.number:
        readers["works_on_come_out"] = flag
    if stands or bet.one_roll:
        readers["stays_up"] = flag
    if stands:
        readers["commission"] = read_rate
        readers["commission_of"] = one_of("stake", "win")
        readers["commission_when"] = one_of("bet", "win")
    return replace(terms, **read_section(table, readers, path))


def _check(house: House) -> None:
    for name, bet in BETS.items():
        least, most = limits(house, bet)
        if house.offers(name) and most and least > most:
            terms = house.bets[name]
            key = f"bets.{name}" if terms.minimum or terms.maximum else "craps"
            problem = (
                f"the minimum, {house.money(least)}, is above the maximum, {house.money(most)}"
            )
            raise SettingsError(f"{key}: {problem}")
    table = house.bets["hot_dice"].pays_on
    if not table or sorted(table) != list(range(min(table), 7)):
        raise SettingsError(
            "bets.hot_dice.pays_on: must give a pay for every count from its least to 6"
        )

"""The `[craps]` section of a house rules file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import PlainValidator, ValidatorFunctionWrapHandler, WrapValidator

from tablectl.config.house.amounts import NUMBER, read_money
from tablectl.config.house.values import Amount, HouseSection, key_among, one_of, read_amount
from tablectl.config.settings import SettingsError
from tablectl.rules.craps.bet import Section
from tablectl.rules.craps.bets import built_in
from tablectl.rules.craps.hand import ALL_POINTS, EXTREMES, NUMBERS
from tablectl.rules.craps.settings import Basis, LineBet, Rounding, Terms
from tablectl.rules.house import House
from tablectl.table.standard_house import calls_for

MOST_CHIPS = 12
ODDS_ON_THE_EXTREMES = Fraction(2)


def _read_bar(written: object) -> int:
    if str(written).strip() not in ("2", "12"):
        raise ValueError("must be 12 or 2")
    return int(str(written))


def _read_rack(written: object) -> tuple[int, ...]:
    if not isinstance(written, list) or not 1 <= len(written) <= MOST_CHIPS:
        raise ValueError(f"must list 1 to {MOST_CHIPS} chips, such as [1, 5, 25, 100]")
    chips = tuple(sorted(map(read_amount, written)))
    if len(set(chips)) < len(chips):
        raise ValueError("must list each chip only once")
    return chips


def _read_multiple(written: object) -> Fraction:
    match = re.fullmatch(rf"{NUMBER}\s*[x×]?", str(written).strip().lower())
    if not match:
        raise ValueError("must be a multiple such as 2, or one for each number: { 4 = 3, 5 = 4 }")
    return Fraction(match[1])


def _one_for_all_or_each(written: object, read_table: ValidatorFunctionWrapHandler) -> object:
    if isinstance(written, dict):
        return read_table(written)
    return _read_multiple(written)


Multiple = Annotated[Fraction, PlainValidator(_read_multiple)]
PointNumber = Annotated[int, key_among(ALL_POINTS)]
# One multiple alone, for every point, comes out as a plain `Fraction`.
OddsMultiples = Annotated[dict[PointNumber, Multiple], WrapValidator(_one_for_all_or_each)]


class CrapsSection(HouseSection):
    # These two limit any bet that has no limits of its own. The maximum does not apply to odds.
    minimum: Amount | None = None
    maximum: Amount | None = None
    # One player's bet wins at most this, without its stake and before any commission on the win.
    maximum_payout: Amount | None = None
    # Stakes are whole multiples of this. With a `rack`, it is the smallest chip unless it is given.
    chip: Amount | None = None
    # With up to 12 chips here, such as `[1, 5, 25, 100]`, `payout` says which to pay. The file is
    # refused if its rounding, commission or caps could need a smaller one.
    rack: Annotated[tuple[int, ...], PlainValidator(_read_rack)] | None = None
    # These two are amounts, and are a chip if they are not given.
    round_winnings_to: Amount | None = None
    round_commission_to: Amount | None = None
    # It is "nearest", which takes halves up, or "up" or "down".
    commission_rounding: Annotated[Rounding, one_of(Rounding)] | None = None
    # It is an amount or 0, and is one step of `round_commission_to` if it is not given.
    minimum_commission: Annotated[int, PlainValidator(read_money)] | None = None
    # If this is false, a bet that is lowered or taken down gets no commission back. A void still
    # refunds it.
    refund_commission: bool | None = None
    # It is a multiple of the flat bet, or one for each number, as in `{ 4 = 3, 5 = 4 }`.
    odds: OddsMultiples | None = None
    # It is the same for lay odds, where they differ from `odds`.
    lay_odds: OddsMultiples | None = None
    # The multiple for lay odds caps their "win", or their "stake".
    lay_odds_cap: Annotated[Basis, one_of((Basis.WIN, Basis.STAKE))] | None = None
    # A Pass bet may be made after the point is set.
    pass_after_point: bool | None = None
    # Place and buy bets may be made on a come-out.
    place_on_come_out: bool | None = None
    # Where bets are keyed and the shooter has none on the line, "warn" marks the come-out,
    # "required" also refuses Dice out, and "optional" does neither. A roll is never refused.
    shooter_line_bet: Annotated[LineBet, one_of(LineBet)] | None = None
    # A new don't bet pushes on this total, which is 12 or 2, and wins on the other.
    bar: Annotated[int, PlainValidator(_read_bar)] | None = None
    # It makes every total but 7 a point, and removes the don't bets. Bets on 2, 3, 11 and 12 start
    # from the terms of those on the 4.
    crapless: bool | None = None

    def amend(self, house: House) -> House:
        house = self._kind_of_table(house)
        rules = house.craps
        changes = self.given()
        odds = _by_point("odds", self.odds, rules.points)
        changes["odds"] = {**rules.odds, **odds}
        # `odds` sets the lay odds too, wherever `lay_odds` is silent.
        lay_odds = {**rules.lay_odds, **odds, **_by_point("lay_odds", self.lay_odds, NUMBERS)}
        changes["lay_odds"] = {number: lay_odds[number] for number in NUMBERS}
        if self.rack and not self.chip:
            changes["chip"] = min(self.rack)
        return replace(house, craps=replace(rules, **changes))

    def _kind_of_table(self, house: House) -> House:
        if house.craps.crapless and self.crapless is False:
            raise SettingsError("craps.crapless: cannot be turned off; start from another preset")
        if self.crapless and not house.craps.crapless:
            house = _made_crapless(house)
        if self.bar and house.craps.crapless:
            raise SettingsError("craps.bar: a crapless table has no don't bets to bar")
        if self.bar == 2:
            house = replace(house, calls={**house.calls, **calls_for("bar_2")})
        return house


def _by_point(
    key: str, given: Fraction | Mapping[int, Fraction] | None, points: tuple[int, ...]
) -> Mapping[int, Fraction]:
    if isinstance(given, Fraction):
        return dict.fromkeys(points, given)
    for number in given or ():
        if number not in points:
            allowed = ", ".join(map(str, points))
            raise SettingsError(f"craps.{key}.{number}: is not known here; allowed are {allowed}")
    return given or {}


def _made_crapless(house: House) -> House:
    odds = {**house.craps.odds, **dict.fromkeys(EXTREMES, ODDS_ON_THE_EXTREMES)}
    return replace(
        house,
        craps=replace(house.craps, crapless=True, odds=odds),
        bets=_crapless_terms(house.bets),
        calls={**house.calls, **calls_for("crapless")},
    )


def _crapless_terms(current: Mapping[str, Terms]) -> dict[str, Terms]:
    """The don't bets go. A bet on a new point has its own pay, and else the terms of the 4's."""
    bets = built_in(ALL_POINTS)
    terms = {name: own for name, own in current.items() if name not in built_in(NUMBERS)}
    for name, bet in bets.items():
        on_the_four = bet.family.removesuffix("_n") + "_4"
        if name in current:
            terms[name] = current[name]
        elif bet.number in EXTREMES and on_the_four in current:
            terms[name] = replace(current[on_the_four], pays=bet.terms.pays)
        if bet.flat and bet.section is Section.LINE:
            terms[name] = replace(terms[name], pays_on={**bet.terms.pays_on, **terms[name].pays_on})
    return terms

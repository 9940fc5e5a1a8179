"""The `[bets]` section of a house rules file. Which keys are allowed depends on the bet."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, create_model

from tablectl.config.house_values import (
    Amount,
    HouseSection,
    Pays,
    Rate,
    checked,
    key_among,
    one_of,
)
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.craps.settings import Basis, Charged, Terms

CommissionOf = Annotated[Basis, one_of(Basis)]
CommissionWhen = Annotated[Charged, one_of(Charged)]

# These bets pay by a table, which may list only these totals, points or counts of points.
PAY_TABLES: dict[str, tuple[int, ...]] = {
    "field": (2, 3, 4, 9, 10, 11, 12),
    "pass_odds": NUMBERS,
    "dont_pass_odds": NUMBERS,
    "hot_dice": (1, 2, 3, 4, 5, 6),
}
FAMILIES = tuple(dict.fromkeys(bet.family for bet in BETS.values() if bet.family))


def _keys_for(bet: Bet) -> tuple[str, ...]:
    """Only the keys that mean something for this bet are allowed."""
    stands_alone = bet.can_be_off and not bet.flat
    keys = ["minimum", "maximum"]
    if not bet.comes_from:
        keys.append("offered")
    if bet.terms.pays:
        keys.append("pays")
    if bet.name in PAY_TABLES:
        keys.append("pays_on")
    if bet.can_be_off and bet.number:
        keys.append("works_on_come_out")
    if stands_alone or bet.one_roll:
        keys.append("stays_up")
    if stands_alone:
        keys += ["commission", "commission_of", "commission_when"]
    return tuple(keys)


@cache
def _model_with(keys: tuple[str, ...], pay_table: tuple[int, ...]) -> type[HouseSection]:
    """A model is slow to build, so each is built when first needed and shared by like bets."""
    types = {
        "minimum": Amount,
        "maximum": Amount,
        "offered": bool,
        "pays": Pays,
        "pays_on": dict[Annotated[int, key_among(pay_table)], Pays],
        "works_on_come_out": bool,
        "stays_up": bool,
        "commission": Rate,
        "commission_of": CommissionOf,
        "commission_when": CommissionWhen,
    }
    fields: dict[str, Any] = {key: (types[key], None) for key in keys}
    return create_model("BetSection", __base__=HouseSection, **fields)


def _changes_by_bet(sections: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Checks each section, and hands a family's settings to every bet in the family."""
    changes: dict[str, dict[str, Any]] = {}
    for bet in BETS.values():
        changes[bet.name] = {}
        # The bet's own section comes second, so that it overrides its family's.
        for name in bet.family, bet.name:
            if name in sections:
                model = _model_with(_keys_for(bet), PAY_TABLES.get(bet.name, ()))
                changes[bet.name] |= checked(model, sections[name], ("bets", name)).given()
    return changes


BetOrFamily = Annotated[str, key_among((*BETS, *FAMILIES))]
BetsSection = Annotated[dict[BetOrFamily, Any], AfterValidator(_changes_by_bet)]


def amended_bets(current: Mapping[str, Terms], changes: BetsSection) -> dict[str, Terms]:
    bets = dict(current)
    for name, bet in BETS.items():
        terms = replace(current[name], **changes[name])
        if not bet.needs_line_bet:
            # A pay table adds to the preset's, except for Hot Dice's, which is given whole.
            terms = replace(terms, pays_on={**current[name].pays_on, **terms.pays_on})
        depends_on = bet.flat or bet.comes_from
        if depends_on and not bets[depends_on].offered:
            terms = replace(terms, offered=False)
        bets[name] = terms
    return bets

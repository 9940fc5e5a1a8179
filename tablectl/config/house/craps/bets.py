"""The `[bets]` section of a house rules file. Which keys are allowed depends on the bet."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, TypedDict, get_type_hints

from pydantic import PlainValidator, ValidationInfo, create_model

from tablectl.config.house.craps.definitions import amended_definitions, defines_a_bet, shape_keys
from tablectl.config.house.values import (
    Amount,
    HouseSection,
    Label,
    LampName,
    Pays,
    Rate,
    checked,
    one_of,
    read_key,
)
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.catalogue import possible_bets
from tablectl.rules.craps.definitions import PointsMade
from tablectl.rules.craps.settings import Basis, Charged, Terms
from tablectl.rules.craps.zones import CENTRE_ZONES
from tablectl.rules.house import House


def _in_the_pay_table(written: str, info: ValidationInfo) -> object:
    return read_key(written, info.context or ())


CommissionOf = Annotated[Basis, one_of(Basis)]
CommissionWhen = Annotated[Charged, one_of(Charged)]


class BetKeys(TypedDict):
    """All that a `[bets.NAME]` section can hold."""

    # These two are amounts, in place of the table's.
    minimum: Amount
    maximum: Amount
    # If a bet is not offered, neither are its odds and come points.
    offered: bool
    # It is a pay. Split bets, line odds and Hot Dice have none.
    pays: Pays
    # These are pays by total, point or points made, for `field`, line odds and `hot_dice`. Hot
    # Dice's table is given whole.
    pays_on: dict[Annotated[int, PlainValidator(_in_the_pay_table)], Pays]
    # It is for the numbered bets that can be called off.
    works_on_come_out: bool
    # A place, buy, lay, big, hardway or one-roll bet stays up after a win.
    stays_up: bool
    # It is a rate such as "5%", on a place, buy, lay, big or hardway bet.
    commission: Rate
    # The commission is on the "stake", or on the "win".
    commission_of: CommissionOf
    # It is due at the "bet", or at a "win".
    commission_when: CommissionWhen
    # It is for `hot_dice`.
    needs_line_bet: bool
    # The station draws a bet of the centre in "one-roll", "side", "hard" or "hop", or in its "own"
    # patch, of which there may be 6.
    zone: Annotated[str, one_of(CENTRE_ZONES)]
    # It is an amount, in place of the table's.
    maximum_payout: Amount
    # Displays and records show these words, of up to 24 characters. A family's go before each bet's
    # numbers, so `hop_A_B.label = "Lucky"` gives "Lucky 2-4".
    label: Label
    # This second lamp is lit too. Several bets may share one, and a win outshines a loss.
    lamp: LampName


TYPES = get_type_hints(BetKeys, include_extras=True)


def _keys_for(bet: Bet) -> tuple[str, ...]:
    """Only the keys that mean something for this bet are allowed."""
    stands_alone = bet.can_be_off and not bet.flat
    line_odds = bet.section is Section.LINE and bool(bet.flat)
    counts_points = isinstance(bet.shape, PointsMade)
    allowed = {
        "offered": not bet.comes_from,
        "pays": not (bet.parts or line_odds or counts_points),
        "pays_on": bool(bet.pay_table),
        "works_on_come_out": bet.can_be_off and not line_odds,
        "stays_up": stands_alone or bet.one_roll,
        "commission": stands_alone,
        "commission_of": stands_alone,
        "commission_when": stands_alone,
        "needs_line_bet": counts_points,
        "zone": bet.section is Section.CENTRE,
    }
    return tuple(key for key in TYPES if allowed.get(key, True))


@cache
def _model_with(keys: tuple[str, ...]) -> type[HouseSection]:
    """A model is slow to build, so each is built when first needed and shared by like bets."""
    fields: dict[str, Any] = {key: (TYPES[key], None) for key in keys}
    return create_model("BetSection", __base__=HouseSection, **fields)


def with_amended_bets(house: House, sections: Mapping[str, Any]) -> House:
    definitions = amended_definitions(house.definitions, sections)
    bets = possible_bets(house.craps, definitions)
    _check_names(bets, sections)
    terms = dict(house.bets)
    for name, bet in bets.items():
        if defines_a_bet(sections.get(name)):
            terms[name] = bet.terms
        changes = _changes_to(bet, sections)
        depends_on = bet.flat or bet.comes_from
        if name in terms or changes or depends_on in terms:
            terms[name] = _amended(bet, terms.get(name, bet.terms), changes)
            if depends_on and not (depends_on in terms and terms[depends_on].offered):
                terms[name] = replace(terms[name], offered=False)
    return replace(house, bets=terms, definitions=definitions)


def _check_names(bets: Mapping[str, Bet], sections: Mapping[str, Any]) -> None:
    known = dict.fromkeys((*bets, *(bet.family for bet in bets.values() if bet.family)))
    for name in sections:
        if name in known:
            continue
        if name in BETS or name in {bet.family for bet in BETS.values()}:
            raise SettingsError(f"bets.{name}: a crapless table has no such bet")
        hint = "A bet of your own needs a `shape`"
        raise SettingsError(f"bets.{name}: {unknown_key(name, known)}. {hint}")


def _changes_to(bet: Bet, sections: Mapping[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if bet.family and bet.family in sections:
        changes = _checked_section(bet, bet.family, sections[bet.family])
        if "label" in changes:
            # A family's label is the word before each bet's numbers, as in "Lucky 2-4".
            changes["label"] += " " + "-".join(re.findall(r"_(\d+)", bet.name))
    # The bet's own section comes second, so that it overrides its family's.
    if bet.name in sections:
        changes |= _checked_section(bet, bet.name, sections[bet.name])
    return changes


def _checked_section(bet: Bet, name: str, section: Any) -> dict[str, Any]:
    keys = _keys_for(bet)
    if defines_a_bet(section):
        read_already = shape_keys(section)
        allowed = (*read_already, *keys)
        for key in section:
            if key not in allowed:
                raise SettingsError(f"bets.{name}.{key}: {unknown_key(key, allowed)}")
        section = {key: value for key, value in section.items() if key not in read_already}
    return checked(_model_with(keys), section, ("bets", name), bet.pay_table).given()


def _amended(bet: Bet, current: Terms, changes: Mapping[str, Any]) -> Terms:
    terms = replace(current, **changes)
    if isinstance(bet.shape, PointsMade):
        return terms
    # A pay table adds to the preset's, except for one that counts points, which is given whole.
    return replace(terms, pays_on={**current.pays_on, **terms.pays_on})

"""The sections of a house rules file, and how each amends the rules of a preset."""

from dataclasses import replace
from typing import Annotated, Any

from tablectl.config.house.bets import with_amended_bets
from tablectl.config.house.checks import check_range
from tablectl.config.house.craps import CrapsSection
from tablectl.config.house.values import Amount, HouseSection, Rate, checked, one_line, one_of
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.rules.barbudi.settings import Redraw
from tablectl.rules.house import House, PayStyle


class BarbudiSection(HouseSection):
    minimum: Amount | None = None
    maximum: Amount | None = None
    cut: Rate | None = None
    round_cut_to: Amount | None = None
    redraw: Annotated[Redraw, one_of(Redraw)] | None = None
    decline_moves_roles: bool | None = None
    double_settles_whole: bool | None = None
    double_ends_roles: bool | None = None


class _Amendments(HouseSection):
    """All that a file says, apart from its version and its preset."""

    name: Annotated[str, one_line(60)] | None = None
    currency: Annotated[str, one_line(5)] | None = None
    print_pays: Annotated[PayStyle, one_of(PayStyle)] | None = None
    craps: CrapsSection | None = None
    bets: dict[str, Any] | None = None
    barbudi: BarbudiSection | None = None
    calls: dict[str, Annotated[str, one_line(120)]] | None = None

    def amend(self, house: House) -> House:
        if self.craps is not None:
            return self.craps.amend(house)
        if self.bets is not None:
            return with_amended_bets(house, self.bets)
        if self.barbudi is not None:
            return _with_barbudi(house, self.barbudi)
        if self.calls is not None:
            return _with_calls(house, self.calls)
        return replace(house, **self.given())


def amended(house: House, document: dict[str, Any]) -> House:
    """Of the sections that have a problem, the one nearest to the top of the file is reported."""
    problems = {}
    # `[craps]` comes first, because the bets and calls that there can be depend on it.
    for key in sorted(document, key=lambda key: key != "craps"):
        try:
            house = checked(_Amendments, {key: document[key]}).amend(house)
        except SettingsError as problem:
            problems[key] = problem
    for key in document:
        if key in problems:
            raise problems[key]
    return house


def _with_barbudi(house: House, section: BarbudiSection) -> House:
    rules = replace(house.barbudi, **section.given())
    check_range(house, "barbudi", rules.minimum, rules.maximum)
    if rules.double_ends_roles and not rules.double_settles_whole:
        raise SettingsError("barbudi.double_ends_roles: needs double_settles_whole = true")
    return replace(house, barbudi=rules)


def _with_calls(house: House, calls: dict[str, str]) -> House:
    for key in calls:
        if key not in house.calls:
            raise SettingsError(f"calls.{key}: {unknown_key(key, house.calls)}")
    return replace(house, calls={**house.calls, **calls})

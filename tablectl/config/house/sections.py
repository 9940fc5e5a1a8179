"""The sections of a house rules file, and how each amends the rules of a preset."""

from dataclasses import replace
from typing import Annotated, Any

from tablectl.config.house.craps.bets import with_amended_bets
from tablectl.config.house.craps.section import CrapsSection
from tablectl.config.house.values import (
    Amount,
    HouseSection,
    Rate,
    check_range,
    checked,
    one_line,
    one_of,
)
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.rules.barbudi.settings import Redraw
from tablectl.rules.house import House, PayStyle


class BarbudiSection(HouseSection):
    # These two limit each stake, cover and side bet. The last of a stake can be covered however
    # small it is.
    minimum: Amount | None = None
    maximum: Amount | None = None
    # These two are the house's cut, as a rate such as "5%", and the amount that it is rounded down
    # to.
    cut: Rate | None = None
    round_cut_to: Amount | None = None
    # After a tie, those who "tied" draw again, or "all" do.
    redraw: Annotated[Redraw, one_of(Redraw)] | None = None
    # Declining moves the roles on by one.
    decline_moves_roles: bool | None = None
    # In a two-shot round, a first decision by a double settles the whole bet.
    double_settles_whole: bool | None = None
    # Both players lose their roles after such a double.
    double_ends_roles: bool | None = None


class _Amendments(HouseSection):
    """All that a file says, apart from its version and its preset."""

    # These two are what displays show. They may have 60 characters, and 5.
    name: Annotated[str, one_line(60)] | None = None
    currency: Annotated[str, one_line(5)] | None = None
    # Displays show the centre's pays "to one" or "for one".
    print_pays: Annotated[PayStyle, one_of(PayStyle)] | None = None
    craps: CrapsSection | None = None
    bets: dict[str, Any] | None = None
    barbudi: BarbudiSection | None = None
    # This section replaces any stick call, with up to 120 characters. `tablectl rules --calls`
    # prints them all.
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

"""The sections of a house rules file, and how each amends the rules of a preset."""

from dataclasses import replace
from typing import Annotated

from tablectl.config.house_bets import BetsSection, amended_bets
from tablectl.config.house_values import (
    Amount,
    HouseSection,
    OddsMultiples,
    Rate,
    key_among,
    one_line,
    one_of,
)
from tablectl.rules.barbudi.settings import Redraw
from tablectl.rules.craps.settings import Basis, CrapsRules
from tablectl.rules.house import House, PayStyle
from tablectl.table.standard_house import standard_calls

LayOddsCap = Annotated[Basis, one_of((Basis.WIN, Basis.STAKE))]
PrintPays = Annotated[PayStyle, one_of(PayStyle)]
CallsSection = dict[Annotated[str, key_among(standard_calls())], Annotated[str, one_line(120)]]


class CrapsSection(HouseSection):
    minimum: Amount | None = None
    maximum: Amount | None = None
    chip: Amount | None = None
    round_winnings_to: Amount | None = None
    round_commission_to: Amount | None = None
    odds: OddsMultiples | None = None
    lay_odds: OddsMultiples | None = None
    lay_odds_cap: LayOddsCap | None = None
    pass_after_point: bool | None = None
    place_on_come_out: bool | None = None

    def amend(self, rules: CrapsRules) -> CrapsRules:
        changes = self.given()
        odds = self.odds or {}
        changes["odds"] = {**rules.odds, **odds}
        # `odds` sets the lay odds too, wherever `lay_odds` is silent.
        changes["lay_odds"] = {**rules.lay_odds, **odds, **(self.lay_odds or {})}
        return replace(rules, **changes)


class BarbudiSection(HouseSection):
    cut: Rate | None = None
    round_cut_to: Amount | None = None
    redraw: Annotated[Redraw, one_of(Redraw)] | None = None
    decline_moves_roles: bool | None = None
    double_settles_whole: bool | None = None


class Amendments(HouseSection):
    """All that a file says, apart from its version and its preset."""

    name: Annotated[str, one_line(60)] | None = None
    currency: Annotated[str, one_line(5)] | None = None
    print_pays: PrintPays | None = None
    craps: CrapsSection | None = None
    bets: BetsSection | None = None
    barbudi: BarbudiSection | None = None
    calls: CallsSection | None = None

    def amend(self, house: House) -> House:
        changes = self.given()
        if self.craps is not None:
            changes["craps"] = self.craps.amend(house.craps)
        if self.bets is not None:
            changes["bets"] = amended_bets(house.bets, self.bets)
        if self.barbudi is not None:
            changes["barbudi"] = replace(house.barbudi, **self.barbudi.given())
        if self.calls is not None:
            changes["calls"] = {**house.calls, **self.calls}
        return replace(house, **changes)

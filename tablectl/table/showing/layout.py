"""What is printed on the cloth and the limits sign: the bets, their limits, and ladders of pays."""

from tablectl.rules.codec import Json
from tablectl.rules.craps import betting
from tablectl.rules.craps.bets import BETS, SECTION_OF, Bet
from tablectl.rules.craps.payout import ladders
from tablectl.rules.house import House
from tablectl.rules.money import show_rate
from tablectl.table.showing.view import VERSION


def layout(house: House) -> Json:
    known: Json | None = house.worked_out.get("layout")
    if known is None:
        craps = house.craps
        known = house.worked_out["layout"] = {
            "version": VERSION,
            "rules": house.name,
            "minimum": craps.minimum,
            "maximum": craps.maximum,
            "chip": craps.chip,
            "odds": {str(number): str(times) for number, times in sorted(craps.odds.items())},
            "cut": show_rate(house.barbudi.cut),
            "bets": {name: _bet(house, bet) for name, bet in BETS.items() if house.offers(name)},
        }
    return known


def _bet(house: House, bet: Bet) -> Json:
    least, most = betting.limits(house, bet)
    return {
        "label": bet.label,
        "section": SECTION_OF[bet.name],
        "minimum": least,
        "maximum": most,
        "can_be_off": bet.can_be_off,
        "ladders": ladders(house, bet),
    }

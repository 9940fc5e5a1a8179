"""The keyed bets that are off, by their players' calls or the house's rule."""

from collections.abc import Mapping

from tablectl.rules.craps.game import Craps
from tablectl.rules.game import Game
from tablectl.rules.house import House


def bets_off(house: House, game: Game) -> Mapping[int, tuple[str, ...]]:
    """These will not work on the next roll. A player who has none is left out."""
    if not isinstance(game, Craps):
        return {}
    state = game.state
    off = {}
    for player, stakes in state.bets.items():
        calls = state.working.get(player, {})
        by_default = {
            bet: bool(state.hand.point) or house.bets[bet].works_on_come_out for bet in stakes
        }
        names = tuple(bet for bet in stakes if not calls.get(bet, by_default[bet]))
        if names:
            off[player] = names
    return off

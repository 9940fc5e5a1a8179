"""The keyed bets that are off, by their players' calls or the house's rule."""

from collections.abc import Mapping

from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.craps.game import Craps
from tablectl.rules.craps.pay import works
from tablectl.rules.game import Game
from tablectl.rules.house import House


def bets_off(house: House, game: Game) -> Mapping[int, tuple[str, ...]]:
    """These will not work on the next roll. A player who has none is left out."""
    if not isinstance(game, Craps):
        return {}
    state = game.state
    bets = bets_of(house)
    off = {}
    for player, stakes in state.bets.items():
        calls = state.working.get(player, {})
        names = [
            name for name in stakes if not works(house, bets[name], state.hand, calls.get(name))
        ]
        if names:
            off[player] = tuple(names)
    return off

"""The games that a table can play. This is the only list of them."""

from tablectl.language.message import Message
from tablectl.rules.barbudi.game import Barbudi
from tablectl.rules.commands import GameCommand
from tablectl.rules.craps.game import Craps
from tablectl.rules.game import Game
from tablectl.rules.house import House
from tablectl.rules.refusal import not_now
from tablectl.rules.results import CommandResult, DrawResult

GAMES: dict[str, type[Game]] = {
    "craps": Craps,
    "barbudi": Barbudi,
}
DEFAULT_GAME = "craps"


def decide(house: House, game: Game, command: GameCommand) -> CommandResult | DrawResult:
    """Hands a command to the game in play, unless it belongs to another game."""
    if isinstance(command, game.commands):
        return game.decide(house, command)
    owner = next(other for other in GAMES.values() if isinstance(command, other.commands))
    raise not_now(Message("refusals.another_game", owner=owner.title, playing=game.title))

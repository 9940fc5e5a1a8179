"""The games that a table can play. This is the only list of them."""

from fractions import Fraction
from importlib import import_module

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, GameCommand
from tablectl.rules.game import Game
from tablectl.rules.house import House
from tablectl.rules.payout import Payout
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import CommandResult, DrawResult, RollResult

# Each is a package beside this file, whose `game.py` gives its class as `GAME`.
PACKAGES = (
    "craps",
    "barbudi",
)
GAMES: dict[str, type[Game]] = {
    name: import_module(f"tablectl.rules.{name}.game").GAME for name in PACKAGES
}
DEFAULT_GAME = "craps"
FEWEST_DICE = min(game.dice_in_a_roll for game in GAMES.values())
MOST_DICE = max(game.dice_in_a_roll for game in GAMES.values())


def decide(house: House, game: Game, command: GameCommand) -> CommandResult | DrawResult:
    """Hands a command to the game in play, unless it belongs to another game."""
    if isinstance(command, game.commands):
        return game.decide(house, command)
    owner = next(other for other in GAMES.values() if isinstance(command, other.commands))
    raise not_now(Message("refusals.another_game", owner=owner.title, playing=game.title))


def roll(house: House, game: Game, dice: Dice) -> RollResult:
    """Hands the dice to the game in play, if they are as many as it rolls."""
    if len(dice) != game.dice_in_a_roll:
        message = Message("refusals.wrong_count", playing=game.title, count=game.dice_in_a_roll)
        raise Refusal(Reason.INVALID, message)
    return game.roll(house, dice)


def label_of(house: House, bet: str) -> str:
    """A record also lists sums that are no bet's, such as a commission."""
    return _game_with(house, bet).bet_labels(house).get(bet, bet.replace("_", " ").capitalize())


def payout(house: House, bet: str, stake: int) -> Payout:
    """What a stake would be paid, whichever game is in play."""
    return _game_with(house, bet).payout(house, bet, stake)


def bets_without_edge(house: House) -> dict[str, Fraction]:
    games = GAMES.values()
    return {bet: edge for game in games for bet, edge in game.bets_without_edge(house).items()}


def _game_with(house: House, bet: str) -> type[Game]:
    owners = (game for game in GAMES.values() if bet in game.bet_labels(house))
    return next(owners, GAMES[DEFAULT_GAME])

"""Hands a roll or a command to whichever game is on."""

from tablectl.rules.barbudi import betting as barbudi_betting
from tablectl.rules.barbudi import throws as barbudi_throws
from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice
from tablectl.rules.craps import betting as craps_betting
from tablectl.rules.craps import roll as craps_roll
from tablectl.rules.house import House
from tablectl.table.state import Game


def roll(house: House, game: Game, dice: Dice) -> Json:
    if isinstance(game, Barbudi):
        return barbudi_throws.roll(house, game, dice)
    return craps_roll.roll(house, game, dice)


def decide(house: House, game: Game, command: object) -> Json:
    if isinstance(game, Barbudi):
        return barbudi_betting.decide(house, game, command)
    return craps_betting.decide(house, game, command)


def thrown_down_the_table(game: Game) -> bool:
    """In craps the dice must fly from the shooter's end. In Barbudi they may start anywhere."""
    return not isinstance(game, Barbudi)


def has_blanks(name: str) -> bool:
    """Whether the game has throws that decide nothing, and so stand without the crew's press."""
    return name == "barbudi"


def dice_wanted(game: Game) -> int:
    return 1 if isinstance(game, Barbudi) and game.phase == "draw" else 2

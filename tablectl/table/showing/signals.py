"""The name of every lamp, and what each should say."""

from tablectl.rules.commands import Dice
from tablectl.rules.games import GAMES, MOST_DICE
from tablectl.rules.house import House
from tablectl.rules.seats import POSITIONS, seat_lamp
from tablectl.rules.showing import Signal, Signals
from tablectl.table.events import Event, SureSighting, dice_of, result_of
from tablectl.table.state import Table

GAME_LAMPS = tuple(lamp for game in GAMES.values() for lamp in game.lamps)
SEAT_LAMPS = tuple(seat_lamp(seat) for seat in POSITIONS)
BET_LAMPS = tuple(bet for game in GAMES.values() for bet in game.bets)
DIE_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth")[:MOST_DICE]
FACE_LAMPS = tuple(f"{die}_{face}" for die in DIE_NAMES for face in range(1, 7))
CONSOLE_LAMPS = (*FACE_LAMPS, "dice_out", "waiting", "unsure", "refused", "fault")
LAMPS = (*GAME_LAMPS, *BET_LAMPS, *SEAT_LAMPS, *CONSOLE_LAMPS)


def own_lamps(house: House) -> list[str]:
    """The lamps of the bets that a house defines, those that it names, and the bonus board's."""
    named = [terms.lamp for terms in house.bets.values() if terms.lamp]
    board = [lamp for game in GAMES.values() for lamp in game.progress_lamps(house)]
    return [*(definition.name for definition in house.definitions), *named, *board]


def on_the_bonus_board(table: Table) -> Signals:
    progress = table.game.progress(table.house).items()
    return {lamp: Signal.POINT for bet, so_far in progress for lamp in so_far.lit_lamps(bet)}


def on_the_layout(table: Table, *, moving: bool) -> Signals:
    return table.game.layout_signals(result_of(_still_shown(table, moving)))


def for_the_crew(table: Table, *, moving: bool) -> Signals:
    """What a screen would tell them: which dice, whose throw, and whether a press is wanted."""
    signals = {"dice_out": Signal.POINT} if table.dice_out else {}
    signals |= table.game.seat_signals()
    if table.proposal is None:
        return signals | face_lamps(dice_of(_still_shown(table, moving)), Signal.POINT)
    sighting = table.proposal.sighting
    if isinstance(sighting, SureSighting):
        signals |= table.game.winner_signals(sighting.dice)
        return signals | {"waiting": Signal.WAITING} | face_lamps(sighting.dice, Signal.WAITING)
    return signals | {"unsure": Signal.WAITING}


def face_lamps(faces: Dice, signal: Signal) -> Signals:
    return {f"{die}_{face}": signal for die, face in zip(DIE_NAMES, faces, strict=False)}


def _still_shown(table: Table, moving: bool) -> Event | None:
    """The lamps of the last roll go out as soon as the next throw is in the air."""
    return table.last if table.showing and not moving else None

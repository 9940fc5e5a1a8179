"""Who sits at a Barbudi table, and the draw that names its first shooter."""

from dataclasses import replace

from tablectl.language.message import Message
from tablectl.rules.barbudi.commands import MendDraw
from tablectl.rules.barbudi.results import BarbudiDraw, BarbudiSeating, DrawMended, DrawRestarted
from tablectl.rules.barbudi.settings import Redraw
from tablectl.rules.barbudi.state import BarbudiState, Phase, opening
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.seats import right_of


def seat(house: House, state: BarbudiState, players: tuple[int, ...]) -> BarbudiSeating:
    if state.round_under_way and players != state.seats:
        raise not_now(Message("barbudi.seat_between_rounds"))
    needed_but_leaving = _needed_by_bets(state).difference(players)
    if needed_but_leaving:
        raise not_now(Message("barbudi.bets_depend_on_player", player=min(needed_but_leaving)))
    return BarbudiSeating(players=players, game=_reseated(house, state, players))


def draw(house: House, state: BarbudiState, player: int, die: int) -> BarbudiDraw:
    if state.phase is not Phase.DRAW:
        raise not_now(Message("barbudi.draw_is_over"))
    if len(state.seats) < 2 or player not in state.to_draw:
        raise state.draw_comes_first()
    drawn = replace(state, drawn={**state.drawn, player: die})
    return BarbudiDraw(player=player, die=die, game=_resolved(house, drawn))


def new_draw(state: BarbudiState) -> DrawRestarted:
    _check_nothing_is_at_stake(state)
    return DrawRestarted(game=opening(state.seats))


def mend_draw(house: House, state: BarbudiState, command: MendDraw) -> DrawMended:
    players = command.players
    if len(players) < 2 or len(players) != len(command.dice):
        raise Refusal(Reason.INVALID, Message("barbudi.a_die_each"))
    _check_nothing_is_at_stake(state)
    unseated = set(players).difference(state.seats)
    if unseated:
        raise not_now(Message("barbudi.not_seated", player=min(unseated), players=state.seats))
    drawn = {player: die for player, die in zip(players, command.dice, strict=True) if die}
    mended = replace(opening(state.seats), drawing=players, drawn=drawn)
    return DrawMended(players=players, dice=command.dice, game=_resolved(house, mended))


def _check_nothing_is_at_stake(state: BarbudiState) -> None:
    at_stake = list(state.unfinished().values())
    if at_stake:
        raise not_now(Message("barbudi.new_draw_must_wait", at_stake=at_stake[0]))


def _needed_by_bets(state: BarbudiState) -> set[int]:
    if not state.bets_are_up:
        return set()
    players = set(state.roles())
    for wager in state.wagers:
        players |= {wager.for_shooter, wager.for_fader}
    return players


def _reseated(house: House, state: BarbudiState, players: tuple[int, ...]) -> BarbudiState:
    if len(players) < 2:
        return opening(players)
    if state.phase is Phase.DRAW:
        return _resolved(house, _reseated_during_draw(state, players))
    seated = replace(state, seats=players)
    shooter, fader = state.roles()
    if shooter in players and fader in players:
        return seated
    if shooter in players:
        return seated.new_round(shooter)
    return seated.new_round(fader if fader in players else right_of(fader, players))


def _reseated_during_draw(state: BarbudiState, players: tuple[int, ...]) -> BarbudiState:
    """A newcomer joins the draw, unless it has come down to a tie between some who remain."""
    drawing = players
    still_drawing = tuple(player for player in players if player in state.drawing)
    if state.drawing != state.seats and still_drawing:
        drawing = still_drawing
    drawn = {player: die for player, die in state.drawn.items() if player in drawing}
    return replace(state, seats=players, drawing=drawing, drawn=drawn)


def _resolved(house: House, state: BarbudiState) -> BarbudiState:
    """Names the shooter if the draw is decided, and starts it again if it is tied."""
    if len(state.drawing) == 1:
        return state.new_round(state.drawing[0])
    if state.to_draw:
        return state
    highest = max(state.drawn.values())
    leaders = tuple(player for player in state.drawing if state.drawn[player] == highest)
    if len(leaders) == 1:
        return state.new_round(leaders[0])
    drawing = leaders if house.barbudi.redraw is Redraw.TIED else state.seats
    return replace(state, drawing=drawing, drawn={})

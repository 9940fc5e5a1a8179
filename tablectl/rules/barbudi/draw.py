"""Who sits at a Barbudi table, and the draw that names its first shooter."""

from dataclasses import replace

from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.codec import Json
from tablectl.rules.house import House
from tablectl.rules.refusal import Refusal
from tablectl.rules.seats import right_of


def opening(seats: tuple[int, ...]) -> Barbudi:
    return Barbudi(seats=seats, drawing=seats)


def seat(house: House, game: Barbudi, players: tuple[int, ...]) -> Json:
    if game.phase in ("throwing", "choice") and players != game.seats:
        raise Refusal("not_now", "Players join and leave between rounds; finish this one first.")
    bound = {player for wager in game.wagers for player in (wager.for_shooter, wager.for_fader)}
    if game.stake or game.wagers:
        bound.update(game.roles())
    for player in sorted(bound.difference(players)):
        message = f"Bets that are up depend on player {player}; play the round, or decline it."
        raise Refusal("not_now", message)
    return _reseated(house, game, players).after("seat", players=list(players))


def _reseated(house: House, game: Barbudi, players: tuple[int, ...]) -> Barbudi:
    if len(players) < 2:
        return opening(players)
    seated = replace(game, seats=players)
    if game.phase == "draw":
        tie_break = game.drawing != game.seats
        drawing = tuple(p for p in players if p in game.drawing or not tie_break) or players
        drawn = {player: die for player, die in game.drawn.items() if player in drawing}
        return _resolved(house, replace(seated, drawing=drawing, drawn=drawn))
    shooter, fader = game.roles()
    if shooter not in players:
        return seated.new_round(fader if fader in players else right_of(fader, players))
    return seated if fader in players else seated.new_round(shooter)


def draw(house: House, game: Barbudi, player: int, die: int) -> Json:
    if game.phase != "draw":
        raise Refusal("not_now", "The draw is over; new_draw starts another.")
    if len(game.seats) < 2 or player not in game.to_draw:
        game.roles()  # refuses, saying who is to draw
    after = _resolved(house, replace(game, drawn=game.drawn | {player: die}))
    return after.after("draw", player=player, die=die)


def _resolved(house: House, game: Barbudi) -> Barbudi:
    if len(game.drawing) == 1:
        return game.new_round(game.drawing[0])
    if game.to_draw:
        return game
    tied = tuple(p for p in game.drawing if game.drawn[p] == max(game.drawn.values()))
    if len(tied) == 1:
        return game.new_round(tied[0])
    return replace(game, drawing=tied if house.barbudi.redraw == "tied" else game.seats, drawn={})


def new_draw(game: Barbudi) -> Json:
    if at_stake := game.at_stake():
        raise Refusal("not_now", f"A new draw waits until nothing is at stake, and {at_stake}.")
    return opening(game.seats).after("new_draw")

"""The throws of a Barbudi round, and the money and roles when it ends."""

from dataclasses import replace
from fractions import Fraction

from tablectl.rules.barbudi.state import Barbudi
from tablectl.rules.calls import CALLS
from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice
from tablectl.rules.house import House
from tablectl.rules.money import round_down
from tablectl.rules.refusal import Refusal
from tablectl.rules.seats import right_of

WINNING = {(3, 3), (5, 5), (6, 6), (5, 6)}
LOSING = {(1, 1), (2, 2), (4, 4), (1, 2)}


def roll(house: House, game: Barbudi, dice: Dice) -> Json:
    shooter, fader = game.roles()
    if game.phase == "choice":
        raise Refusal("not_now", "The players must first say whether they go on: send second_shot.")
    faces, double = tuple(sorted(dice)), dice[0] == dice[1]
    winner = "shooter" if (faces in WINNING) == (game.thrower == shooter) else "fader"
    outcome = call = f"{winner}_wins"
    money: Json = {"settlements": []}
    if faces not in WINNING | LOSING:
        outcome = call = "no_decision"
        after = replace(
            game, phase="throwing", thrower=fader if game.thrower == shooter else shooter
        )
    elif game.first_half:
        after = game.new_round(right_of(fader, game.seats))
        if game.first_half == winner:
            money = _settle(house, game, winner, Fraction(1))
        else:
            call, money = "split", {"settlements": [], "commission": 0}
    elif game.two_shot and not (double and house.barbudi.double_settles_whole):
        outcome = call = f"{winner}_wins_half"
        after = replace(game, phase="choice", first_half=winner)
    else:
        moves_on = winner == "fader" and double
        after = game.new_round(fader) if moves_on else game.new_round(shooter, fader)
        money = _settle(house, game, winner, Fraction(1))
    return after.after(
        "roll",
        dice=list(dice),
        total=sum(dice),
        outcome=outcome,
        call=house.calls.get(f"barbudi_{call}", CALLS[f"barbudi_{call}"]),
        thrown_by=game.thrower,
        warnings=[],
        areas={},
        **money,
    )


def second_shot(house: House, game: Barbudi, agreed: bool) -> Json:
    if game.phase != "choice" or not game.first_half:
        raise Refusal("not_now", "A second shot is chosen only after a two-shot game's first half.")
    shooter, fader = game.roles()
    if agreed:
        thrower = shooter if game.first_half == "shooter" else fader
        return replace(game, phase="throwing", thrower=thrower).after("second_shot", agreed=True)
    after = game.new_round(fader) if game.first_half == "fader" else game.new_round(shooter, fader)
    money = _settle(house, game, game.first_half, Fraction(1, 2))
    return after.after("second_shot", agreed=False, winner=game.first_half, **money)


def turn(game: Barbudi, thrower: int, reason: str) -> Json:
    """Puts the turn right after a blank throw was missed, or counted twice."""
    shooter, fader = game.roles()
    if game.phase == "choice":
        raise Refusal("not_now", "This half is decided; correct its roll, naming the thrower.")
    if thrower not in (shooter, fader):
        raise Refusal("not_now", f"Only the shooter ({shooter}) or the fader ({fader}) throws.")
    after = replace(game, phase="throwing", thrower=thrower)
    return after.after("turn", thrower=thrower, was=game.thrower, reason=reason)


def _settle(house: House, game: Barbudi, winner: str, share: Fraction) -> Json:
    taken, paid, commission = [], [], 0
    for wager in game.wagers:
        lost = round_down(wager.amount, share, 1)
        cut = round_down(lost, house.barbudi.cut, house.barbudi.round_cut_to)
        sides = wager.for_shooter, wager.for_fader
        wins, loses = sides if winner == "shooter" else sides[::-1]
        row = {"bet": wager.kind, "stake": wager.amount}
        taken.append({"player": loses, **row, "result": "lose", "net": -lost})
        paid.append({"player": wins, **row, "result": "win", "net": lost - cut})
        commission += cut
    return {"settlements": taken + paid, "commission": commission}

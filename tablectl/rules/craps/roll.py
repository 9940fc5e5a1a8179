"""One roll of craps: its outcome, the areas that it decides, and each tracked bet's settlement."""

from collections.abc import Iterable

from tablectl.rules.calls import CALLS, craps_call
from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.bets import BETS, LINE_BETS
from tablectl.rules.craps.pay import Decision
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.rules.money import to_one
from tablectl.rules.seats import left_of

# A dealer takes what lost, then pays in the catalogue's order, then moves the come bets.
STAGE = {"lose": 0, "win": 1, "push": 1, "move": 2}
RANK = {name: rank for rank, name in enumerate(BETS)}


def roll(house: House, game: Craps, dice: Dice) -> Json:
    hand, total, call = game.hand, sum(dice), craps_call(game.hand.point, dice)
    decided = {
        name: decision
        for name, terms in house.bets.items()
        if terms.offered
        and (decision := pay.decide(house, BETS[name], hand, dice))
        and BETS[name].holds_chips(hand)
    }
    settlements, moves = _settle(house, game, dice, decided)
    outcome, after, shooter = hand.outcome(total), hand.after(total), game.shooter
    if shooter and outcome == "seven_out":
        shooter = left_of(shooter, game.seats)
    return {
        "type": "roll",
        "dice": list(dice),
        "total": total,
        "outcome": outcome,
        "call": house.calls.get(call, CALLS[call]),
        "point": after.point,
        "shooter": shooter,
        "hand": {
            "rolls": after.rolls,
            "points_made": sorted(after.points_made),
            "come_numbers": sorted(after.come_numbers),
            "since_seven": sorted(after.since_seven),
        },
        "warnings": ["shooter_has_no_line_bet"] if _shoots_without_line_bet(game) else [],
        "areas": {name: _area(decided[name]) for name in _in_order(decided.items())},
        "settlements": settlements,
        "moves": moves,
    }


def _in_order(decisions: Iterable[tuple[str, Decision]]) -> list[str]:
    return [name for *_, name in sorted((STAGE[d.result], RANK[n], n) for n, d in decisions)]


def _area(decision: Decision) -> Json:
    if decision.result == "win":
        return {"result": "win", "pays": to_one(decision.rate)}
    if decision.result == "move":
        return {"result": "move", "to": decision.to}
    if decision.result == "lose" and decision.parts:
        return {"result": "lose", "loses": to_one(-decision.rate)}
    return {"result": decision.result}


def _settle(
    house: House, game: Craps, dice: Dice, decided: dict[str, Decision]
) -> tuple[list[Json], list[Json]]:
    settlements: list[Json] = []
    moves: list[Json] = []
    for player, up in game.bets.items():
        calls = game.working.get(player, {})
        for name, stake in up.items():
            if name in calls:
                decision = pay.decide(house, BETS[name], game.hand, dice, calls[name])
            else:
                decision = decided.get(name)
            if decision is None:
                continue
            if decision.to:
                moves.append({"player": player, "bet": name, "stake": stake, "to": decision.to})
                continue
            net = pay.winnings(house, stake, decision)
            result = "win" if net > 0 else "lose" if net else decision.result
            row = {"player": player, "bet": name, "stake": stake, "result": result, "net": net}
            if result == "win":
                terms = house.bets[name]
                if charge := pay.commission(house, terms, stake, "win"):
                    row |= {"net": net - charge, "commission": charge}
                if terms.stays_up:
                    row["stays_up"] = True
            settlements.append(row)
    settlements.sort(key=lambda row: (STAGE[row["result"]], RANK[row["bet"]]))
    return settlements, moves


def _shoots_without_line_bet(game: Craps) -> bool:
    """With no bet keyed in at all, we cannot know."""
    if game.hand.point or not game.bets or game.shooter is None:
        return False
    return not any(bet in game.bets.get(game.shooter, {}) for bet in LINE_BETS)

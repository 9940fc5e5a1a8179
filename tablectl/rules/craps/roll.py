"""One roll of craps: its outcome, the areas that it decides, and each tracked bet's settlement."""

from tablectl.rules.calls import CALLS, craps_call
from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.areas import Area, areas, place
from tablectl.rules.craps.bets import BETS, LINE_BETS
from tablectl.rules.craps.pay import Decision
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.rules.seats import left_of


def roll(house: House, game: Craps, dice: Dice) -> Json:
    hand, total, call = game.hand, sum(dice), craps_call(game.hand.point, dice)
    decided = areas(house, hand, dice)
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
        "areas": {area.bet.name: area.shown for area in decided},
        "settlements": settlements,
        "moves": moves,
    }


def _settle(
    house: House, game: Craps, dice: Dice, decided: list[Area]
) -> tuple[list[Json], list[Json]]:
    """A tracked bet goes as its area does, unless its player has called it on or off."""
    decisions = {area.bet.name: area.decision for area in decided}
    settlements: list[Json] = []
    moves: list[Json] = []
    for player, up in game.bets.items():
        calls = game.working.get(player, {})
        for name, stake in up.items():
            if name in calls:
                decision = pay.decide(house, BETS[name], game.hand, dice, calls[name])
            else:
                decision = decisions.get(name)
            if decision is None:
                continue
            if decision.to:
                moves.append({"player": player, "bet": name, "stake": stake, "to": decision.to})
                continue
            settlements.append(_settlement(house, player, name, stake, decision))
    settlements.sort(key=lambda row: place(row["bet"], row["result"]))
    return settlements, moves


def _settlement(house: House, player: int, name: str, stake: int, decision: Decision) -> Json:
    net = pay.winnings(house, stake, decision)
    row = {"player": player, "bet": name, "stake": stake, "result": decision.result, "net": net}
    if decision.result == "win":
        terms = house.bets[name]
        if charge := pay.commission(house, terms, stake, "win"):
            row |= {"net": net - charge, "commission": charge}
        if terms.stays_up:
            row["stays_up"] = True
    return row


def _shoots_without_line_bet(game: Craps) -> bool:
    """With no bet keyed in at all, we cannot know."""
    if game.hand.point or not game.bets or game.shooter is None:
        return False
    return not any(bet in game.bets.get(game.shooter, {}) for bet in LINE_BETS)

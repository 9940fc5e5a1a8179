"""The stickman's call for every throw. A house can replace any of them."""

from tablectl.rules.commands import Dice

_NUMBERS = {4: "four", 5: "five", 6: "six", 8: "eight", 9: "nine", 10: "ten"}


def _defaults() -> dict[str, str]:
    calls = {
        "come_out_2": "Two craps, aces, line away, pay the don'ts",
        "come_out_3": "Three craps, ace-deuce, line away, pay the don'ts",
        "come_out_7": "Seven, front-line winner, take the don'ts",
        "come_out_11": "Yo eleven, front-line winner",
        "come_out_12": "Twelve craps, line away, the don'ts stand off",
        "point_on_2": "Two craps, aces, take the come, pay the field",
        "point_on_3": "Three craps, ace-deuce, take the come, pay the field",
        "point_on_7": "Seven out, line away, pay the don'ts",
        "point_on_11": "Yo eleven, pay the come and the field",
        "point_on_12": "Twelve craps, take the come, pay the field",
    }
    for number, word in _NUMBERS.items():
        ways = {"": ""} if number % 2 else {"": ", the easy way", "hard_": ", the hard way"}
        for key, way in ways.items():
            said = word.capitalize() + way
            field = ", a field roll" if number in (4, 9, 10) else "" if way else ", no field"
            calls[f"come_out_{key}{number}"] = f"{said}, mark the {word}"
            calls[f"point_on_{key}{number}"] = said + field
            calls[f"point_made_{key}{number}"] = f"{said}, front-line winner"
    return calls | {
        "barbudi_no_decision": "No decision, pass the dice",
        "barbudi_shooter_wins": "The shooter wins",
        "barbudi_fader_wins": "The fader wins",
        "barbudi_shooter_wins_half": "Half to the shooter, stop or go on",
        "barbudi_fader_wins_half": "Half to the fader, stop or go on",
        "barbudi_split": "One half each, no money moves",
    }


CALLS = _defaults()


def craps_call(point: int | None, dice: Dice) -> str:
    """The key of the call for these dice."""
    total = sum(dice)
    phase = "come_out" if point is None else "point_made" if total == point else "point_on"
    return f"{phase}_{'hard_' * (dice[0] == dice[1] and total in _NUMBERS)}{total}"

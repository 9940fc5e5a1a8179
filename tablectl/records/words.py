"""An event, in a line for people."""

from datetime import datetime

from tablectl.rules.codec import Json
from tablectl.rules.craps.bets import BETS
from tablectl.rules.money import show_money

UNDATED = "1970-01-01T00:00Z"  # only the service has a clock


def moment(event: Json) -> datetime:
    """In this machine's time zone."""
    return datetime.fromisoformat(event.get("at", UNDATED)).astimezone()


def local_time(event: Json) -> str:
    return f"{moment(event):%Y-%m-%d %H:%M:%S}"


def faces(dice: list[int]) -> str:
    return "-".join(map(str, dice))


def bet_label(name: str) -> str:
    return BETS[name].label if name in BETS else name.replace("_", " ").capitalize()


def tell(event: Json, currency: str) -> str:
    """With no control character, since people's text may go to a terminal."""
    reason = f": {event['reason']}" if event.get("reason") else ""
    line = _what(event, currency) + reason + (f" ({who})" if (who := by_whom(event)) else "")
    return printable(line)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def by_whom(event: Json) -> str:
    station = str(event.get("station", ""))
    match event.get("accepted"):
        case "auto":
            return f"{event['source']}, stood by itself"
        case "confirmed":
            return f"{event['source']}, confirmed at {station}"
        case "keyed":
            return f"keyed at {station}"
    return " ".join(filter(None, [event.get("supervisor"), station and f"at {station}"]))


def _what(event: Json, currency: str) -> str:
    kind: str = event["type"]
    money = show_money(event.get("amount", 0), currency)
    match event:
        case {"type": "roll"}:
            return f"{faces(event['dice'])}  {event['call']}"
        case {"type": "correct"}:
            return (
                f"CORRECTED roll {event['voids']} from {faces(event['voided_dice'])} to "
                f"{faces(event['dice'])}"
            )
        case {"type": "void"}:
            return f"VOID roll {event['voids']}, {faces(event['voided_dice'])}"
        case {"type": "no_roll"}:
            return "NO ROLL"
        case {"status": "unsure"}:
            return f"{event['source']} is unsure"
        case {"status": "ok"}:
            return f"{event['source']} reads {faces(event['dice'])}" + ", provisional" * (
                kind == "proposal"
            )
        case {"type": "bet"}:
            return (
                f"player {event['player']}, {bet_label(event['bet'])}: "
                f"{money if event['amount'] else 'down'}"
            )
        case {"type": "working"}:
            call = {True: "on", False: "off", None: "as the house has it"}[event["on"]]
            return f"player {event['player']}, {bet_label(event['bet'])}: {call}"
        case {"type": "seat"}:
            return f"seated {', '.join(map(str, event['players'])) or 'nobody'}"
        case {"type": "second_shot"}:
            return "both go on" if event["agreed"] else f"stopped at half, to the {event['winner']}"
        case {"type": "rules"}:
            return f"{event['game']}, by the rules '{event['house']['name']}'"
        case {"type": "enrol"}:
            return f"enrolled {', '.join(event['enrolled']) or 'no dice'}"
        case {"type": "open_session"}:
            return (
                f"session opened by {', '.join(event['crew'])}, with dice "
                f"{event['dice_set'] or 'unnamed'}"
            )
        case {"type": "close_session"}:
            return ", ".join(
                ["session closed", *(name.replace("_", " ") for name in event["warnings"])]
            )
    return PLAIN.get(kind, kind.replace("_", " ")).format_map(event | {"money": money})


PLAIN = {
    "pass_dice": "player {shooter} shoots",
    "draw": "player {player} draws {die}",
    "stake": "stake of {money}",
    "cover": "player {player} covers {money}",
    "side_bet": "side bet of {money}: {for_shooter} for the shooter, {for_fader} for the fader",
    "turn": "player {thrower} throws, not {was}",
    "change_dice": "dice changed to {dice_set}",
    "software": "software changed to {software}",
}

"""The answer to a command that cannot be carried out."""

from enum import StrEnum

from tablectl.language.message import Message


class Reason(StrEnum):
    """Programs act on these, so a released one never changes."""

    # The command is malformed or unknown, or a value is out of range.
    INVALID = "invalid"
    # It is not allowed at this stage of the game.
    NOT_NOW = "not_now"
    # The table does not offer that bet.
    UNKNOWN_BET = "unknown_bet"
    # These four say why a stake is not allowed.
    NEEDS_FLAT_BET = "needs_flat_bet"
    BELOW_MINIMUM = "below_minimum"
    ABOVE_MAXIMUM = "above_maximum"
    NOT_WHOLE_CHIPS = "not_whole_chips"
    # A throw is known and not yet settled, or the house closes betting at Dice out. This holds for
    # every command that changes what is at stake, and for a `second_shot` that stops.
    NO_MORE_BETS = "no_more_bets"
    # The throw, roll or state that it names has been dealt with. For a person's second answer to
    # one throw, the reply's `answered` describes the first.
    STALE = "stale"
    # Its `beat` is too old.
    EXPIRED = "expired"
    # It is over a limit of rate. Send it again with the same `id`.
    TOO_FAST = "too_fast"
    # These four say why no supervisor's PIN was accepted.
    NO_SUPERVISOR = "no_supervisor"
    NEEDS_PIN = "needs_pin"
    WRONG_PIN = "wrong_pin"
    LOCKED = "locked"
    # Set-up is not open with this `key`.
    NOT_SETTING_UP = "not_setting_up"
    # It could not be recorded. Send it again with the same `id`.
    JOURNAL_FAILED = "journal_failed"
    # There is a fault in tablectl, which its log describes.
    INTERNAL_ERROR = "internal_error"


class Refusal(Exception):  # noqa: N818 - It is the table's own word.
    """The reason is for programs. The message tells the dealer what would be accepted."""

    def __init__(self, reason: Reason, message: Message) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message


def not_now(message: Message) -> Refusal:
    """The commonest refusal: the command is sound, but play is not at the point for it."""
    return Refusal(Reason.NOT_NOW, message)

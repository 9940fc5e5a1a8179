"""The answer to a command that cannot be carried out."""

from enum import StrEnum

from tablectl.language.message import Message


class Reason(StrEnum):
    """Programs act on these, so a released one never changes."""

    INVALID = "invalid"
    NOT_NOW = "not_now"
    UNKNOWN_BET = "unknown_bet"
    NEEDS_FLAT_BET = "needs_flat_bet"
    BELOW_MINIMUM = "below_minimum"
    ABOVE_MAXIMUM = "above_maximum"
    NOT_WHOLE_CHIPS = "not_whole_chips"
    NO_MORE_BETS = "no_more_bets"
    STALE = "stale"
    EXPIRED = "expired"
    TOO_FAST = "too_fast"
    NO_SUPERVISOR = "no_supervisor"
    NEEDS_PIN = "needs_pin"
    WRONG_PIN = "wrong_pin"
    LOCKED = "locked"
    NOT_SETTING_UP = "not_setting_up"
    JOURNAL_FAILED = "journal_failed"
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

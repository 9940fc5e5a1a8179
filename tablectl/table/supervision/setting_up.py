"""Closing the table for set-up. Nothing is played, and no throw is recorded, until that ends."""

from tablectl.language.message import Message
from tablectl.rules.game import Unfinished
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.table.commands import Command, Enrol, OpenSetUp, SetUpStep
from tablectl.table.events import SetUpOpened
from tablectl.table.state import Table


def open_set_up(table: Table, *, is_offered: bool, throw_is_known: bool) -> SetUpOpened:
    """Another supervisor may take over, so that a page which was left open closes no table."""
    if not is_offered:
        raise not_now(Message("setup.not_offered"))
    # A point with no bet on it is kept as it is, so it need not hold set-up back.
    unfinished = table.unfinished().items()
    at_stake = [words for what, words in unfinished if what is not Unfinished.POINT_IS_ON]
    if throw_is_known:
        at_stake.append(Message("common.throw_waits"))
    if at_stake and not table.setting_up:
        raise not_now(Message("setup.must_wait", at_stake=at_stake[0]))
    return SetUpOpened()


def check_table_is_open(table: Table, command: Command) -> None:
    if table.setting_up and not isinstance(command, Enrol | OpenSetUp | SetUpStep):
        raise not_now(Message("setup.table_is_closed"))


def not_setting_up() -> Refusal:
    return Refusal(Reason.NOT_SETTING_UP, Message("setup.not_yours"))

"""A command becomes one event, or a refusal. Nothing is changed here."""

from collections.abc import Callable
from dataclasses import dataclass

from tablectl.rules import games
from tablectl.rules.commands import GameCommand
from tablectl.rules.house import House
from tablectl.rules.refusal import Refusal
from tablectl.rules.results import DrawResult
from tablectl.table import tabs
from tablectl.table.commands import (
    AddNote,
    Adjust,
    Amend,
    Change,
    ChangeCrew,
    ChangeDice,
    CloseSession,
    Command,
    Confirm,
    Correct,
    Count,
    DiceOut,
    Enrol,
    Hold,
    HousekeepingCommand,
    MoneyCommand,
    NoRoll,
    OpenSession,
    OpenSetUp,
    Release,
    Roll,
    SetLimits,
    SettleUp,
    SetUpStep,
    SupervisedCommand,
    ThrowCommand,
    Undo,
    Void,
)
from tablectl.table.corrections import amendment, rewinding, slips
from tablectl.table.events import DiceSentOut, Event, Played
from tablectl.table.state import History, Table
from tablectl.table.supervision import (
    change,
    counts,
    enrolment,
    limits,
    notes,
    sessions,
    setting_up,
)
from tablectl.table.throws import answers


@dataclass(frozen=True)
class Context:
    """What a few commands need from outside this package, which reads and parses nothing."""

    history: History
    rules_hash: Callable[[House], str]
    software: str
    # This is the objection that a bet would meet just now, if there is one.
    no_more_bets: Refusal | None = None
    # These are the rules that a `change` asks for, once they have been read.
    new_rules: change.NewRules | None = None
    offers_set_up: bool = False


def decide(table: Table, command: Command, context: Context) -> Event:
    match command:
        case Roll() | NoRoll() | Confirm() | DiceOut():
            return _decide_throw(table, command)
        case Void() | Correct() | Amend() | AddNote() | Adjust() | Change() | OpenSetUp():
            return _decide_supervised(table, command, context)
        case Hold() | Release():
            return _decide_supervised(table, command, context)
        case Enrol() | OpenSession() | CloseSession() | ChangeDice() | ChangeCrew():
            return _decide_housekeeping(table, command, context)
        case SetLimits() | Count() | SettleUp():
            return _decide_money(table, command, context)
        case SetUpStep():
            # A step that may be taken is taken in `tablectl.setup`, and never comes here.
            raise setting_up.not_setting_up()
        case Undo():
            return slips.undo(table, context.history, command)
        case GameCommand():
            result = games.decide(limits.house_for(table, command), table.game, command)
            if isinstance(result, DrawResult):
                return answers.keyed_draw(table, result)
            return Played(result=result)


def _decide_throw(table: Table, command: ThrowCommand) -> Event:
    match command:
        case Roll():
            return answers.keyed_roll(table, command)
        case NoRoll():
            return answers.no_roll(table, command)
        case Confirm(proposal):
            return answers.confirm(table, proposal)
        case DiceOut():
            table.game.check_dice_may_go_out(table.house)
            return DiceSentOut()


def _decide_supervised(table: Table, command: SupervisedCommand, context: Context) -> Event:
    match command:
        case Void():
            return rewinding.void(table, context.history, command)
        case Correct():
            return rewinding.correct(table, context.history, command)
        case Amend():
            return amendment.amend(table, context.history, command)
        case AddNote():
            return notes.add_note(table, context.history, command)
        case Adjust():
            return notes.adjust(table, context.history, command)
        case Hold() | Release():
            return notes.hold_or_release(table, context.history, command)
        case Change():
            return change.requested(table, command, context.new_rules)
        case OpenSetUp():
            return setting_up.open_set_up(
                table, is_offered=context.offers_set_up, throw_is_known=bool(context.no_more_bets)
            )


def _decide_housekeeping(table: Table, command: HousekeepingCommand, context: Context) -> Event:
    match command:
        case Enrol():
            return enrolment.enrol(table, command)
        case OpenSession():
            rules_hash = context.rules_hash(table.house)
            return sessions.open_session(table, command, context.software, rules_hash)
        case CloseSession(reason):
            return sessions.close_session(table, reason)
        case ChangeDice(dice_set, reason):
            return sessions.change_dice(table, dice_set, reason)
        case ChangeCrew(crew):
            return sessions.change_crew(table, crew)


def _decide_money(table: Table, command: MoneyCommand, context: Context) -> Event:
    match command:
        case SetLimits():
            return limits.set_limits(table, command)
        case Count():
            return counts.count(table, context.history, command)
        case SettleUp():
            return tabs.settle_up(table.tabs, command)

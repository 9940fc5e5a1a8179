"""A command becomes one event, or a refusal. Nothing is changed here."""

from tablectl.rules.codec import Json
from tablectl.rules.commands import Draw
from tablectl.table import change, commands, corrections, enrolment, games, sessions, throw
from tablectl.table.state import History, Table


def decide(table: Table, command: object, history: History) -> Json:
    match command:
        case commands.Roll(dice, proposal):
            return throw.keyed(table, games.roll(table.house, table.game, dice), proposal)
        case commands.NoRoll(reason, proposal):
            return throw.keyed(table, {"type": "no_roll", "reason": reason}, proposal)
        case Draw():
            return throw.keyed(table, games.decide(table.house, table.game, command), None)
        case commands.Confirm(proposal):
            return throw.confirm(table, proposal)
        case commands.DiceOut():
            return {"type": "dice_out"}
        case commands.Void() | commands.Correct():
            return corrections.take_back(table, history, command)
        case commands.Enrol():
            return enrolment.enrol(table, command)
        case commands.OpenSession(crew, dice_set):
            return sessions.opened(table, crew, dice_set)
        case commands.CloseSession(reason):
            return sessions.closed(table, reason)
        case commands.ChangeDice(dice_set, reason):
            return sessions.dice_changed(table, dice_set, reason)
        case commands.Change():
            return change.requested(table, command)
    return games.decide(table.house, table.game, command)

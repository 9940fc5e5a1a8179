"""The crew's answer to a throw: they confirm it, key it in, or call no roll."""

from tablectl.language.message import Message
from tablectl.rules import games
from tablectl.rules.commands import Dice, Draw
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import DrawResult
from tablectl.table.commands import NoRoll, Roll
from tablectl.table.events import (
    KEYPAD,
    Acceptance,
    Answer,
    Drawn,
    NoRollCalled,
    Proposed,
    Rolled,
    Score,
    Sighting,
    SureSighting,
)
from tablectl.table.state import Table


def confirm(table: Table, proposal: int) -> Rolled | Drawn:
    sighting = _next_in_line(table, proposal).sighting
    if not isinstance(sighting, SureSighting):
        raise not_now(Message("refusals.reading_is_unsure"))
    answer = Answer(source=sighting.source, accepted=Acceptance.CONFIRMED, answers=(proposal,))
    return accept(table, sighting.dice, answer)


def keyed_roll(table: Table, command: Roll) -> Rolled:
    result = games.roll(table.house, table.game, command.dice)
    answer = _keyed(table, command.dice, command.proposal)
    return Rolled(result=result, answer=answer, dice_set=table.dice_set)


def keyed_draw(table: Table, result: DrawResult) -> Drawn:
    """Each throw that waits is one player's die, so a draw answers only the oldest."""
    oldest = table.proposal.seq if table.proposal else None
    return Drawn(result=result, answer=_keyed(table, (result.die,), oldest))


def no_roll(table: Table, command: NoRoll) -> NoRollCalled:
    answer = _keyed(table, (), command.proposal)
    return NoRollCalled(reason=command.reason, cause=command.cause, answer=answer)


def accept(table: Table, faces: Dice, answer: Answer) -> Rolled | Drawn:
    """Plays the faces that a sensor read, as a roll or as the next die of a draw."""
    game = table.game
    if len(faces) != game.dice_wanted:
        raise not_now(Message("refusals.game_has_moved_on"))
    if game.next_to_draw is None:
        return Rolled(result=game.roll(table.house, faces), answer=answer, dice_set=table.dice_set)
    result = games.decide(table.house, game, Draw(game.next_to_draw, faces[0]))
    assert isinstance(result, DrawResult)
    return Drawn(result=result, answer=answer)


def score(sighting: Sighting, keyed: Dice) -> Score:
    """A sensor's reading against the crew's word. They key no dice for a no-roll."""
    if not keyed:
        return Score.NO_ROLL
    if not isinstance(sighting, SureSighting):
        return Score.UNSURE
    return Score.AGREED if sorted(sighting.dice) == sorted(keyed) else Score.MISREAD


def _keyed(table: Table, dice: Dice, proposal: int | None) -> Answer:
    """If the crew names no proposal, their word answers all the throws that wait."""
    answered = table.waiting if proposal is None else (_next_in_line(table, proposal),)
    scored = answered[-1] if answered else table.shadowed
    return Answer(
        source=KEYPAD,
        accepted=Acceptance.KEYED,
        answers=tuple(throw.seq for throw in answered),
        reading=scored.seq if scored else None,
        score=score(scored.sighting, dice) if scored else None,
    )


def _next_in_line(table: Table, seq: int) -> Proposed:
    """Throws are answered in order, so that a late or double press cannot take the next one."""
    first = table.proposal
    if first is None:
        raise Refusal(Reason.STALE, Message("refusals.no_throw_waits", seq=seq))
    if all(throw.seq != seq for throw in table.waiting):
        raise Refusal(Reason.STALE, Message("refusals.another_waits", seq=seq, first=first.seq))
    if first.seq != seq:
        raise not_now(Message("refusals.answer_earlier_first", first=first.seq))
    return first

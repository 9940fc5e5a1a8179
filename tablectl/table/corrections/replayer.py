"""Plays moves again after something earlier has changed, and notes what comes out differently.

A bet belongs to the players who made it. So a later round that was played out stands just as it was
played, and an open bet whose players' roles have changed goes back.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from tablectl.language.message import Message
from tablectl.rules import games
from tablectl.rules.commands import Turn
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.refusal import Refusal, not_now
from tablectl.rules.results import CommandResult, DrawResult, Result, RollResult
from tablectl.table.corrections.rewinding import roll_by
from tablectl.table.corrections.timeline import PlayedMove, Position, play_at
from tablectl.table.events import (
    Adjustment,
    ChangedAreas,
    Difference,
    Replay,
    Replayed,
    ReplayedCommand,
    ReplayedRoll,
)
from tablectl.table.money import as_adjustments, repayment
from tablectl.table.state import History, Table
from tablectl.table.supervision.limits import house_for_replay

# These bound the size of the event, and how long the game waits while it is worked out.
MOST_LATER_ROLLS = 50
MOST_LATER_MOVES = 2000


class Replayer:
    """It keeps the old game and the new one side by side, from the moment `start` onwards."""

    def __init__(self, table: Table, history: History, start: Position) -> None:
        self._table = table
        self._house = table.house
        self._start = start
        self._restored = play_at(history, start)
        self._old_game = self._restored.game
        self.game = self._restored.game
        self._round_has_ended = False
        self._replayed: list[Replayed] = []
        self.differences: list[Difference] = []
        self.changed_areas: list[ChangedAreas] = []

    @property
    def replay(self) -> Replay:
        return Replay(
            replayed=tuple(self._replayed),
            back_to=self._start.seq,
            keeping=self._start.keeping,
            restored=self._restored,
        )

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        nets = Counter[int]()
        for difference in self.differences:
            nets.update({row.player: row.net for row in difference.adjustments})
        return as_adjustments(nets)

    def insert(self, seq: int, result: CommandResult) -> None:
        """Adds a move that the old game did not have."""
        self._replayed.append(ReplayedCommand(seq=seq, result=result))
        self.game = self.game.after(result)

    def replace(self, move: PlayedMove, new: Result | None) -> None:
        """Puts a new result, or none, in the place of the first move."""
        self._put(move, new, move.game_before)

    def play_again(self, moves: Sequence[PlayedMove]) -> None:
        self._house = house_for_replay(self._table, [move.seq for move in moves])
        for one_round in _rounds(moves):
            if self._round_has_ended or one_round[0].game_before:
                self._play_later_round(one_round)
            else:
                self._play_by_the_rules(one_round)

    def _play_later_round(self, moves: list[PlayedMove]) -> None:
        self._old_game = moves[0].game_before or self._old_game
        unfinished = self.game.unfinished()
        # Bets show that the players took this for a new round. Without any, its throws may be the
        # end of a round that was only thought to be over.
        has_bets = any(map(_is_a_bet, moves))
        if self.game == self._old_game:
            self._play_by_the_rules(moves)
        elif any(map(_decides, moves)):
            # A half that has been won would be lost if its round were simply left behind.
            if (has_bets or not unfinished) and not self.game.awaits_choice:
                self._keep_as_played(moves)
            else:
                self._play_by_the_rules(moves)
        elif not has_bets:
            self._play_by_the_rules(moves)
        elif self.game.sides == self._old_game.sides and Unfinished.BETS_ARE_UP not in unfinished:
            self._keep_as_played(moves)
        else:
            self._call_off(moves, earlier_round_goes_on=bool(unfinished))

    def _keep_as_played(self, moves: list[PlayedMove]) -> None:
        self.game = self._old_game
        self._put(moves[0], moves[0].result, self.game)
        for move in moves[1:]:
            self._put(move, move.result)

    def _call_off(self, moves: list[PlayedMove], *, earlier_round_goes_on: bool) -> None:
        """The round's bets go back. Its throws have decided nothing, and go with them."""
        for move in moves:
            has_other_roles = self.game.sides != self._old_game.sides
            is_roll = isinstance(move.result, RollResult)
            if earlier_round_goes_on or (is_roll and has_other_roles):
                self._put(move, None)
            else:
                self._play_by_the_rules([move])

    def _play_by_the_rules(self, moves: list[PlayedMove]) -> None:
        for move in moves:
            if isinstance(move.result, RollResult):
                self._put(move, self._roll_again(move, move.result))
            else:
                self._put(move, self._command_again(move.result))

    def _command_again(self, old: CommandResult | DrawResult) -> Result | None:
        """One that could not have been made, or would now be other players', is dropped."""
        command = old.command()
        try:
            new = games.decide(self._house, self.game, command)
        except Refusal:
            return None
        rests_on_roles = command.is_a_bet or isinstance(command, Turn)
        if rests_on_roles and self.game.after(new).sides != self._old_game.after(old).sides:
            return None
        return new

    def _roll_again(self, move: PlayedMove, old: RollResult) -> RollResult:
        """A roll that may decide something is never dropped, so all fails if one cannot follow."""
        try:
            return roll_by(self._house, self.game, old.dice, self._thrower_put_right(move, old))
        except Refusal as refusal:
            message = Message(
                "refusals.later_roll_cannot_follow", roll=move.seq, why=refusal.message
            )
            raise not_now(message) from None

    def _thrower_put_right(self, move: PlayedMove, old: RollResult) -> int | None:
        """The rules say whose turn it now was, unless the crew had overruled them."""
        if not (move.was_corrected and old.thrown_by):
            return None
        by_the_rules = self._old_game.roll(self._house, old.dice).thrown_by
        return None if by_the_rules == old.thrown_by else old.thrown_by

    def _put(self, move: PlayedMove, new: Result | None, game_before: Game | None = None) -> None:
        if difference := _difference(move, new):
            self.differences.append(difference)
        if areas := _changed_areas(move, new):
            self.changed_areas.append(areas)
        self._old_game = self._old_game.after(move.result)
        self._round_has_ended = move.result.ends_round
        if new is None:
            return
        self.game = self.game.after(new)
        row: Replayed
        if isinstance(new, RollResult):
            row = ReplayedRoll(
                seq=move.seq, result=new, dice_set=move.dice_set, game_before=game_before
            )
        else:
            row = ReplayedCommand(seq=move.seq, result=new, game_before=game_before)
        self._replayed.append(row)


def _rounds(moves: Sequence[PlayedMove]) -> Iterator[list[PlayedMove]]:
    """The moves as they were divided into rounds. A game that has no rounds is all one."""
    one_round: list[PlayedMove] = []
    for move in moves:
        if one_round and (one_round[-1].result.ends_round or move.game_before):
            yield one_round
            one_round = []
        one_round.append(move)
    if one_round:
        yield one_round


def _is_a_bet(move: PlayedMove) -> bool:
    return isinstance(move.result, CommandResult) and move.result.command().is_a_bet


def _decides(move: PlayedMove) -> bool:
    """Whether it decided its round, or a half of it."""
    result = move.result
    return result.ends_round or (isinstance(result, RollResult) and result.awaits_choice)


def _changed_areas(move: PlayedMove, new: Result | None) -> ChangedAreas | None:
    old = move.result
    if not isinstance(old, RollResult):
        return None
    dice, areas = (new.dice, new.areas) if isinstance(new, RollResult) else (old.dice, {})
    return None if areas == old.areas else ChangedAreas(move.seq, dice, old.areas, areas)


def _difference(move: PlayedMove, new: Result | None) -> Difference | None:
    old = move.result
    adjustments = as_adjustments(repayment(old, new).players_gains)
    if not isinstance(old, RollResult):
        if new and not adjustments:
            return None
        return Difference(move.seq, adjustments, dropped=None if new else old.command())
    if not isinstance(new, RollResult):
        return Difference(move.seq, adjustments, was=old.outcome)
    if not adjustments and new.outcome is old.outcome and new.areas == old.areas:
        return None
    return Difference(move.seq, adjustments, was=old.outcome, now=new.outcome)

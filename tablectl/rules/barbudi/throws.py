"""The throws of a Barbudi round, and the money and roles when it ends."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules.barbudi.results import (
    WINS,
    WINS_HALF,
    BarbudiOutcome,
    BarbudiRoll,
    SecondShotChosen,
    TurnPutRight,
)
from tablectl.rules.barbudi.state import BarbudiState, Phase, Role
from tablectl.rules.commands import Dice, Turn
from tablectl.rules.house import House
from tablectl.rules.money import round_down
from tablectl.rules.refusal import not_now
from tablectl.rules.results import Fate, Settlement
from tablectl.rules.seats import right_of

# These win or lose for whoever throws them. The other 26 throws in 36 decide nothing.
WINNING = {(3, 3), (5, 5), (6, 6), (5, 6)}
LOSING = {(1, 1), (2, 2), (4, 4), (1, 2)}
WHOLE = Fraction(1)
HALF = Fraction(1, 2)


class RoundMoney(NamedTuple):
    settlements: tuple[Settlement, ...] = ()
    cut: int | None = None


class RoundDecision(NamedTuple):
    outcome: BarbudiOutcome
    after: BarbudiState
    money: RoundMoney = RoundMoney()
    split: bool = False


def roll(house: House, state: BarbudiState, dice: Dice) -> BarbudiRoll:
    if state.phase is Phase.DRAW:
        raise state.draw_comes_first()
    if state.phase is Phase.CHOICE:
        raise not_now(Message("barbudi.choice_comes_first"))
    decision = _decide(house, state, dice)
    call = "barbudi_split" if decision.split else f"barbudi_{decision.outcome}"
    return BarbudiRoll(
        dice=dice,
        total=sum(dice),
        outcome=decision.outcome,
        call=house.calls[call],
        areas={},
        settlements=decision.money.settlements,
        thrown_by=state.thrower,
        commission=decision.money.cut,
        split=decision.split,
        game=decision.after,
    )


def second_shot(house: House, state: BarbudiState, *, agreed: bool) -> SecondShotChosen:
    winner = state.first_half
    if state.phase is not Phase.CHOICE or winner is None:
        raise not_now(Message("barbudi.no_choice_is_due"))
    if agreed:
        after = replace(state, phase=Phase.THROWING, thrower=state.roles().player(winner))
        return SecondShotChosen(agreed=True, game=after)
    money = _settle(house, state, winner, HALF)
    return SecondShotChosen(
        agreed=False,
        winner=winner,
        settlements=money.settlements,
        commission=money.cut,
        game=state.next_round(roles_move_on=winner is Role.FADER),
    )


def turn(state: BarbudiState, command: Turn) -> TurnPutRight:
    """Puts the turn right after a blank throw was missed, or counted twice."""
    thrower = command.thrower
    shooter, fader = state.roles()
    if state.phase is Phase.CHOICE:
        raise not_now(Message("barbudi.half_is_decided"))
    if thrower not in (shooter, fader):
        raise not_now(Message("barbudi.only_two_throw", shooter=shooter, fader=fader))
    phase = state.phase if command.keep_open else Phase.THROWING
    return TurnPutRight(
        thrower=thrower,
        was=state.thrower or shooter,
        reason=command.reason,
        keep_open=command.keep_open,
        game=replace(state, phase=phase, thrower=thrower),
    )


def winner_of(state: BarbudiState, dice: Dice) -> Role | None:
    """Who wins if the player whose turn it is throws these."""
    faces = tuple(sorted(dice))
    if faces in WINNING:
        return state.throwing_side
    return state.throwing_side.opponent if faces in LOSING else None


def _decide(house: House, state: BarbudiState, dice: Dice) -> RoundDecision:
    winner = winner_of(state, dice)
    if winner is None:
        next_thrower = state.roles().player(state.throwing_side.opponent)
        after = replace(state, phase=Phase.THROWING, thrower=next_thrower)
        return RoundDecision(BarbudiOutcome.NO_DECISION, after)
    if state.first_half:
        return _second_half(house, state, winner)
    is_double = dice[0] == dice[1]
    if state.two_shot and not (is_double and house.barbudi.double_settles_whole):
        return RoundDecision(
            WINS_HALF[winner], replace(state, phase=Phase.CHOICE, first_half=winner)
        )
    if state.two_shot and house.barbudi.double_ends_roles:
        after = _with_new_roles(state)
    else:
        # A shooter who loses to 1-2 or 5-6 keeps the dice.
        after = state.next_round(roles_move_on=winner is Role.FADER and is_double)
    return RoundDecision(WINS[winner], after, _settle(house, state, winner, WHOLE))


def _second_half(house: House, state: BarbudiState, winner: Role) -> RoundDecision:
    """After a second shot, both players give up their roles, whoever won."""
    after = _with_new_roles(state)
    if winner is state.first_half:
        return RoundDecision(WINS[winner], after, _settle(house, state, winner, WHOLE))
    return RoundDecision(WINS[winner], after, RoundMoney(cut=0), split=True)


def _with_new_roles(state: BarbudiState) -> BarbudiState:
    return state.new_round(right_of(state.roles().fader, state.seats))


def _settle(house: House, state: BarbudiState, winner: Role, share: Fraction) -> RoundMoney:
    """The dealer takes from every loser before paying any winner."""
    taken = []
    paid = []
    whole_cut = 0
    for wager in state.wagers:
        lost = round_down(wager.amount, share, 1)
        cut = round_down(lost, house.barbudi.cut, house.barbudi.round_cut_to)
        loser = wager.backer_of(winner.opponent)
        backer = wager.backer_of(winner)
        taken.append(Settlement(loser, wager.kind, wager.amount, Fate.LOSE, -lost))
        paid.append(Settlement(backer, wager.kind, wager.amount, Fate.WIN, lost - cut))
        whole_cut += cut
    return RoundMoney((*taken, *paid), whole_cut)

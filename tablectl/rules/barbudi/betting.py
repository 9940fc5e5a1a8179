"""The bets of a Barbudi round, which are all made before its first throw."""

from dataclasses import replace

from tablectl.language.message import Message
from tablectl.rules.barbudi.commands import Cover, Decline, MendWager, SideBet, Stake
from tablectl.rules.barbudi.results import (
    BetweenThrows,
    Covered,
    Declined,
    SideBetMade,
    Staked,
    WagerMended,
)
from tablectl.rules.barbudi.state import BarbudiState, Phase, Wager, WagerKind
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal, not_now

MOST_WAGERS = 500


def decide(
    house: House, state: BarbudiState, command: Stake | Cover | SideBet | MendWager | Decline
) -> BetweenThrows:
    match command:
        case Stake():
            return stake(house, state, command)
        case Cover():
            return cover(house, state, command)
        case SideBet():
            return side_bet(house, state, command)
        case MendWager():
            return mend_wager(house, state, command)
        case Decline():
            return decline(house, state)


def stake(house: House, state: BarbudiState, command: Stake) -> Staked:
    _check_betting_is_open(state)
    if state.covered:
        raise not_now(Message("barbudi.stake_stands"))
    if command.amount:
        _check_limits(house, command.amount)
    after = replace(state, stake=command.amount, two_shot=command.two_shot)
    return Staked(amount=command.amount, two_shot=command.two_shot, game=after)


def cover(house: House, state: BarbudiState, command: Cover) -> Covered:
    _check_betting_is_open(state)
    shooter, fader = state.roles()
    if state.stake is None:
        raise not_now(Message("barbudi.nothing_to_cover", fader=fader))
    if command.player == fader:
        raise not_now(Message("barbudi.fader_cannot_cover", fader=fader))
    if command.player != shooter and not state.covered:
        raise not_now(Message("barbudi.shooter_covers_first", shooter=shooter))
    after = _with_wager(state, Wager(WagerKind.COVER, command.player, fader, command.amount))
    if after.covered > state.stake:
        left = house.money(state.stake - state.covered)
        message = Message("barbudi.over_covered", left=left, amount=house.money(command.amount))
        raise Refusal(Reason.ABOVE_MAXIMUM, message)
    if after.covered < state.stake:
        # What is left of a stake can always be covered, however little it is.
        _check_limits(house, command.amount)
    return Covered(player=command.player, amount=command.amount, game=after)


def side_bet(house: House, state: BarbudiState, command: SideBet) -> SideBetMade:
    if command.for_shooter == command.for_fader:
        raise Refusal(Reason.INVALID, Message("barbudi.side_bet_needs_two"))
    _check_betting_is_open(state)
    wager = Wager(WagerKind.SIDE_BET, command.for_shooter, command.for_fader, command.amount)
    after = _with_wager(state, wager)
    _check_limits(house, wager.amount)
    return SideBetMade(
        for_shooter=wager.for_shooter,
        for_fader=wager.for_fader,
        amount=wager.amount,
        game=after,
    )


def mend_wager(house: House, state: BarbudiState, command: MendWager) -> WagerMended:
    _check_betting_is_open(state)
    kind = WagerKind.SIDE_BET if command.side_bet else WagerKind.COVER
    old = Wager(kind, command.for_shooter, command.for_fader, command.was)
    if old not in state.wagers:
        raise not_now(Message("barbudi.no_such_wager"))
    place = state.wagers.index(old)
    mended = (replace(old, amount=command.amount),) if command.amount else ()
    after = replace(state, wagers=(*state.wagers[:place], *mended, *state.wagers[place + 1 :]))
    shooter, _ = state.roles()
    if after.covers and all(cover.for_shooter != shooter for cover in after.covers):
        raise not_now(Message("barbudi.shooter_covers_first", shooter=shooter))
    staked = state.stake or 0
    if after.covered > staked:
        left = house.money(staked - state.covered + old.amount)
        message = Message("barbudi.over_covered", left=left, amount=house.money(command.amount))
        raise Refusal(Reason.ABOVE_MAXIMUM, message)
    if mended and (command.side_bet or after.covered < staked):
        _check_limits(house, command.amount)
    return WagerMended(
        for_shooter=old.for_shooter,
        for_fader=old.for_fader,
        was=old.amount,
        amount=command.amount,
        side_bet=command.side_bet,
        game=after,
    )


def decline(house: House, state: BarbudiState) -> Declined:
    _check_betting_is_open(state)
    return Declined(game=state.next_round(roles_move_on=house.barbudi.decline_moves_roles))


def _check_betting_is_open(state: BarbudiState) -> None:
    if state.phase is Phase.DRAW:
        raise state.draw_comes_first()
    if state.round_under_way:
        raise not_now(Message("barbudi.betting_is_closed"))


def _check_limits(house: House, amount: int) -> None:
    least = house.barbudi.minimum
    most = house.barbudi.maximum
    if least and amount < least:
        message = Message("barbudi.too_low", least=house.money(least), amount=house.money(amount))
        raise Refusal(Reason.BELOW_MINIMUM, message)
    if most and amount > most:
        message = Message("barbudi.too_high", most=house.money(most), amount=house.money(amount))
        raise Refusal(Reason.ABOVE_MAXIMUM, message)


def _with_wager(state: BarbudiState, wager: Wager) -> BarbudiState:
    if not wager.amount:
        raise Refusal(Reason.INVALID, Message("barbudi.wager_needs_amount"))
    unseated = {wager.for_shooter, wager.for_fader}.difference(state.seats)
    if unseated:
        raise not_now(Message("barbudi.not_seated", player=min(unseated), players=state.seats))
    if len(state.wagers) >= MOST_WAGERS:
        raise Refusal(Reason.ABOVE_MAXIMUM, Message("barbudi.too_many_wagers", most=MOST_WAGERS))
    return replace(state, wagers=(*state.wagers, wager))

"""What may be done between rolls of craps: seats, stakes, working calls and passing the dice."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from tablectl.language.message import Message
from tablectl.rules.commands import Seat
from tablectl.rules.craps import pay, spreads
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.bets import LINE_BETS, label_of
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.commands import CrapsCommand, PassDice, SetBet, Spread, Working
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.limits import check_stake, limits, offered_bet
from tablectl.rules.craps.results import (
    BetCalled,
    BetSet,
    CrapsSeating,
    DicePassed,
    Restaked,
    SpreadSet,
)
from tablectl.rules.craps.settings import Basis, Charged
from tablectl.rules.craps.state import CrapsState
from tablectl.rules.craps.timing import StakeChange
from tablectl.rules.house import House
from tablectl.rules.money import round_down
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import CommandResult
from tablectl.rules.seats import left_of


def decide(house: House, state: CrapsState, command: CrapsCommand) -> CommandResult:
    match command:
        case Seat(players):
            return _seat(state, players)
        case SetBet(player, name, amount):
            return _set_bet(house, state, player, offered_bet(house, name), amount)
        case Spread():
            return _set_spread(house, state, command)
        case Working(player, name, on):
            return _call_bet(state, player, offered_bet(house, name), on)
        case PassDice(player):
            return _pass_dice(state, player)


def full_odds(house: House, state: CrapsState, player: int) -> Iterator[SetBet]:
    stakes = state.bets.get(player, {})
    for odds in offered_bets(house):
        if odds.flat not in stakes or not (odds.number or state.hand.point):
            continue
        multiple = _odds_multiple(house, odds, state.hand)
        cap = round_down(stakes[odds.flat], multiple, house.craps.chip)
        most = min(cap, limits(house, odds).most or cap)
        if most > stakes.get(odds.name, 0):
            yield SetBet(player, odds.name, most)


def _seat(state: CrapsState, players: tuple[int, ...]) -> CrapsSeating:
    leaving_with_bets = state.bets.keys() - players
    if leaving_with_bets:
        raise not_now(Message("craps.player_has_bets", player=min(leaving_with_bets)))
    shooter = state.shooter
    if not players:
        shooter = None
    elif shooter not in players:
        shooter = left_of(shooter or 0, players)
    return CrapsSeating(players=players, shooter=shooter)


def _pass_dice(state: CrapsState, player: int | None) -> DicePassed:
    if state.shooter is None:
        raise not_now(Message("craps.nobody_seated"))
    if player and player not in state.seats:
        raise not_now(Message("craps.not_seated", player=player))
    return DicePassed(shooter=player or left_of(state.shooter, state.seats), player=player)


def _call_bet(state: CrapsState, player: int, bet: Bet, on: bool | None) -> BetCalled:
    if not bet.can_be_off:
        raise not_now(Message("craps.always_works", bet=bet.label))
    if bet.name not in state.bets.get(player, {}):
        raise not_now(Message("craps.bet_is_not_up", player=player, bet=bet.label))
    return BetCalled(player=player, bet=bet.name, on=on, label=_own_label(bet))


def _own_label(bet: Bet) -> str | None:
    return None if bet.label == label_of(bet.name) else bet.label


def _set_bet(house: House, state: CrapsState, player: int, bet: Bet, amount: int) -> BetSet:
    stakes = state.bets.get(player, {})
    old = stakes.get(bet.name, 0)
    if amount != old:
        objection = bet.when(StakeChange(house.craps, state.hand, bet.label, old, amount))
        if objection:
            raise not_now(objection)
        new_stakes = {**stakes, bet.name: amount}
        if not amount:
            del new_stakes[bet.name]
        _check_backing(house, state.hand, new_stakes, bet)
        if amount:
            check_stake(house, bet, amount)
        _check_odds(house, state.hand, new_stakes, bet)
    return BetSet(
        player=player,
        bet=bet.name,
        amount=amount,
        was=old,
        commission=_commission(house, bet, old, max(amount, state.earned_on(player, bet.name))),
        shooter=state.shooter or player,
        label=_own_label(bet),
    )


def _commission(house: House, bet: Bet, paid_on: int, due_on: int) -> int:
    terms = house.bets[bet.name]
    due = pay.commission(house, terms, due_on, Charged.ON_BET)
    paid = pay.commission(house, terms, paid_on, Charged.ON_BET)
    if due < paid and not house.craps.refund_commission:
        return 0
    return due - paid


def _set_spread(house: House, state: CrapsState, command: Spread) -> SpreadSet:
    """If any one of its bets would be refused, so is the whole."""
    left_out = state.hand.point if command.skip_point else None
    shares = spreads.shares(house, command.bet, command.amount, left_out)
    bets = [
        _set_bet(house, state, command.player, offered_bet(house, name), amount)
        for name, amount in shares.items()
    ]
    return SpreadSet(
        player=command.player,
        bet=command.bet,
        amount=command.amount,
        skip_point=command.skip_point,
        stakes=tuple(Restaked(bet.bet, bet.amount, bet.was) for bet in bets),
        commission=sum(bet.commission for bet in bets),
        shooter=bets[0].shooter,
    )


def _check_backing(house: House, hand: Hand, stakes: Mapping[str, int], changed: Bet) -> None:
    """Odds need their flat bet. Some side bets need a line bet, until the hand has begun."""
    bets = bets_of(house)
    if changed.flat and changed.flat not in stakes:
        flat = bets[changed.flat].label
        message = Message("craps.needs_flat_bet", bet=changed.label, flat=flat)
        raise Refusal(Reason.NEEDS_FLAT_BET, message)
    if hand.rolls or any(name in stakes for name in LINE_BETS):
        return
    for name in stakes:
        if bets[name].needs_line_bet:
            message = Message("craps.needs_line_bet", bet=bets[name].label)
            raise Refusal(Reason.NEEDS_FLAT_BET, message)


def _check_odds(house: House, hand: Hand, stakes: Mapping[str, int], changed: Bet) -> None:
    """Odds must be within their cap, whether it is they or their flat bet that changed."""
    money = house.money
    for name, stake in stakes.items():
        odds = bets_of(house)[name]
        if not odds.flat or changed.name not in (name, odds.flat):
            continue
        flat = stakes.get(odds.flat, 0)
        most = round_down(flat, _odds_multiple(house, odds, hand), house.craps.chip)
        if stake <= most:
            continue
        cap = Message("craps.odds_cap", bet=odds.label, most=money(most), flat=money(flat))
        if odds is changed:
            message = Message("craps.odds_too_high", cap=cap, stake=money(stake))
        else:
            message = Message("craps.lower_odds_first", cap=cap)
        raise Refusal(Reason.ABOVE_MAXIMUM, message)


def _odds_multiple(house: House, odds: Bet, hand: Hand) -> Fraction:
    """How many times the flat bet may be staked on these odds."""
    number = odds.number or hand.point or 0
    if not odds.lays:
        return house.craps.odds[number]
    multiple = house.craps.lay_odds[number]
    if house.craps.lay_odds_cap is Basis.STAKE:
        return multiple
    return multiple / (house.bets[odds.name].pays_for(number) or 1)

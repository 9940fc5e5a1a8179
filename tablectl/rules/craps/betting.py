"""What may be done between rolls of craps: seats, stakes, working calls and passing the dice."""

from difflib import get_close_matches
from fractions import Fraction

from tablectl.rules.codec import Json
from tablectl.rules.commands import PassDice, Seat, SetBet, Working
from tablectl.rules.craps import pay
from tablectl.rules.craps.bets import BETS, LINE_BETS, Bet
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.rules.money import round_down
from tablectl.rules.refusal import Refusal
from tablectl.rules.seats import left_of


def decide(house: House, game: Craps, command: object) -> Json:
    match command:
        case Seat(players):
            return _seat(game, players)
        case SetBet(player, name, amount):
            return _bet(house, game, player, offered_bet(house, name), amount)
        case Working(player, name, on):
            return _working(game, player, offered_bet(house, name), on)
        case PassDice(player):
            if game.shooter is None:
                raise Refusal("not_now", "Nobody is seated; seat the players first.")
            if player and player not in game.seats:
                raise Refusal("not_now", f"Player {player} is not seated.")
            shooter = player or left_of(game.shooter, game.seats)
            return {"type": "pass_dice", "shooter": shooter} | (
                {"player": player} if player else {}
            )
    raise Refusal("not_now", "That is a Barbudi command, and this table is playing craps.")


def offered_bet(house: House, name: str) -> Bet:
    if house.offers(name):
        return BETS[name]
    like = get_close_matches(name, [bet for bet in house.bets if house.offers(bet)])
    hint = f"The nearest are {', '.join(like)}." if like else "`tablectl rules` lists its bets."
    raise Refusal("unknown_bet", f"This table has no bet {name!r}. {hint}")


def limits(house: House, bet: Bet) -> tuple[int, int | None]:
    """The least and most stake. Odds have only their multiple, unless the house adds a limit."""
    terms, table = house.bets[bet.name], house.craps
    return terms.minimum or table.minimum, terms.maximum or (None if bet.flat else table.maximum)


def unit(house: House, bet: Bet) -> int:
    return house.craps.chip * max(1, len(bet.parts))


def check_whole_chips(house: House, bet: Bet, amount: int) -> None:
    step = unit(house, bet)
    if over := amount % step:
        below, above = amount - over, amount - over + step
        nearest = " or ".join(house.money(stake) for stake in (below, above) if stake)
        why = f"splits {len(bet.parts)} ways, so it goes" if bet.parts else "goes"
        message = f"{bet.label} {why} in steps of {house.money(step)}: try {nearest}."
        raise Refusal("not_whole_chips", message)


def _seat(game: Craps, players: tuple[int, ...]) -> Json:
    for player in game.bets.keys() - players:
        raise Refusal("not_now", f"Player {player} has bets up, and stays until they are down.")
    shooter = game.shooter
    if shooter not in players:
        shooter = left_of(shooter or 0, players) if players else None
    return {"type": "seat", "players": list(players), "shooter": shooter}


def _bet(house: House, game: Craps, player: int, bet: Bet, amount: int) -> Json:
    up = game.bets.get(player, {})
    old, terms = up.get(bet.name, 0), house.bets[bet.name]
    if amount != old:
        if objection := bet.when(house.craps, game.hand, old, amount):
            raise Refusal("not_now", f"{bet.label} {objection}.")
        after = {name: stake for name, stake in (up | {bet.name: amount}).items() if stake}
        _check_backing(game, after, bet)
        if amount:
            _check_stake(house, bet, amount)
        _check_odds(house, game, after, bet)
    due, paid = (pay.commission(house, terms, stake, "bet") for stake in (amount, old))
    return {
        "type": "bet",
        "player": player,
        "bet": bet.name,
        "amount": amount,
        "was": old,
        "commission": due - paid,
        "shooter": game.shooter or player,
    }


def _check_backing(game: Craps, after: dict[str, int], changed: Bet) -> None:
    if changed.flat and changed.flat not in after:
        message = f"{changed.label} needs the player's {BETS[changed.flat].label} bet under it."
        raise Refusal("needs_flat_bet", message)
    if game.hand.rolls or any(name in after for name in LINE_BETS):
        return
    for name in after:
        if BETS[name].needs_line_bet:
            message = f"{BETS[name].label} needs a Pass or Don't Pass bet up with it."
            raise Refusal("needs_flat_bet", message)


def _check_stake(house: House, bet: Bet, amount: int) -> None:
    check_whole_chips(house, bet, amount)
    (least, most), this = limits(house, bet), house.money(amount)
    if amount < least:
        message = f"{bet.label} takes at least {house.money(least)}; this is {this}."
        raise Refusal("below_minimum", message)
    if most and amount > most:
        message = f"{bet.label} takes at most {house.money(most)}; this is {this}."
        raise Refusal("above_maximum", message)


def _check_odds(house: House, game: Craps, after: dict[str, int], changed: Bet) -> None:
    """Odds must be within their cap, whether they or their flat bet changed."""
    for name, stake in after.items():
        odds = BETS[name]
        if not odds.flat or changed.name not in (name, odds.flat):
            continue
        flat = after.get(odds.flat, 0)
        cap = round_down(flat, _multiple(house, odds, game), house.craps.chip)
        if stake > cap:
            message = f"{odds.label} takes at most {house.money(cap)} behind {house.money(flat)}"
            advice = f"this is {house.money(stake)}" if odds is changed else "lower the odds first"
            raise Refusal("above_maximum", f"{message}; {advice}.")


def _multiple(house: House, odds: Bet, game: Craps) -> Fraction:
    number = odds.number or game.hand.point or 0
    if not odds.lays:
        return house.craps.odds[number]
    pays = pay.pays_on(house.bets[odds.name], number) if house.craps.lay_odds_cap == "win" else 1
    return house.craps.lay_odds[number] / (pays or 1)


def _working(game: Craps, player: int, bet: Bet, on: bool | None) -> Json:
    if not bet.can_be_off:
        raise Refusal(
            "not_now",
            f"{bet.label} always works. Odds, place, buy, lay, big and hardway bets can be called.",
        )
    if bet.name not in game.bets.get(player, {}):
        raise Refusal("not_now", f"Player {player} has no {bet.label} up; make the bet first.")
    return {"type": "working", "player": player, "bet": bet.name, "on": on}

"""What may be done between throws of Barbudi."""

from dataclasses import replace

from tablectl.rules import commands
from tablectl.rules.barbudi import draw, throws
from tablectl.rules.barbudi.state import Barbudi, Wager
from tablectl.rules.codec import Json
from tablectl.rules.house import House
from tablectl.rules.refusal import Refusal

MOST_WAGERS = 500


def decide(house: House, game: Barbudi, command: object) -> Json:
    match command:
        case commands.Seat(players):
            return draw.seat(house, game, players)
        case commands.Draw(player, die):
            return draw.draw(house, game, player, die)
        case commands.NewDraw():
            return draw.new_draw(game)
        case commands.Stake(amount, two_shot):
            return _stake(game, amount, two_shot)
        case commands.Cover(player, amount):
            return _cover(house, game, player, amount)
        case commands.SideBet(for_shooter, for_fader, amount):
            if for_shooter == for_fader:
                raise Refusal("invalid", "A side bet is between two different players.")
            after = _with(game, Wager("side_bet", for_shooter, for_fader, amount))
            return after.after(
                "side_bet", for_shooter=for_shooter, for_fader=for_fader, amount=amount
            )
        case commands.Decline():
            shooter, fader = _open_for_bets(game)
            moves_on = house.barbudi.decline_moves_roles
            return (game.new_round(fader) if moves_on else game.new_round(shooter, fader)).after(
                "decline"
            )
        case commands.SecondShot(agreed):
            return throws.second_shot(house, game, agreed)
        case commands.Turn(thrower, reason):
            return throws.turn(game, thrower, reason)
    raise Refusal("not_now", "That is a craps command, and this table is playing Barbudi.")


def _open_for_bets(game: Barbudi) -> tuple[int, int]:
    roles = game.roles()
    if game.phase != "betting":
        raise Refusal("not_now", "Betting closed at the first throw; it opens with the next round.")
    return roles


def _stake(game: Barbudi, amount: int, two_shot: bool) -> Json:
    _open_for_bets(game)
    if game.covered:
        raise Refusal("not_now", "The stake stands once it is covered; play it, or decline.")
    after = replace(game, stake=amount, two_shot=two_shot)
    return after.after("stake", amount=amount, two_shot=two_shot)


def _cover(house: House, game: Barbudi, player: int, amount: int) -> Json:
    shooter, fader = _open_for_bets(game)
    if game.stake is None:
        raise Refusal("not_now", f"There is nothing to cover until the fader ({fader}) stakes.")
    if player == fader:
        raise Refusal("not_now", f"Player {fader} is the fader; only the others cover his stake.")
    if player != shooter and not game.covered:
        raise Refusal("not_now", f"The shooter ({shooter}) covers first.")
    after = _with(game, Wager("cover", player, fader, amount))
    if after.covered > game.stake:
        left, this = house.money(game.stake - game.covered), house.money(amount)
        raise Refusal("above_maximum", f"{left} is left to cover; this is {this}.")
    return after.after("cover", player=player, amount=amount)


def _with(game: Barbudi, wager: Wager) -> Barbudi:
    _open_for_bets(game)
    if not wager.amount:
        raise Refusal("invalid", "A cover or side bet needs an amount above nothing.")
    for player in {wager.for_shooter, wager.for_fader}.difference(game.seats):
        seated = ", ".join(map(str, game.seats))
        raise Refusal("not_now", f"Player {player} is not seated; the players are {seated}.")
    if len(game.wagers) >= MOST_WAGERS:
        raise Refusal("above_maximum", f"A round takes at most {MOST_WAGERS} covers and side bets.")
    return replace(game, wagers=(*game.wagers, wager))

"""What the demo's players do at each game between throws. They speak only the table's commands."""

import random
from collections.abc import Iterator
from typing import Protocol

from tablectl.rules.games import GAMES
from tablectl.wire.codec import Json

SEATS = [2, 4, 7, 10, 13, 15]


class Send(Protocol):
    def __call__(self, cmd: str, **fields: object) -> Json:
        """Sends a command, and returns the table's state after it."""


class Onlookers:
    """They place no bets, and so can stand at any game whose dice may be thrown at once."""

    def __init__(self, send: Send, chance: random.Random) -> None:
        self._send = send
        self._chance = chance

    def prepare_throw(self, state: Json) -> Iterator[float]:
        """Does what comes before the dice go out.

        After each step that a visitor should see, it yields how long to wait, as a share of the
        demo's pause.
        """
        return iter(())

    def make_way_for_throw(self, state: Json) -> None:
        """Does only that without which the table would refuse a throw."""

    def dice_to_throw(self, state: Json) -> int:
        return GAMES[state["game"]].dice_in_a_roll

    def wind_down(self, state: Json) -> list[int] | None:
        """Takes one step towards having nothing at stake, so that the game can be changed.

        If that takes a throw, it gives the faces to throw.
        """
        return None


class CrapsPlayers(Onlookers):
    """Any bets that are up were keyed in by a visitor."""

    def wind_down(self, state: Json) -> list[int] | None:
        for player, bets in state["bets"].items():
            for bet in bets:
                state = self._send("bet", player=int(player), bet=bet, amount=0)
        # A seven ends the hand, and decides the bets that could not be taken down.
        return [3, 4] if state.get("point") or state.get("bets") else None


class BarbudiPlayers(Onlookers):
    """They draw for the roles, stake and cover, and make the two-shot choice."""

    def prepare_throw(self, state: Json) -> Iterator[float]:
        state = self._seat_enough(state)
        # A visitor may change the game at any moment, so a later state may lack this game's keys.
        while state.get("to_draw") and len(state["players"]) > 1:
            state = self._draw_a_die(state)
            yield 0.25
        if state.get("phase") == "choice":
            state = self._send("second_shot", agreed=self._chance.random() < 0.5)
            yield 1
        if state.get("phase") == "betting" and state["stake"] is None:
            if state["to_repeat"] and self._chance.random() < 0.5:
                self._send("same_again")
            else:
                self._bet(state["players"], state["shooter"])
            yield 0.6

    def make_way_for_throw(self, state: Json) -> None:
        self._seat_enough(state)
        if state["phase"] == "choice":
            self._send("second_shot", agreed=True)

    def _seat_enough(self, state: Json) -> Json:
        return self._send("seat", players=SEATS) if len(state["players"]) < 2 else state

    def _draw_a_die(self, state: Json) -> Json:
        """To film each die is slow, and one keyed as a throw would count as the camera's miss."""
        dice = {int(player): die for player, die in state["drawn"].items()}
        dice |= dict.fromkeys(state["to_draw"], 0)
        dice[state["to_draw"][0]] = self._chance.randint(1, 6)
        players = sorted(dice)
        return self._send("mend_draw", players=players, dice=[dice[player] for player in players])

    def _bet(self, players: list[int], shooter: int) -> None:
        stake = self._chance.choice([5000, 10_000, 20_000])
        for_shooter, for_fader = self._chance.sample(players, 2)
        self._send("stake", amount=stake, two_shot=self._chance.random() < 0.4)
        state = self._send("cover", player=shooter, amount=stake // 2)
        if state.get("to_cover"):
            share = stake // self._chance.choice([2, 5])
            self._send("cover", player=state["to_cover"], amount=share)
        self._send("side_bet", for_shooter=for_shooter, for_fader=for_fader, amount=2000)

    def dice_to_throw(self, state: Json) -> int:
        return 1 if state["to_draw"] else 2

    def wind_down(self, state: Json) -> list[int] | None:
        if state["phase"] == "choice":
            self._send("second_shot", agreed=False)
        elif state["phase"] == "betting":
            self._send("decline")
            self._send("settle_up")
        # A double six decides the round.
        return [6, 6] if state["phase"] == "throwing" else None


PLAYERS_BY_GAME: dict[str, type[Onlookers]] = {
    **dict.fromkeys(GAMES, Onlookers),
    "craps": CrapsPlayers,
    "barbudi": BarbudiPlayers,
}

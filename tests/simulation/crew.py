"""Dealers who act on what their screens last showed, however old that is."""

import json
from typing import NamedTuple

BETS = ("pass", "dont_pass", "come", "field", "place_6", "lay_4", "hard_8", "pass_odds")


class Sent(NamedTuple):
    payload: bytes
    command: dict
    dated: float  # when the beat that it quotes was sent


class Dealer:
    def __init__(self, name, rng):
        self.name, self._rng, self._count = name, rng, 0
        self.state = self.beat = self.awaited = None

    def act(self, now):
        """Sends the same again while it could still be obeyed, as the page does."""
        if self.awaited and now - self.awaited.dated > 4.5:
            self.awaited = None
        if not self.awaited and self.state and self.beat:
            self._count += 1
            command = self._command() | {
                "id": self._count,
                "seen": self.state["seq"],
                "beat": self.beat[0],
            }
            self.awaited = Sent(json.dumps(command).encode(), command, self.beat[1])
        return self.awaited

    def _command(self):
        rng, state = self._rng, self.state
        dice, proposal, luck = (
            [rng.randint(1, 6), rng.randint(1, 6)],
            state["proposal"],
            rng.random(),
        )
        if luck < 0.06:
            return rng.choice([{"cmd": "void"}, {"cmd": "correct", "dice": dice}])
        if luck < 0.1:
            return rng.choice(
                [
                    {"cmd": "change", "game": rng.choice(["craps", "craps", "barbudi"])},
                    {"cmd": "open_session", "crew": ["crew"]},
                    {"cmd": "close_session"},
                    {"cmd": "change_dice", "dice_set": str(rng.randrange(80))},
                    {"cmd": "dice_out"},
                    {"cmd": "no_roll"},
                ]
            )
        if proposal and luck < 0.7:
            sure = proposal["status"] == "ok"
            return ({"cmd": "confirm"} if sure else {"cmd": "roll", "dice": dice}) | {
                "proposal": proposal["seq"]
            }
        if state["game"] == "barbudi" and (command := self._barbudi(state)):
            return command
        if state["game"] == "craps" and rng.random() < 0.15:
            return {
                "cmd": "bet",
                "player": rng.randint(1, 3),
                "bet": rng.choice(BETS),
                "amount": rng.choice([0, 1200, 3000]),
            }
        return {"cmd": "roll", "dice": dice}

    def _barbudi(self, state):
        rng = self._rng
        if len(state["players"]) < 2:
            return {"cmd": "seat", "players": [1, 2, 3]}
        if state["to_draw"]:
            return {"cmd": "draw", "player": state["to_draw"][0], "die": rng.randint(1, 6)}
        if state["phase"] == "choice":
            return {"cmd": "second_shot", "agreed": rng.random() < 0.5}
        if state["to_cover"]:
            return {"cmd": "cover", "player": state["to_cover"], "amount": 5000}
        if state["phase"] == "betting" and not state["stake"] and rng.random() < 0.7:
            return {"cmd": "stake", "amount": 10_000, "two_shot": rng.random() < 0.5}
        return None

"""The demo's shooter and crew. They play by themselves until a visitor takes over."""

import queue
import random
import threading
from collections.abc import Callable
from contextlib import suppress

from tablectl.rules.codec import Json
from tablectl.sim.hardware import SimulatedHardware

COCKED_CHANCE = 0.08
PUSH_CHANCE = 0.1
NOTICE_S = 2.0  # a throw that the camera has not reported by now was missed
PLAYERS = [2, 4, 7, 10, 13, 15]
BY_HAND = ("throw", "cock", "barbudi", "craps")


class Crew:
    """Unless it `answers`, it waits for a person to confirm or key each throw."""

    def __init__(
        self,
        hardware: SimulatedHardware,
        seed: int,
        pause: float,
        send: Callable[[Json], Json],
        *,
        answers: bool,
    ) -> None:
        self._hardware, self._pause, self._send, self._answers = hardware, pause, send, answers
        self._dice, self._chance = random.Random(seed), random.Random(-seed - 1)
        self._asked = queue.Queue[str](maxsize=2)
        self._stirred = threading.Event()
        self._playing, self._doing, self._stopping = True, False, False
        self._answered = 0

    def shown(self) -> Json:
        return {
            "playing": self._playing,
            "doing": self._doing,
            "plugged": self._hardware.camera_plugged,
        }

    def do(self, action: str) -> None:
        if action in ("play", "pause"):
            self._playing = action == "play"
        elif action in ("plug", "unplug"):
            self._hardware.camera_plugged = action == "plug"
        elif action in BY_HAND:
            self._playing &= action not in ("throw", "cock")
            with suppress(queue.Full):
                self._asked.put_nowait(action)
        self._stirred.set()

    def hear(self, event: Json) -> None:
        if "answers" in event:
            self._answered += 1
            self._stirred.set()

    def stop(self) -> None:
        self._stopping = True
        self._stirred.set()

    def play(self) -> None:
        with suppress(TimeoutError):  # the table has stopped under us
            self._say("seat", players=PLAYERS)
            self._say("open_session", crew=["simulated crew"], dice_set="demo 1")
            self._hardware.perform(self._hardware.film.wait(self._pause / 2 + 0.2)).wait()
            while not self._stopping:
                self._stirred.clear()
                self._doing = self._playing or not self._asked.empty()
                if not self._asked.empty():
                    self._as_asked(self._asked.get())
                elif self._playing:
                    self._ready()
                    self._throw(cocked=self._chance.random() < COCKED_CHANCE)
                else:
                    self._stirred.wait()

    def _say(self, cmd: str, **fields: object) -> Json:
        state: Json = self._send({"cmd": cmd, **fields})["state"]
        return state

    def _state(self) -> Json:
        return self._say("events", after=2**53)

    def _as_asked(self, action: str) -> None:
        if action in ("throw", "cock"):
            self._throw(cocked=action == "cock")
            return
        state = self._state()
        while state["game"] != action and not self._stopping:  # play out what is at stake
            self._settle(state)
            state = self._say("change", game=action, reason="the demo")

    def _settle(self, state: Json) -> None:
        for player, bets in state.get("bets", {}).items():
            for bet in bets:
                self._say("bet", player=int(player), bet=bet, amount=0)
        if state.get("phase") == "choice":
            self._say("second_shot", agreed=False)
        elif state.get("phase") == "betting":
            self._say("decline")
        elif state.get("point") or state.get("bets") or state.get("phase") == "throwing":
            self._say("roll", dice=[3, 4] if state["game"] == "craps" else [6, 6])
        if state["waiting"]:
            self._say("no_roll", reason="the game is changing")

    def _ready(self) -> None:
        """Barbudi's players draw, bet and choose before the dice go out."""
        state, chance = self._state(), self._chance
        while state.get("to_draw") and len(state["players"]) > 1 and self._playing:
            state = self._say("draw", player=state["to_draw"][0], die=chance.randint(1, 6))
            self._linger(0.25)
        if state.get("phase") == "choice":
            self._say("second_shot", agreed=chance.random() < 0.5)
            self._linger(1)
        elif state.get("phase") == "betting" and state["stake"] is None:
            stake, (one, other) = (
                chance.choice([5000, 10_000, 20_000]),
                chance.sample(state["players"], 2),
            )
            self._say("stake", amount=stake, two_shot=chance.random() < 0.4)
            state = self._say("cover", player=state["shooter"], amount=stake // 2)
            self._say("cover", player=state["to_cover"], amount=stake // chance.choice([2, 5]))
            self._say("side_bet", for_shooter=one, for_fader=other, amount=2000)
            self._linger(0.6)

    def _linger(self, pauses: float) -> None:
        self._stirred.clear()
        if self._asked.empty() and self._playing:
            self._stirred.wait(self._pause * pauses)

    def _throw(self, *, cocked: bool) -> None:
        hardware, film, state = self._hardware, self._hardware.film, self._state()
        faces = [self._dice.randint(1, 6) for _ in range(1 if state.get("to_draw") else 2)]
        if film.stage.dice:
            hardware.perform(film.rake())
            if self._playing and self._chance.random() < PUSH_CHANCE:  # the camera must know better
                for act in film.push(faces), film.wait(0.7), film.rake():
                    hardware.perform(act)
        answered = self._answered
        hardware.throw(faces, cocked=cocked).wait()
        self._see_it_called(faces, answered)
        self._linger(1)

    def _see_it_called(self, faces: list[int], before: int) -> None:
        """Waits until the throw is answered, and answers it if it is the crew's to do."""
        waited = 0.0
        while self._playing and self._answered == before and not self._stopping:
            state = self._state()
            proposal, due = state["proposal"], self._pause + 0.1
            sure = proposal and proposal["status"] == "ok"
            if self._answers and waited >= (due / 4 if sure else due if proposal else NOTICE_S):
                if sure and state["waiting"] == 1:
                    self._say("confirm", proposal=proposal["seq"])
                elif len(faces) == 2:
                    self._say("roll", dice=faces)
                return
            if not self._asked.empty():
                return
            self._stirred.clear()
            self._stirred.wait(0.2)
            waited += 0.2

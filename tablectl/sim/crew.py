"""The demo's shooter and crew. They play by themselves until a visitor takes over."""

import queue
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from tablectl.sim.hardware import SimulatedHardware
from tablectl.sim.players import PLAYERS_BY_GAME, SEATS
from tablectl.table.events import AnsweredThrow, Event
from tablectl.wire.codec import Json

COCKED_CHANCE = 0.08
PUSH_CHANCE = 0.1
MISSED_AFTER_S = 2.0  # A throw that the camera has not reported by now was missed.
POLL_S = 0.2
MOST_REQUESTS = 8
THROW_REQUESTS = ("throw", "cock")
PAST_EVERY_EVENT = 2**53
OPENING_CHIPS = [[100, 200], [500, 400], [2500, 200], [10_000, 100]]
CALLED_OFF = "Called off"


class Crew:
    """`play` runs on a thread of its own, and the other public methods are called from others.

    Unless it `answers_throws`, the crew waits for a person to confirm or key each throw.
    """

    def __init__(
        self,
        hardware: SimulatedHardware,
        seed: int,
        pause: float,
        send: Callable[[Json], Json],
        *,
        answers_throws: bool,
    ) -> None:
        self._hardware = hardware
        self._pause = pause
        self._send_json = send
        self._answers_throws = answers_throws
        # The faces have a generator of their own, so that a seed gives the same throws whatever
        # else is left to chance.
        self._dice = random.Random(seed)
        self._chance = random.Random(-seed - 1)
        self._players = {
            game: players(self._send, self._chance) for game, players in PLAYERS_BY_GAME.items()
        }
        self._requests = queue.Queue[str](maxsize=MOST_REQUESTS)
        self._wake = threading.Event()
        self._playing = True
        self._busy = False
        self._stopping = False
        self._throws_answered = 0

    def shown(self) -> Json:
        """What the demo's bar on the page shows."""
        return {
            "playing": self._playing,
            "doing": self._busy or not self._requests.empty(),
            "plugged": self._hardware.camera_plugged,
        }

    def do(self, action: str) -> None:
        """Takes a press on the demo's bar. A game's name asks for a change to that game."""
        if action in ("play", "pause"):
            self._playing = action == "play"
        elif action in ("plug", "unplug"):
            self._hardware.camera_plugged = action == "plug"
        elif action in THROW_REQUESTS:
            self._playing = False
            self._request(action)
        elif action in self._players:
            self._request(action)
        self._wake.set()

    def hear(self, event: Event) -> None:
        if isinstance(event, AnsweredThrow):
            self._throws_answered += 1
            self._wake.set()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()

    def play(self) -> None:
        # A command times out only when the table has stopped, and then the demo is over.
        with suppress(TimeoutError):
            self._send("seat", players=SEATS)
            self._send("open_session", crew=["simulated crew"], dice_set="demo 1")
            self._send("count", kind="opening", denominations=OPENING_CHIPS)
            self._hardware.perform(self._hardware.film.wait(self._pause / 2 + 0.2)).wait()
            while not self._stopping:
                self._wake.clear()
                self._busy = self._playing or not self._requests.empty()
                if not self._requests.empty():
                    self._carry_out(self._requests.get())
                elif self._playing:
                    self._play_a_throw()
                else:
                    self._wake.wait()

    def _request(self, action: str) -> None:
        with suppress(queue.Full):
            self._requests.put_nowait(action)

    def _send(self, cmd: str, **fields: object) -> Json:
        state: Json = self._send_json({"cmd": cmd, **fields})["state"]
        return state

    def _state(self) -> Json:
        """Every reply carries the state, and this question records nothing."""
        return self._send("events", after=PAST_EVERY_EVENT)

    def _carry_out(self, request: str) -> None:
        if request in THROW_REQUESTS:
            self._throw_for_visitor(cocked=request == "cock")
        else:
            self._change_game(request)

    def _play_a_throw(self) -> None:
        self._settle_what_waits()
        self._let_players_prepare()
        # A visitor may have taken over, or asked for another game, while the players were betting.
        if not self._playing or not self._requests.empty():
            return
        answered_before = self._throws_answered
        faces = self._throw(cocked=self._chance.random() < COCKED_CHANCE)
        self._wait_for_answer(faces, answered_before)
        self._wait(1)

    def _throw_for_visitor(self, *, cocked: bool) -> None:
        """The way is cleared first, so that this throw is the one on show, and can be answered."""
        state = self._call_off_what_waits(self._state())
        self._players[state["game"]].make_way_for_throw(state)
        self._throw(cocked=cocked)

    def _settle_what_waits(self) -> None:
        """A throw that a visitor left unanswered would stop all betting."""
        state = self._state()
        if not (self._answers_throws and state["proposal"]):
            return
        if state["proposal"]["status"] == "ok":
            state = self._send("confirm", proposal=state["proposal"]["seq"])
        self._call_off_what_waits(state)

    def _call_off_what_waits(self, state: Json) -> Json:
        for _ in range(state["waiting"]):
            if state["proposal"]:
                # With no reason, the report would say that the camera had invented the throw.
                state = self._send("no_roll", proposal=state["proposal"]["seq"], reason=CALLED_OFF)
        return state

    def _change_game(self, game: str) -> None:
        """The table refuses while anything is at stake, so that is played out first."""
        state = self._state()
        while state["game"] != game and not self._stopping:
            # No bet can be taken down while a throw waits, so that is called off first.
            state = self._call_off_what_waits(state)
            if faces := self._players[state["game"]].wind_down(state):
                self._play_out(faces)
            state = self._send("change", game=game, reason="the demo")

    def _play_out(self, faces: list[int]) -> None:
        """The dice are really thrown, or the report would say that the camera had missed them."""
        answered_before = self._throws_answered
        self._throw_faces(faces, cocked=False)
        for _ in range(round(MISSED_AFTER_S / POLL_S)):
            if self._state()["proposal"]:
                break
            time.sleep(POLL_S)
        if self._throws_answered == answered_before:
            self._answer(self._state(), faces)

    def _let_players_prepare(self) -> None:
        state = self._state()
        for pauses in self._players[state["game"]].prepare_throw(state):
            self._wait(pauses)
            if not self._playing:
                return

    def _wait(self, pauses: float) -> None:
        """Gives a visitor time to look, unless the visitor has asked for something."""
        self._wake.clear()
        if self._requests.empty() and self._playing:
            self._wake.wait(self._pause * pauses)

    def _throw(self, *, cocked: bool) -> list[int]:
        state = self._state()
        count = self._players[state["game"]].dice_to_throw(state)
        faces = [self._dice.randint(1, 6) for _ in range(count)]
        self._throw_faces(faces, cocked=cocked)
        return faces

    def _throw_faces(self, faces: list[int], *, cocked: bool) -> None:
        if self._hardware.film.stage.dice:
            self._rake(faces)
        self._hardware.throw(faces, cocked=cocked).wait()

    def _rake(self, faces: list[int]) -> None:
        film = self._hardware.film
        self._hardware.perform(film.rake())
        if self._playing and self._chance.random() < PUSH_CHANCE:
            # The stick sometimes pushes the dice back into view, to show that this is no throw.
            for act in film.push(faces), film.wait(0.7), film.rake():
                self._hardware.perform(act)

    def _wait_for_answer(self, faces: list[int], answered_before: int) -> None:
        """Waits until the throw is answered, and answers it if that is the crew's job."""
        waited = 0.0
        while self._playing and self._throws_answered == answered_before and not self._stopping:
            state = self._state()
            if self._answers_throws and waited >= self._time_to_answer(state["proposal"]):
                self._answer(state, faces)
                return
            if not self._requests.empty():
                return
            self._wake.clear()
            self._wake.wait(POLL_S)
            waited += POLL_S

    def _time_to_answer(self, proposal: Json | None) -> float:
        """An unsure throw is left on show for longer, so that a visitor can read the reason."""
        if not proposal:
            return MISSED_AFTER_S
        seconds = self._pause + 0.1
        return seconds / 4 if proposal["status"] == "ok" else seconds

    def _answer(self, state: Json, faces: list[int]) -> None:
        proposal = state["proposal"]
        if proposal and proposal["status"] == "ok" and state["waiting"] == 1:
            self._send("confirm", proposal=proposal["seq"])
        elif len(faces) > 1:
            self._send("roll", dice=faces)
        else:
            self._call_off_what_waits(state)

"""Real throws, answered by a keypad and two stations at human speed. Rolls must equal throws.

It drives the real loop and journal by a clock of its own, so a seed replays exactly.
python -m tests.simulation.people [STEPS [FIRST_SEED]] runs one table for each 20,000 steps.
"""

from tablectl.language.message import verbatim
from tablectl.table.events import AnsweredThrow, dice_of
from tablectl.table.throws.observe import Accept
from tablectl.table.throws.readings import Reading
from tests.simulation.room import Room, run_many

PEOPLE = ("keypad", "stick", "box")
# Nobody is slower than this to finish answering a throw.
SLOWEST_S = {"craps": 6, "barbudi": 3}


class BusyTable(Room):
    def __init__(self, seed, folder):
        self.game = "barbudi" if seed % 3 == 2 else "craps"
        self.has_camera = seed % 4 != 3
        self.throws = []
        self.rolls = []  # These are each roll's seq and dice.
        self._answering = 0
        super().__init__(seed, folder, self.game, list(Accept)[seed // 4 % 3])
        self._command("house", {"cmd": "seat", "players": [1, 2, 3]})
        self._later(1, self._next_throw)

    def run(self, steps):
        super().run(steps)
        assert len(self.rolls) >= len(self.throws) - 1, f"seed {self.seed}: a throw was lost"
        return self

    def committed(self, event, _key):
        if isinstance(event, AnsweredThrow) and dice_of(event):
            self.rolls.append((event.seq, sorted(dice_of(event))))
            self.tally[f"rolls {event.answer.accepted}"] += 1
            place = f"seed {self.seed}, event {event.seq}"
            assert len(self.rolls) <= len(self.throws), f"{place}: one throw made two rolls"
            assert len(self.rolls) == len(self.throws), f"{place}: a throw was lost"
            assert self.rolls[-1][1] == sorted(self.throws[-1]), f"{place}: a wrong roll"

    def _next_throw(self):
        """The dice go out once the last throw shows as a roll, and everyone has had their say."""
        state = self._screen
        if self._answering or self._awaited or not self.loop.parts.intake.inbox.empty():
            self._later(0.3, self._next_throw)
        elif len(self.rolls) < len(self.throws):
            self.tally["throws keyed again"] += 1
            self._answer_in(0.3, self.rng.choice(PEOPLE[1:]))
            self._later(1, self._next_throw)
        elif state["seq"] < self.recorded.journal.seq:
            self._later(0.3, self._next_throw)
        elif state["proposal"]:
            # The sensor spoke after the throw was keyed, and the crew waves it away.
            self._press_at_station("stick", {"cmd": "no_roll"}, state, is_new=True)
            self._later(1, self._next_throw)
        else:
            self._later(self.rng.choice([0.5, 2, 5, 9]), self._throw)

    def _throw(self):
        dice = 1 if self._screen.get("to_draw") else 2
        faces = tuple(self.rng.randint(1, 6) for _ in range(dice))
        if self.throws and len(self.throws[-1]) == dice and self.rng.random() < 0.15:
            faces = self.throws[-1]
        self._later(1.5, self._land, faces, self.now)

    def _land(self, faces, began):
        self.throws.append(faces)
        self.tally["throws"] += 1
        if self.has_camera and self.rng.random() < 0.9:
            doubt = verbatim("cocked") if self.rng.random() < 0.15 else None
            reading = Reading("camera", faces, began, self.now, doubt)
            self._later(self.rng.uniform(0.1, 0.8), self.loop.parts.intake.inbox.put, reading)
        for person in self.rng.sample(PEOPLE, self.rng.choice([1, 2, 2, 3])):
            self._answer_in(self.rng.uniform(0.3, SLOWEST_S[self.game] - 0.2), person)
        self._later(1, self._next_throw)

    def _answer_in(self, seconds, person):
        """A person decides what to press, and then does so without looking at the screen again."""
        self._answering += 1
        looked = self.rng.uniform(0, seconds)
        self._later(looked, self._decide, person, seconds - looked)

    def _decide(self, person, seconds):
        proposal = self._screen["proposal"]
        faces = self.throws[-1]
        confirms = proposal and proposal["status"] == "ok" and self.rng.random() < 0.7
        drawer = (self._screen.get("to_draw") or [1])[0]
        times = 2 if (confirms or len(faces) == 1) and self.rng.random() < 0.2 else 1
        if person == "keypad":
            keys = ["confirm"] if confirms else list(map(str, faces))
            if len(faces) == 1 and not self._screen.get("to_draw"):
                keys = []  # The draw is plainly over, and one digit would begin a roll.
            self._type(keys, times, seconds)
        elif confirms:
            self._tap(person, {"cmd": "confirm", "proposal": proposal["seq"]}, times, seconds)
        elif len(faces) == 1:
            self._tap(person, {"cmd": "draw", "player": drawer, "die": faces[0]}, times, seconds)
        else:
            self._tap(person, {"cmd": "roll", "dice": list(faces)}, times, seconds)
        self._later(seconds + 0.25, self._finish_answer)

    def _finish_answer(self):
        self._answering -= 1

    def _type(self, keys, times, seconds):
        for key, share in zip(keys, [self.rng.random(), 1][-len(keys) :], strict=False):
            for tap in range(times):
                self._later(seconds * share + 0.15 * tap, self._press_key, key)

    def _tap(self, station, command, times, seconds):
        for tap in range(times):
            self._later(seconds + 0.15 * tap, lambda: self._press_at_station(station, command))

    def _press_at_station(self, station, command, state=None, *, is_new=False):
        """As the page does, it names what is on the screen now, and dates the press."""
        state = state or self._screen
        command = command | {"seen": state["seq"]}
        if command["cmd"] in ("roll", "no_roll") and state["proposal"]:
            command["proposal"] = state["proposal"]["seq"]
        if command["cmd"] == "draw" and state["to_draw"]:
            command["player"] = state["to_draw"][0]
        if is_new:
            command.setdefault("follows", state["seq"])
        self._press(station, command)

    def told_it_was_answered(self, station, command, earlier):
        """The person knows whether the roll that they are shown is this throw or the one before."""
        is_this_throw = len(self.rolls) == len(self.throws) and earlier["seq"] >= self.rolls[-1][0]
        self.tally["second answers" if is_this_throw else "asked if it is new"] += 1
        if not is_this_throw and command["cmd"] != "confirm":
            self._answering += 1
            again = command | {"follows": earlier["seq"]}
            again.pop("proposal", None)
            pause = self.rng.uniform(0.3, 1.5)
            self._later(pause, lambda: self._press_at_station(station, again, is_new=True))
            self._later(pause, self._finish_answer)


if __name__ == "__main__":
    run_many(BusyTable)

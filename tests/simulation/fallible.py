"""A Barbudi table whose sensor errs, and whose crew is slow. Each player must get what he won.

One throw in twenty is missed, one is short and one is misread, and as many are imagined. The
players do not wait for a blank to be put right. The crew answers up to ten seconds late, twice, and
from stale screens, but says only what really happened.
python -m tests.simulation.fallible [STEPS [FIRST_SEED]] runs one table for each 20,000 steps.
"""

from collections import Counter

from tablectl.devices.inputs.console import Queried
from tablectl.language.message import verbatim
from tablectl.records.checking.audit import audit
from tablectl.records.history.span import whole
from tablectl.rules.results import RollResult
from tablectl.table.events import Amended, Played, Proposed, Rolled, TakingBack, result_of
from tablectl.table.money import entries
from tablectl.table.throws.observe import Accept
from tablectl.table.throws.readings import Reading
from tests.simulation.real_barbudi import SEATS, RealBarbudi, Throw
from tests.simulation.room import Room, run_many
from tests.simulation.wires import Crash

FAULT = 0.05
SLOWEST_S = 10
# No round takes this long unless the crew has no way to say what happened.
STUCK_S = 600


class FallibleTable(Room):
    def __init__(self, seed, folder):
        self.real = RealBarbudi()
        self._purses = Counter()
        # These are what each reading really was, by its number and then by its event's seq.
        self._readings = []
        self._throw_at = {}
        self._latest = None
        # These are the seqs of the events that decided a round or a half.
        self._decided_at = []
        # The players have said these, and the crew has yet to key them.
        self._to_key = []
        # Now and then the crew settles a round without reading who threw, and amends it later.
        self._is_careless = False
        self._to_amend = None
        self._round_began = 0
        self._keypad_is_free_at = 0
        super().__init__(seed, folder, "barbudi", Accept.CONFIRM)
        self._command("house", {"id": 1, "cmd": "seat", "players": SEATS})
        self._command("house", {"cmd": "mend_draw", "players": SEATS[:2], "dice": [6, 1]})
        self._later(1, self._next_round)
        for station in "stick", "box":
            self._later(1, self._look, station)
        self._later(1, self._look_at_lamps)

    def committed(self, event, _key):
        for entry in entries(event):
            self._purses[entry.player] += entry.net
        if isinstance(event, Proposed | Rolled):
            marks = (event.sighting if isinstance(event, Proposed) else event.answer).resume_points
            if marks:
                self._throw_at[event.seq] = self._readings[int(marks["camera"])]
        result = result_of(event)
        if isinstance(result, RollResult) and (result.ends_round or result.awaits_choice):
            self._note_decision(event.seq, result)
        elif isinstance(event, Played):
            self._note_keyed(event)
        elif isinstance(event, Amended):
            self.tally["rounds amended after later ones"] += 1
            self._to_amend = None
        if isinstance(event, TakingBack) and event.taken_back.was_open:
            self.tally[f"open blanks answered by {event.type}"] += 1

    def _note_decision(self, seq, roll):
        self._decided_at.append(seq)
        self._check(len(self._decided_at) == self.real.decisions, "a round was settled twice")
        self._check(sorted(roll.dice) == sorted(self._latest.dice), "a wrong roll")
        if roll.thrown_by != self._latest.thrower:
            self._check(self._is_careless, "the wrong player won")
            amend = {"roll": seq, "dice": self._latest.dice, "thrower": self._latest.thrower}
            self._to_amend = self.real.decisions + self.rng.randint(1, 2), amend
            # The players take their roles from the display.
            self.real.start_round(roll.game.shooter)

    def _note_keyed(self, event):
        kind = event.result.type
        if kind == "turn":
            self.tally["throwers changed"] += 1
        elif kind not in ("seat", "mend_draw"):
            self._check(self._to_key and self._to_key[0]["cmd"] == kind, f"a second {kind}")
            self._to_key.pop(0)
            self.tally["late bets"] += event.late

    def _check(self, holds, fault):
        """The loop would take an `AssertionError` for one bad command, and play on."""
        if not holds:
            raise Crash(f"seed {self.seed}, at {self.now:.1f} s: {fault}")

    def check_the_record(self):
        journal = self.recorded.journal
        self._check(not any(found for _, found in audit(journal, whole(journal))), "audit")

    # The players and the sensor.

    def _wait_for_the_crew(self, then):
        self._check(self.now - self._round_began < STUCK_S, "the table is stuck")
        is_behind = self._to_key or len(self._decided_at) < self.real.decisions
        if is_behind or self._amendment_due() or self._screen["seq"] < self.recorded.journal.seq:
            self._later(0.5, self._wait_for_the_crew, then)
        else:
            self._later(self.rng.uniform(0.5, 3), then)

    def _amendment_due(self):
        if self._to_amend is None or self._to_key or self.real.wagers:
            return None
        after, amend = self._to_amend
        return amend if len(self._decided_at) == self.real.decisions >= after else None

    def _next_round(self):
        rng = self.rng
        real = self.real
        if self._to_amend is None:
            self._check(self._purses == real.purses, "a player has not got what he won")
        roles = self._screen["shooter"], self._screen["fader"]
        self._check(roles == (real.shooter, real.fader), "the roles are wrong")
        self.tally["rounds"] += 1
        self._round_began = self.now
        real.two_shot = rng.random() < 0.25
        self._is_careless = not (real.two_shot or self._to_amend) and rng.random() < 0.2
        self._to_key.append({"cmd": "stake", "amount": 10_000, "two_shot": real.two_shot})
        for player in real.shooter, rng.choice(sorted(set(SEATS) - {real.fader})):
            cents = rng.randint(1, 5000)
            real.wagers.append((player, real.fader, cents))
            self._to_key.append({"cmd": "cover", "player": player, "amount": cents})
        one, other = rng.sample(SEATS, 2)
        real.wagers.append((one, other, 2000))
        self._to_key.append(
            {"cmd": "side_bet", "for_shooter": one, "for_fader": other, "amount": 2000}
        )
        if rng.random() < 0.2:
            self._later(rng.uniform(3, 10), self._throw)
        else:
            self._wait_for_the_crew(self._throw)

    def _dice(self):
        return [self.rng.randint(1, 6), self.rng.randint(1, 6)]

    def _happens(self, fault):
        happens = self.rng.random() < FAULT
        self.tally[fault] += happens
        return happens

    def _throw(self):
        self.tally["throws"] += 1
        dice = self._dice()
        throw = Throw(dice) if self._happens("short throws") else self.real.throw(dice)
        self._latest = throw
        read = list(dice)
        if self._happens("misread throws"):
            read[0] = self.rng.choice([face for face in range(1, 7) if face != dice[0]])
        if not self._happens("missed throws"):
            doubt = verbatim("cocked") if self._happens("unsure readings") else None
            self._read(throw, read, doubt)
        if self._happens("false throws"):
            imagined = self._dice()
            self._later(self.rng.uniform(1, 12), self._read, Throw(imagined), imagined, None)
        if throw.decision is None:
            self._later(self.rng.uniform(2, 8), self._throw)
            return
        if self.rng.random() < 0.5:
            self._key_without_looking(throw)
        self._wait_for_the_crew(self._choose if self.real.first_half else self._next_round)

    def _read(self, throw, dice, doubt):
        marks = {"camera": str(len(self._readings))}
        self._readings.append(throw)
        reading = Reading("camera", tuple(dice), self.now - 1, self.now, doubt, resume_points=marks)
        self._later(self.rng.uniform(0.1, 0.8), self.loop.parts.intake.inbox.put, reading)

    def _choose(self):
        agreed = self.rng.random() < 0.5
        self.real.choose(agreed)
        self._to_key.append({"cmd": "second_shot", "agreed": agreed})
        self._wait_for_the_crew(self._throw if agreed else self._next_round)

    # The crew.

    def _is_unsettled(self, throw, screen):
        """Whether it decided something, and this screen does not show that yet."""
        shown = sum(seq <= screen["seq"] for seq in self._decided_at)
        return bool(throw and throw.decision) and throw.decision > shown

    def _what_to_say(self, screen):
        """The press that is true of what really happened, and of what this screen shows."""
        if screen["seq"] < self.recorded.journal.seq:
            return None
        waiting = screen["proposal"]
        blank = screen.get("open_blank")
        seq = waiting["seq"] if waiting else blank
        seen = self._throw_at.get(seq)
        is_settled = seen and seen.decision and not self._is_unsettled(seen, screen)
        if seen and (seen.thrower is None or is_settled):
            return {"cmd": "no_roll", "proposal": seq}
        if self._to_key and not (waiting and self._to_key[0]["cmd"] == "second_shot"):
            is_late = bool(waiting) or screen["phase"] == "throwing"
            return self._to_key[0] | {"late": is_late}
        if waiting:
            is_right = sorted(waiting.get("dice", ())) == sorted(seen.dice)
            answer = {"cmd": "confirm"} if is_right else {"cmd": "roll", "dice": seen.dice}
            return answer | {"proposal": seq} | self._who_threw(seen, screen["thrower"])
        if self._is_unsettled(self._latest, screen):
            threw = screen["last"]["thrown_by"] if seen is self._latest else screen["thrower"]
            return {"cmd": "roll", "dice": self._latest.dice} | self._who_threw(self._latest, threw)
        amend = self._amendment_due()
        return amend and {"cmd": "amend"} | amend

    def _who_threw(self, throw, shown):
        """Only the press that settles a round says who threw, so only then is it put right."""
        is_wrong = throw.decision and throw.thrower != shown and not self._is_careless
        return {"thrower": throw.thrower} if is_wrong else {}

    def _look(self, station):
        command = self._what_to_say(self._screen)
        wait = self.rng.uniform(0.3, 1.5)
        if command:
            if self.rng.random() < 0.3:
                wait = self.rng.uniform(1.5, SLOWEST_S)
            self._later(wait, self._tap, station, command | {"seen": self._screen["seq"]})
        self._later(wait + self.rng.uniform(0.3, 3), self._look, station)

    def _tap(self, station, command):
        self._press(station, command)
        if self.rng.random() < 0.2:
            self.tally["double taps"] += 1
            self._later(0.15, self._press, station, command)

    def told_it_was_answered(self, station, command, earlier):
        self.tally["questions"] += 1
        if station != "base" and command["cmd"] == "roll":
            self._later(self.rng.uniform(0.5, 3), self._say_which_throw, station, earlier)

    def _say_which_throw(self, station, earlier):
        command = self._what_to_say(self._screen)
        if not command or command["cmd"] != "roll":
            return
        if self._throw_at.get(self._screen.get("open_blank")) is self._latest:
            command |= {"cmd": "correct", "roll": self._screen["open_blank"]}
        elif earlier["seq"] != self._screen.get("open_blank", earlier["seq"]):
            return
        self._tap(station, command | {"seen": self._screen["seq"], "follows": earlier["seq"]})

    def _key_without_looking(self, throw):
        """Someone keys the throw that ended a round, and does not notice that it is settled."""
        wait = self.rng.uniform(1, SLOWEST_S - 0.5)
        by_keypad = self._keypad_is_free_at <= self.now and self.rng.random() < 0.5
        if by_keypad:
            self._keypad_is_free_at = self.now + wait + 1
        self._later(wait, self._key_again, throw, by_keypad)

    def _key_again(self, throw, by_keypad):
        screen = self._screen
        if self._is_unsettled(throw, screen):
            return
        self.tally["throws keyed a second time"] += 1
        if by_keypad:
            self._type(*map(str, throw.dice))
        else:
            named = {"proposal": screen["proposal"]["seq"]} if screen["proposal"] else {}
            self._tap("base", {"cmd": "roll", "dice": throw.dice, "seen": screen["seq"]} | named)

    def _look_at_lamps(self):
        """A key names nothing, so this person reads the lamps just before pressing it."""
        self._later(self.rng.uniform(1, SLOWEST_S), self._look_at_lamps)
        command = self._what_to_say(self._screen)
        if not command or self.now < self._keypad_is_free_at:
            return
        blank = self._screen.get("open_blank")
        is_for_blank = self._throw_at.get(blank) is self._latest
        mode = self.loop.parts.console._mode_of("keypad", self.now)
        is_asked = isinstance(mode, Queried) and list(mode.earlier.keyed) == command.get("dice")
        if "thrower" in command:
            # This would confirm a misread, and cannot say who threw an open blank.
            takes_a_screen = is_for_blank or (command["cmd"] == "roll" and "proposal" in command)
            keys = [] if takes_a_screen else ["9", "confirm"]
        elif command["cmd"] != "roll":
            keys = [command["cmd"]] if command["cmd"] in ("confirm", "no_roll") else []
        elif is_asked and mode.earlier.seq == (blank or mode.earlier.seq):
            keys = ["void" if is_for_blank else "go_on"]
        else:
            keys = map(str, command["dice"])
        self._type(*keys)

    def _type(self, *keys):
        self._keypad_is_free_at = max(self._keypad_is_free_at, self.now + 1)
        for count, key in enumerate(keys):
            self.tally["keys of the keypad"] += 1
            self._later(0.2 + 0.3 * count, self._press_key, key)


if __name__ == "__main__":
    run_many(FallibleTable)

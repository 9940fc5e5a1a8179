"""Several sensors' readings of a throw: by example, and over seeded nights with 1 to 4 sensors."""

import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.table.throws.agreement import PATIENCE_S, Agreement
from tablectl.table.throws.readings import Reading

COCKED = Message("doubts.cocked")
SOURCES = ["camera", "serial", "radar", "tray"]


def reading(source, faces=(3, 4), at=0, doubt=None, **more):
    return Reading(source, faces, at, at + 1, doubt, saw_throw=source == "camera", **more)


def outcome(count, *readings):
    """What comes of readings that arrive together, once the table has waited for the rest."""
    agreement = Agreement(SOURCES[:count])
    at_once = [throw for one in readings for throw in agreement.add(one, 1)]
    return at_once + agreement.tick(math.inf)


def differ(*readings):
    return Message("doubts.sources_differ", readings=tuple(one.said() for one in readings))


def silent(sources, *readings):
    said = tuple(one.said() for one in readings)
    return Message("doubts.sources_silent", readings=said, silent=sources)


def test_one_sensor_passes_straight_through():
    only = reading("camera")
    assert Agreement(["camera"]).add(only, 1) == [only]


def test_two_that_agree_are_sure_and_keep_what_each_brought():
    camera = reading("camera", picture=b"jpeg", encode_film=bytes)
    serial = reading("serial", (4, 3), at=0.5, resume_points={"serial": "b0:4"})
    joined = replace(camera, source="camera+serial", rested=1.5, resume_points={"serial": "b0:4"})
    assert outcome(2, camera, serial) == [joined]


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("dissent", [{"faces": (3, 5)}, {"doubt": COCKED}])
def test_the_last_sensor_is_waited_for_and_a_majority_is_not_enough(count, dissent):
    agreement = Agreement(SOURCES[:count])
    others = [reading(source) for source in SOURCES[: count - 1]]
    last = reading(SOURCES[count - 1], **dissent)
    assert not any(agreement.add(one, 1) for one in others)
    (throw,) = agreement.add(last, 1)
    assert (throw.faces, throw.doubt) == ((), differ(*others, last))


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_silent_sensor_is_named_and_its_late_agreement_asks_nothing_more(count):
    agreement = Agreement(SOURCES[:count])
    *prompt, late = (reading(source) for source in SOURCES[:count])
    for one in prompt:
        agreement.add(one, 1)
    assert agreement.tick(0.9 + PATIENCE_S) == []
    (throw,) = agreement.tick(1 + PATIENCE_S)
    assert (throw.faces, throw.doubt) == ((3, 4), silent((late.source,), *prompt))
    assert agreement.add(late, 4) + agreement.tick(99) == []


def test_late_sensors_that_saw_other_faces_are_put_to_the_crew_together():
    agreement = Agreement(SOURCES[:3])
    agreement.add(reading("camera"), 1)
    agreement.tick(4)
    late = [reading("serial", (1, 1)), reading("radar", (1, 1))]
    assert not any(agreement.add(one, 5) for one in late)
    assert [throw.doubt for throw in agreement.tick(99)] == [silent(("camera",), *late)]


def test_readings_of_different_throws_never_agree():
    throws = outcome(2, reading("camera", at=0), reading("serial", at=2))
    assert [throw.doubt.code for throw in throws] == ["doubts.sources_silent"] * 2


def test_a_long_reading_does_not_make_one_throw_of_two():
    long = replace(reading("camera"), rested=9)
    throws = outcome(3, long, reading("serial", at=0), reading("radar", at=5))
    assert [(throw.source, bool(throw.doubt)) for throw in throws] == [
        ("camera+serial", True),
        ("radar", True),
    ]


def test_a_sensor_that_repeats_itself_does_not_speak_for_another():
    throws = outcome(3, reading("camera"), reading("serial"), reading("serial"))
    assert [bool(throw.doubt) for throw in throws] == [True, True]


def test_the_words_that_the_crew_reads():
    camera = reading("camera", (3, 5))
    serial = reading("serial", doubt=COCKED)
    both = "camera reads 3-5; serial is unsure (a die looks cocked)"
    assert say(outcome(2, camera)[0].doubt) == "camera reads 3-5, but serial reported no throw"
    assert say(outcome(2, camera, serial)[0].doubt) == both
    assert (
        say(outcome(4, camera, serial)[0].doubt) == f"{both}, but radar and tray reported no throw"
    )


THROW_EVERY_S = 20


class Night:
    """300 throws, each read by sensors that may miss it, misread it, be late or say it twice."""

    def __init__(self, count, seed, *, late=0.0, repeated=0.0, misread=0.1):
        self.sources = SOURCES[:count]
        self._rng = random.Random(seed)
        self._chances = {"late": late, "repeated": repeated, "misread": misread}
        self.heard = [self._throw(number * THROW_EVERY_S) for number in range(300)]
        self.told = self._play()

    def _happens(self, what):
        return self._rng.random() < self._chances[what]

    def _throw(self, at):
        """Gives each reading of one throw, with when it arrives."""
        rng = self._rng
        faces = rng.choice([(3, 4), (3, 4), (1, 6)])  # The same faces often come twice running.
        heard = []
        for source in self.sources:
            if rng.random() < 0.15:
                continue
            read = tuple(rng.sample(faces, 2))
            if self._happens("misread"):
                read = (2, rng.randint(1, 2))
            doubt = COCKED if rng.random() < 0.1 else None
            one = reading(source, read, at + rng.random() / 2, doubt, resume_points={source: at})
            delay = rng.uniform(3, 12) if self._happens("late") else rng.random()
            heard.append((at + 2 + delay, one))
            if self._happens("repeated"):
                heard.append((at + 2 + delay + rng.uniform(0, 4), one))
        return sorted(heard, key=lambda arrival: arrival[0])

    def _play(self):
        """Gives what the table was told of each throw."""
        agreement = Agreement(self.sources)
        told = [[] for _ in self.heard]
        throws = []
        for now, one in (arrival for heard in self.heard for arrival in heard):
            throws += agreement.tick(now) + agreement.add(one, now)
        for throw in throws + agreement.tick(math.inf):
            told[int(throw.began // THROW_EVERY_S)].append(throw)
        return told

    def __iter__(self):
        for heard, told in zip(self.heard, self.told, strict=True):
            yield [one for _, one in heard], told


def unanimous(readings, sources):
    everyone = {one.source for one in readings} == set(sources)
    return everyone and all(not one.doubt and one.agrees(readings[0].faces) for one in readings)


each_count = pytest.mark.parametrize("count", [1, 2, 3, 4])
each_seed = pytest.mark.parametrize("seed", range(3))


@each_count
@each_seed
def test_prompt_readings_make_one_throw_that_is_sure_just_when_all_agree(count, seed):
    night = Night(count, seed)
    kinds = Counter()
    for readings, told in night:
        assert len(told) == (1 if readings else 0)
        for throw in told:
            missing = tuple(sorted(set(night.sources) - {one.source for one in readings}))
            if unanimous(readings, night.sources):
                assert throw.doubt is None
                assert throw.agrees(readings[0].faces)
            elif missing:
                assert throw.doubt == silent(missing, *readings)
            else:
                assert throw.doubt == (differ(*readings) if count > 1 else COCKED)
            assert throw.resume_points.keys() == {one.source for one in readings}
            kinds[throw.doubt is None] += 1
    assert min(kinds[True], kinds[False]) > 10


@each_count
@each_seed
def test_late_readings_of_the_same_faces_never_double_a_throw(count, seed):
    for readings, told in Night(count, seed, late=0.3, misread=0):
        assert len(told) == (1 if readings else 0)


@each_count
@each_seed
def test_whatever_arrives_nothing_is_lost_and_only_agreement_is_sure(count, seed):
    night = Night(count, seed, late=0.2, repeated=0.2)
    for readings, told in night:
        assert bool(told) == bool(readings)
        assert len(told) <= len(readings)
        sure = [throw for throw in told if not throw.doubt]
        # A throw is sure twice only if every sensor said it twice, as they would of two throws.
        times_said = Counter(one.source for one in readings)
        assert len(sure) <= min(times_said[source] for source in night.sources)
        for throw in sure:
            assert unanimous(readings, night.sources)
            assert throw.agrees(readings[0].faces)
        # Any faces that a sensor read reach the crew, however late they came.
        if not any(one.doubt for one in readings):
            shown = [faces for throw in told for faces in faces_shown(throw)]
            assert all(sorted(one.faces) in shown for one in readings)


def faces_shown(throw):
    said = dict(throw.doubt.values)["readings"] if throw.doubt else [throw.said()]
    return [sorted(dict(message.values)["faces"]) for message in said]

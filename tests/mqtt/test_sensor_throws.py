"""What becomes of each message from someone's own sensor, by a clock that the test sets."""

import json

import pytest

from tablectl.devices.own_sensors.throws import SensorThrows
from tablectl.language.catalogue import say
from tablectl.rules.refusal import Refusal
from tablectl.table.throws.agreement import Agreement
from tablectl.table.throws.readings import Reading
from tablectl.wire.sensor_messages import SentReading, checked
from tests.support.schemas import validator


@pytest.fixture
def throws():
    return SensorThrows("tray", "", now=100)


def sent(throw_id=1, dice=(3, 4), **fields):
    return SentReading(id=throw_id, dice=list(dice), **fields)


def test_a_throw_is_taken_once_even_across_a_restart(throws):
    readings = [throws.take(sent(n, beat=throws.beat(110 + n)), 110 + n) for n in range(0, 16, 2)]
    assert [reading.doubt for reading in readings] == [None] * 8
    assert throws.take(sent(0, beat=throws.beat(130)), 130) is None
    restarted = SensorThrows("tray", readings[-1].resume_points["tray"], now=140)
    assert [restarted.take(sent(n), 141) for n in range(6, 16, 2)] == [None] * 5
    assert restarted.take(sent(16), 141).faces == (3, 4)


def test_the_receipt_waits_for_the_journal(throws):
    reading = throws.take(sent(), 110)
    assert not throws.may_forget(sent(), "", 111)
    assert throws.may_forget(sent(), reading.resume_points["tray"], 111)
    assert throws.may_forget(sent(), "", 121)


def test_an_id_that_is_used_again_or_a_throw_on_anothers_heels_goes_to_the_crew(throws):
    throws.take(sent(), 110)
    assert throws.take(sent(dice=(1, 1)), 120).doubt.code == "own_sensor.id_used_before"
    assert throws.take(sent(2), 120.5).doubt.code == "doubts.may_be_same_throw"


@pytest.mark.parametrize("quoted", ["old", "earlier run's", "future", "none heard"])
def test_a_late_throw_is_doubted_and_never_taken_for_the_one_on_the_table(throws, quoted):
    beats = {"old": throws.beat(101), "future": throws.beat(999), "none heard": 0}
    beat = beats.get(quoted, SensorThrows("tray", "", now=100).beat(109))
    reading = throws.take(sent(beat=beat), 110)
    assert (reading.late, reading.doubt.code) == (True, "doubts.arrived_late")
    assert not reading.overlaps(Reading("camera", (3, 4), began=108, rested=109.8))


@pytest.mark.parametrize(("dice", "sure"), [((4, 3), True), ((3, 5), False)])
def test_beside_a_camera_only_agreement_is_sure(throws, dice, sure):
    agreement = Agreement(["camera", "tray"])
    assert agreement.add(Reading("camera", (3, 4), began=108, rested=109.3), 109.6) == []
    (joined,) = agreement.add(throws.take(sent(dice=dice, beat=throws.beat(109.6)), 110), 110)
    assert (joined.source, joined.doubt is None) == ("camera+tray", sure)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"dice": [3, 7]}, "'dice': Input should be less than or equal to 6"),
        ({"dice": [3, True]}, "'dice'"),
        ({"dice": "3 4"}, "'dice'"),
        ({"id": None}, "'id'"),
        ({"unsur": "cocked"}, "'unsur'"),
        ({"unsure": ""}, "'unsure'"),
        ({"thrown": "yes"}, "'thrown'"),
        ({"took_s": -1}, "'took_s'"),
        ({"id": "x" * 3000}, "limit of 2000 bytes"),
    ],
)
def test_a_bad_reading_is_named_and_the_schema_refuses_it_too(fields, words):
    message = {"id": 1, "dice": [3, 4]} | fields
    with pytest.raises(Refusal) as refusal:
        checked(SentReading, json.dumps(message).encode())
    assert words in say(refusal.value.message)
    assert not validator("reading").is_valid(message)


@pytest.mark.parametrize(
    "payload",
    [
        b"\xff",
        b"[]",
        b"[" * 1999,
        b'{"id":1,"dice":[3,4],"dice":[6,6]}',
        b'{"id":1,"dice":[3,4],"took_s":NaN}',
        rb'{"id":1,"dice":[3,4],"unsure":"\ud83c"}',
        rb'{"id":"\ud83c","dice":[3,4]}',
        rb'{"id":1,"dice":[3,4],"\ud83c":1}',
    ],
    ids=range(8),
)
def test_odd_bytes_are_refused_in_words_that_can_be_published(payload):
    with pytest.raises(Refusal) as refusal:
        checked(SentReading, payload)
    assert say(refusal.value.message).encode()

"""A roll that is keyed with no reading still leaves a frame to learn from."""

import threading
from contextlib import closing
from functools import partial

import numpy as np

from tablectl.controller.throw_recorder import ThrowRecorder
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.last_sight import LastSight
from tablectl.devices.cameras.sensors import SingleCamera, film_of_missed_throw
from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence.films import Films
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.journal.evidence.retention import KeepingTimes
from tablectl.records.scoring.vouched_throws import examples_for
from tablectl.table.events import EvidenceKind
from tablectl.table.throws.agreement import Agreement
from tablectl.table.throws.observe import Policy
from tablectl.table.throws.same_throw import AnsweredThrows
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.wire.events import decode_event
from tests.support.programs import eventually
from tests.support.tables import Desk


def test_the_view_just_after_a_flight_is_preferred_once_and_for_a_while():
    sight = LastSight()
    for now, frame in enumerate(["flying", "at rest", "raked"]):
        sight.note(now, frame, flying=frame == "flying", reported=False)
    assert [sight.take(2), sight.take(2), sight.take(4)] == ["at rest", "raked", None]
    for now, frame in (10, "flying"), (11, "at rest"), (20, "much later"):
        sight.note(now, frame, flying=frame == "flying", reported=False)
    assert sight.take(20) == "much later"


def test_only_a_keyed_roll_with_no_reading_gets_a_frame_of_its_own(tmp_path, stack):
    picture = np.full((240, 320, 3), 99, np.uint8)
    finished = threading.Event()

    def frames():
        while not finished.wait(0.01):
            yield 0.0, PlainFrame(picture)

    camera = SingleCamera(Camera(frames))
    camera.start(print)
    stack.callback(camera.stop)
    stack.callback(finished.set)
    eventually(lambda: film_of_missed_throw([camera]))
    desk = Desk(journal=stack.enter_context(open_journal(tmp_path)))
    budget = {EvidenceKind.FILM: 10**6}
    with closing(EvidenceKeeper(tmp_path, KeepingTimes(7, 7), budget, print)) as keeper:
        throws = ThrowRecorder(
            desk.recorded,
            Policy(),
            Agreement(["camera"]),
            AnsweredThrows(0),
            started_at=0,
            evidence=keeper,
            film_of_missed_throw=partial(film_of_missed_throw, [camera]),
        )
        missed = desk.roll(52)
        desk.see(1, 1)
        for event in missed, desk.roll(11), desk.do("no_roll"):
            throws.notice(decode_event(event), 0, 0)
    assert Films(tmp_path).seqs() == [missed["seq"]]
    (example,) = examples_for(1, desk.journal, Films(tmp_path), 10)
    assert (example.faces, example.frame.size) == ((2, 5), (320, 240))

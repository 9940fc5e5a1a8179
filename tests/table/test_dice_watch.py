import numpy as np
import pytest

from tablectl.table.showing.dice_watch import dice_watch
from tests.benchmarks.dice_watch import evidence, first_alarms
from tests.support.tables import Desk


@pytest.mark.parametrize("counts", [[0] * 6, [3, 1, 4, 1, 5, 9], [510, 490, 560, 500, 470, 505]])
def test_fair_dice_leave_the_evidence_level_on_average(counts):
    """This is what makes the test valid however often it is looked at."""
    after = np.array(counts) + np.eye(6, dtype=int)
    assert evidence(after).mean() == pytest.approx(evidence(np.array(counts)))
    assert dice_watch(counts).evidence == pytest.approx(evidence(np.array(counts)), abs=0.006)


def test_false_alarms_are_rare_and_a_loaded_face_is_found():
    rng = np.random.default_rng(1)
    assert np.isfinite(first_alarms(rng, 1 / 6, sets=400, rolls=1000)).mean() <= 0.01
    assert np.isfinite(first_alarms(rng, 0.25, sets=50, rolls=1000)).all()


def test_each_set_has_its_own_tally_and_a_void_comes_off_the_right_one():
    desk = Desk()
    desk.do("change_dice", dice_set="a")
    desk.roll(12, *[66] * 12)
    assert desk.state["dice_watch"]["alarm"] == "6 showed on 92% of 26 dice, not 17%"
    desk.do("change_dice", dice_set="b")
    desk.do("correct", dice=[3, 4])
    assert desk.state["dice_watch"] == {"faces": [0] * 6, "evidence": 1, "alarm": None}
    desk.do("change_dice", dice_set="A")
    assert desk.state["dice_watch"]["faces"] == [1, 1, 1, 1, 0, 22]

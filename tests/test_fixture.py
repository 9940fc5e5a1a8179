"""`simulated_table`, beyond the examples in the manual."""

import numpy as np
import pytest

from tablectl.config.settings import SettingsError
from tablectl.testing import simulated_table  # noqa: F401 - Importing it is what provides it.


@pytest.fixture
def table(request):
    return request.getfixturevalue("simulated_table")


def test_a_camera_reads_given_frames_and_then_throws_and_can_be_unplugged(table):
    (proposal,) = table.give_frames(table.film(2, 5))
    assert (proposal["source"], sorted(proposal["dice"])) == ("camera", [2, 5])
    with pytest.raises(ValueError, match="as OpenCV does"):
        table.give_frames([np.zeros((720, 1280))])
    assert sorted(table.throw(1, 6)["dice"]) == [1, 6]
    table.unplug("camera")
    with pytest.raises(ValueError, match="no simulated sensor"):
        table.throw(1, 1)


def test_a_config_is_kept_and_a_mistake_is_named_at_once(table):
    table.restart('rules = "crapless"', sensors=[])
    table.send("roll", dice=[1, 1])
    with pytest.raises(SettingsError, match="acept: is not known"):
        table.restart("acept = 1")
    with pytest.raises(ValueError, match="its own broker"):
        table.restart("[broker]\nport = 1")
    table.restart()
    pucks = [lamp for lamp in table.pins if lamp.startswith("puck")]
    assert [lamp for lamp in pucks if table.pin(lamp)] == ["puck_on", "puck_2"]
    assert table.pin(table.pins["puck_2"])
    assert table.press("confirm") == []
    assert [event["type"] for event in table.press("dice_out")] == ["dice_out"]
    for wrong in table.press, table.pin, table.unplug:
        with pytest.raises(ValueError, match="'feild'"):
            wrong("feild")

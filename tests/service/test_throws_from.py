"""Which side the throw detector is told that throws come from."""

from pathlib import Path

import numpy as np
import pytest

from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.vision.detector import ThrowDetector
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually
from tests.support.tables import cli
from tests.support.video import record

FROM_THE_TOP = Path(__file__).parents[1] / "stored/profile_2.json"


@pytest.fixture
def sides(monkeypatch, tmp_path):
    """Each side that the real detector is given, while it watches `bare.avi`."""
    record(tmp_path / "bare.avi", [np.full((90, 160, 3), 90, np.uint8)] * 1800)
    given, watch = [], ThrowDetector.watch

    def noting(self, at, frame, wanted, side=None):
        given.append(side)
        return watch(self, at, frame, wanted, side)

    monkeypatch.setattr(ThrowDetector, "watch", noting)
    return given


@pytest.mark.parametrize(
    ("flags", "side"),
    [
        ([], None),
        (["--from", "Left"], "left"),
        (["--profile", FROM_THE_TOP], "top"),
        (["--profile", FROM_THE_TOP, "--from", "right"], "right"),
        (["--profile", FROM_THE_TOP, "--from", "anywhere"], None),
    ],
)
def test_reads_flag_overrides_the_profile(sides, tmp_path, flags, side):
    assert cli("read", *flags, tmp_path / "bare.avi").exit_code == 0
    assert set(sides) == {side}


@pytest.mark.parametrize(
    ("setting", "side"),
    [("", "top"), ('throws_from = "Bottom"', "bottom"), ('throws_from = "anywhere"', None)],
)
def test_the_config_overrides_the_profile(sides, tmp_path, stack, setting, side):
    broker = stack.enter_context(embedded_broker(0))
    camera = f'[camera]\nvideo = "bare.avi"\nprofile = "{FROM_THE_TOP}"\n{setting}'
    with running(write_config(tmp_path, broker, sections=camera)):
        assert set(eventually(lambda: sides)) == {side}


def test_each_camera_has_its_own_side_until_the_game_is_barbudi(sides, tmp_path, stack):
    broker = stack.enter_context(embedded_broker(0))
    client = Client(stack, broker)
    (tmp_path / "other.avi").symlink_to("bare.avi")
    cameras = (
        '[camera]\nvideo = "bare.avi"\nthrows_from = "left"\n'
        '[second_camera]\nvideo = "other.avi"\nthrows_from = "right"'
    )
    with running(write_config(tmp_path, broker, sections=cameras)):
        eventually(lambda: set(sides) == {"left", "right"})
        assert client.send("change", game="barbudi")["ok"]
        assert eventually(lambda: sides[-20:] == [None] * 20)


def test_a_side_that_is_none_of_the_choices_is_named(tmp_path):
    (tmp_path / "table.toml").write_text('[camera]\nmodule = 0\nthrows_from = "north"')
    message = cli("config", tmp_path / "table.toml").stderr
    assert "camera.throws_from: must be 'left', 'right', 'top', 'bottom' or 'anywhere'" in message

"""Set-up that is left half done, at any step and in any way, changes nothing."""

import itertools
import re
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.clients import TOPICS, Client, write_config
from tests.support.first_table import WledAtItsOwnAddress, touch_picture
from tests.support.pages import open_patiently, type_on_pad
from tests.support.programs import eventually
from tests.support.setting_up import KEY, SettingUp
from tests.support.streams import MjpegCamera

CLOTH = np.random.default_rng(1).integers(60, 160, (240, 320, 3), np.uint8)
# The service gives up on a page much sooner than usual, and can die as it replaces a file.
SERVICE = """
import os, sys
from tablectl.cli.main import main
from tablectl.safe_files import Replacement
from tablectl.setup import runner, saving

runner.ABANDONED_S = 3
fatal = sys.argv.pop(1)
commit = Replacement.commit

def commit_and_maybe_die(replacement):
    commit(replacement)
    if replacement.path.name == fatal:
        os._exit(9)

Replacement.commit = commit_and_maybe_die
if fatal == "after the journal":
    saving.NewFiles._discard = lambda self: os._exit(9)
main()
"""


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.fixture
def config(mosquitto, tmp_path):
    folder = tmp_path / "table"
    folder.mkdir()
    return write_config(folder, mosquitto.broker, "setup = true\nsame_throw_s = 0")


@pytest.fixture
def start(programs, config):
    return lambda fatal="": programs.start(
        sys.executable, "-c", SERVICE, fatal, "run", "--config", config
    )


def steps(page, camera, wled):
    """It makes one more choice each time that it is asked, and gives that choice's own words."""
    page.click("#source")
    page.fill("#address", f"{camera.host}/video")
    page.click("#commit")
    yield "camera.device"
    page.click("#draw-area")
    touch_picture(page, (0.1, 0.1), (0.9, 0.9))
    page.click("#save-zone")
    yield "in one area"
    page.click("#tab-house")
    page.click("#preset-us")
    yield "Rules: us"
    page.click("#tab-lamps")
    page.click("#chain")
    page.fill("#host", f"{wled.address}:{wled.http_port}")
    page.fill("#count", "4")
    page.click("#commit")
    yield "lamps.chain.driver"
    page.click("#zone-field")
    yield "1 of 4"
    page.click("#tab-pins")
    page.fill("#name", "boss")
    page.click("#give-pin")
    for _ in range(2):
        type_on_pad(page, "246810")
        page.click("#commit")
    yield "boss has a new PIN"


@pytest.mark.parametrize("way", ["closing the tab", "killing the service"])
def test_the_files_are_as_before_and_the_table_plays(
    way, config, start, mosquitto, programs, stack, new_page
):
    before = files_in(config.parent)
    camera = stack.enter_context(MjpegCamera([CLOTH]))
    wled = WledAtItsOwnAddress(stack, leds=4)
    service = start()
    table = SettingUp(Client(stack, mosquitto.broker))
    flags = "--broker", mosquitto.broker, "--table", "t1", "--port", 0
    station = programs.serve("station", *flags).address

    for count in range(1, 7):
        page = open_patiently(new_page(), station + "setup")
        page.click("#begin")
        for words in itertools.islice(steps(page, camera, wled), count):
            eventually(lambda words=words: words in str(table.step("changes").get("setup")))
        if way == "killing the service":
            service.kill()
            service.wait()
            closings = len(table.client.events("close_setup"))
            service = start()
            eventually(lambda was=closings: len(table.client.events("close_setup")) > was)
            expect(page.locator("#begin")).to_have_text(re.compile("Begin"))
        page.close()
        table.wait_until_open()
        assert files_in(config.parent) == before
        state = eventually(lambda: table.send("roll", dice=[3, 4]).get("event"))
        assert state["outcome"] == "natural"
    assert table.client.events("settings") == []


@pytest.mark.parametrize("fatal", ["house.toml", "config.toml", "after the journal"])
def test_a_crash_in_the_middle_of_done_leaves_all_or_nothing(
    fatal, config, start, mosquitto, stack
):
    before = files_in(config.parent)
    service = start(fatal)
    table = SettingUp(Client(stack, mosquitto.broker)).open()
    table.change("house", minimum=2500, accept="shadow")
    # Nothing will answer this, so it is sent only once.
    done = {"cmd": "setup", "key": KEY, "step": "done", "id": 1}
    table.client.link.connection.publish(TOPICS("command/test"), done)
    assert service.wait() == 9
    assert "house.toml" in files_in(config.parent)

    start()
    state = table.send("rolls")["state"]
    if fatal == "after the journal":
        assert (state["rules"], state["accept"]) == ("european, amended", "shadow")
        assert sorted(files_in(config.parent)) == ["config.toml", "house.toml"]
    else:
        assert (state["rules"], state["accept"]) == ("european", "confirm")
        assert files_in(config.parent) == before

"""Holds in the Box view, and what the pit shows of disks, archives and set-up."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tablectl.journal.evidence.retention import LEAST_FREE
from tablectl.sim.hardware import SimulatedHardware
from tests.support.clients import Client
from tests.support.overflow import overflowing
from tests.support.pages import open_patiently, shows, tap, type_on_pad
from tests.support.programs import eventually
from tests.support.supervisors import PIN, with_supervisor


def test_the_box_holds_and_releases_a_film_and_is_warned_of_the_disk(
    table, view, stack, tmp_path, monkeypatch
):
    monkeypatch.setattr("tablectl.journal.evidence.keeper.TIDY_EVERY_S", 0.1)
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(with_supervisor(tmp_path), "[camera]\ndevice = 0", hardware)
    client.device("camera", ok=True)
    hardware.throw([3, 4])
    (proposal,) = eventually(lambda: client.events("proposal"))
    roll = client.send("confirm", proposal=proposal["seq"])["event"]["seq"]
    page = view("box")
    key = page.locator(f"#picture-{roll}")
    for opener, action, label in (
        (f"picture-{roll}", "hold", "Held"),
        ("records", "release", "Picture"),
    ):
        tap(page, opener)
        tap(page, action)
        type_on_pad(page, PIN)
        tap(page, "sign")
        expect(key).to_have_text(label)
    assert [event["supervisor"] for event in client.events("release")] == ["night boss"]
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2 * LEAST_FREE))
    shows(page, health="only 0.8 GB is free; make room")


def test_the_pit_shows_lag_disk_set_up_and_the_whole_of_a_fault(mosquitto, programs, page, stack):
    open_patiently(page, programs.serve("pit", "--broker", mosquitto.broker, "--port", 0).address)
    connection = Client(stack, mosquitto.broker).link.connection
    fault = {"ok": False, "detail": "It is a very long story. " * 12 + "The end."}
    status = {
        "online": True,
        "pace": 90,
        "devices": {"archive": fault},
        "figures": {"disk_free": 112 * 10**9, "archive_lag_s": 1800},
    }
    connection.publish("tablectl/t2/state", {"game": "craps", "setting_up": True}, retain=True)

    def is_shown():
        connection.publish("tablectl/t2/status", status)
        return "t2SET-UP112 GB · lag 30 min" in page.text_content("#tables")

    for width, height in (1280, 800), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        eventually(lambda: is_shown() and overflowing(page) == [])
        eventually(lambda: is_shown() and page.locator("#faults li").evaluate(IS_WHOLE))


IS_WHOLE = "item => item.scrollWidth <= item.clientWidth && item.innerText.endsWith('The end.')"

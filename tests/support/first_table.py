"""What a new user does: from an empty folder to a confirmed roll and a lit lamp."""

import itertools
import os
import re
import threading

from playwright.sync_api import expect

from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tests.support.pages import make_patient, shows, type_on_pad
from tests.support.programs import eventually
from tests.support.streams import MjpegCamera
from tests.support.wled import Wled

PASSWORD = "sesame"
DDP_PORT = 4048
GREEN = 1
MOST_THROWS = 4


class WledAtItsOwnAddress(Wled):
    """The page assumes DDP's usual port, so each test process has a loopback address to itself."""

    address = f"127.77.{os.getpid() // 250 % 250}.{os.getpid() % 250 + 1}"

    def _serve(self, stack, kind, handler):
        port = 0 if hasattr(handler, "do_GET") else DDP_PORT
        server = stack.enter_context(kind((self.address, port), handler))
        server.wled = self
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return server.server_address[1]


class Cloth:
    """A table, filmed by a camera on loopback that wants a password."""

    def __init__(self, stack):
        self._film = SimulatedPlay(1, Setting(width=960, height=540))
        self.camera = stack.enter_context(MjpegCamera([self._film.still()], f"crew:{PASSWORD}"))
        self.url = f"http://crew:{PASSWORD}@{self.camera.host}/video"

    def throw(self, faces):
        film = self._film
        self.camera.play(itertools.chain(film.wait(0.5), film.throw(faces), film.wait(0.5)))

    def throw_until_read(self, faces, seen, sure, call_it_off):
        """A busy machine drops a live camera's frames, and the throw is then rightly unsure."""
        for _ in range(MOST_THROWS):
            self.throw(faces)
            expect(seen).to_be_visible()
            if sure.is_visible():
                return
            call_it_off()
            self.clear()
            expect(seen).to_be_hidden()
        raise AssertionError(f"none of {MOST_THROWS} throws was read")

    def clear(self):
        self.camera.play(itertools.chain(self._film.rake(), self._film.wait(0.2)))
        self.camera.wait_for_the_end()


def touch_picture(page, *corners):
    box = page.locator("#live").bounding_box()
    for x, y in corners:
        page.click("#live", position={"x": x * box["width"], "y": y * box["height"]})


def set_up_the_camera(page, cloth, look):
    page.click("#source")
    page.fill("#address", cloth.url.removeprefix("http://"))
    look("source")
    page.click("#commit")
    shows(page, source=f"http://crew:***@{cloth.camera.host}/video", device_health="watching at")
    page.click("#draw-area")
    touch_picture(page, (0.01, 0.02), (0.99, 0.02), (0.99, 0.98), (0.01, 0.98))
    look("drawing")
    page.click("#save-zone")
    expect(page.locator("#live .area")).to_be_attached()
    page.click("#side-right")
    expect(page.locator("#side-right")).to_have_attribute("aria-pressed", "true")
    shows(page, device_health="watching at")
    look("camera")
    page.click("#tab-trials")
    shows(page, score="0 right")
    expect(page.locator("#device-health")).to_be_hidden()
    latest = page.locator("#trials li").first
    cloth.throw_until_read(
        [3, 5], latest, latest.get_by_text("Right"), lambda: page.click("#again")
    )
    faces = [die.get_attribute("aria-label") for die in latest.locator(".die").all()]
    assert sorted(faces) == ["3", "5"]
    look("trial")
    latest.get_by_text("Right").click()
    shows(page, score="1 right · 0 wrong")
    page.click("#tab-house")
    page.click("#tab-trials")
    shows(page, score="1 right · 0 wrong")
    cloth.clear()


def set_up_the_house(page, look):
    page.click("#tab-house")
    page.click("#preset-us")
    shows(page, currency="$")
    page.click("#minimum")
    type_on_pad(page, 15)
    page.click("#commit")
    shows(page, minimum="$15")
    look("house")


def set_up_the_lamps(page, wled, look):
    page.click("#tab-lamps")
    page.click("#chain")
    page.fill("#host", f"http://{wled.address}:{wled.http_port}/")
    page.fill("#count", "4")
    look("chain")
    page.click("#commit")
    touches = [["#zone-pass"], ["#nothing"], ["#zone-field"], ["#zone-box-6", "#lamp-puck_6"]]
    for led, buttons in enumerate(touches, 1):
        eventually(lambda led=led: list(wled.lit()) == [led])
        for button in buttons:
            look(f"lamps-{led}-{button[1:]}")
            page.click(button)
        if led == 3:
            eventually(lambda: list(wled.lit()) == [4])
            page.reload()
            make_patient(page)
            shows(page, led="LED 4 of 4")


def first_table(tablectl, programs, stack, page, look=lambda name: None):
    """Gives the data folder and the process. `look` is called at each sight worth seeing."""
    folder = programs.folder / "empty"
    folder.mkdir()
    cloth = Cloth(stack)
    wled = WledAtItsOwnAddress(stack, leds=4)
    # Whatever webcam this machine may have is none of the test's business.
    start = programs.start(*tablectl, "start", "--port", 0, "--camera", 250, cwd=folder)
    address = eventually(lambda: re.search(r"http://\S+/", start.output()))[0]
    page.goto(address)
    make_patient(page)
    look("no-camera")
    page.click("#to-camera")
    look("invitation")
    page.click("#begin")
    set_up_the_camera(page, cloth, look)
    set_up_the_house(page, look)
    set_up_the_lamps(page, wled, look)
    page.click("#done")
    shows(page, changes="LEDs with a lamp: 3 of 4")
    look("done")
    page.click("#apply")
    shows(page, health="Live", puck="OFF")
    # The strip is driven from a thread of its own, which may be behind the page.
    eventually(lambda: not wled.lit())
    banner = page.locator("#banner")
    seen = banner.get_by_text(re.compile("PROVISIONAL|UNSURE"))
    cloth.throw_until_read(
        [6, 5], seen, banner.get_by_text("PROVISIONAL"), lambda: page.click("#no-roll")
    )
    look("provisional")
    page.click("#confirm")
    shows(page, total="11")
    lit = eventually(lambda: sorted(shown := wled.lit()) == [1, 3] and shown)
    assert all(colour[GREEN] == sum(colour) for colour in lit.values())
    return folder / "tablectl-data", start

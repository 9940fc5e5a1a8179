"""Finds a WLED, keeps it switched off, and says what is wrong with it.

When frames stop, WLED waits for its realtime timeout and goes back to its own effect, which is
plain orange when it is new. If it is switched off, it still shows frames, and goes back to dark.
DDP has no answers, so this is done through WLED's JSON API, on a thread that nothing waits for.
"""

import json
import socket
import threading
import time
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

from tablectl.devices.lamps.chain import Address
from tablectl.health import STARTING
from tablectl.language.message import Message

ASK_EVERY_S = 2.0
PATIENCE_S = 2.0  # This is for each request.
SILENT_S = 7.0  # One lost request on Wi-Fi is no fault, but this long without an answer is.
SWITCHING_S = 0.2
FIRST_FRAME_S = 0.5
LONGEST_TIMEOUT_S = 5.0
LONGEST_ANSWER = 100_000
# By default, WLED's limiter reckons with these currents.
CONTROLLER_MA = 120
IDLE_MA = 1
WHITE_MA = 55
WHITE = 3 * 255
# This switches it off with no fade, ends the frames' hold on it, lifts any override of them, and
# tells no other WLED to do likewise.
SWITCH_OFF = {"on": False, "tt": 0, "live": False, "lor": 0, "udpn": {"nn": True}}
NOT_WLEDS_ANSWER = (
    HTTPException,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RecursionError,
)


class WledWatch:
    def __init__(self, address: Address, leds: int) -> None:
        self.send_to: str | None = None  # While there is no IP address here, frames must wait.
        self.brightest_frame = 0  # This is the greatest sum of the bytes in any frame so far.
        self._address = address
        self._leds = leds
        self._finding: Message | None = STARTING.detail
        self._silence = Message("wled.silent", host=address.host)
        self._answered_at = time.monotonic()
        self._closing = threading.Event()
        threading.Thread(target=self._keep_asking, name="wled", daemon=True).start()

    @property
    def trouble(self) -> Message | None:
        """A look-up or a request may hang for any time, so silence is told by the clock."""
        if time.monotonic() - self._answered_at > SILENT_S:
            return self._silence
        return self._finding

    def close(self) -> None:
        self._closing.set()

    def _keep_asking(self) -> None:
        host = self._address.host
        while not self._closing.is_set():
            try:
                self._finding = self._examine(socket.gethostbyname(host))
                self._answered_at = time.monotonic()
                self._silence = Message("wled.silent", host=host)
            except (socket.gaierror, UnicodeError):
                self._failed(Message("wled.not_found", host=host))
            except OSError as error:
                self._failed(Message("wled.no_answer", host=host, error=str(error)))
            except NOT_WLEDS_ANSWER:
                self._failed(Message("wled.not_wled", host=host))
            self._closing.wait(ASK_EVERY_S)

    def _failed(self, why: Message) -> None:
        self._silence = why
        if self._finding == STARTING.detail:
            self._finding = why

    def _examine(self, ip: str) -> Message | None:
        is_new = ip != self.send_to
        try:
            now = self._ask(ip, "/json/si")
            if now["state"]["on"] or now["state"].get("lor"):
                self._switch_off(ip)
                is_new = True
        finally:
            # Frames may well get through to a WLED that is too busy to answer.
            self.send_to = ip
        if is_new:
            self._closing.wait(FIRST_FRAME_S)
            now = self._ask(ip, "/json/si")
        return self._fault_in(now, self._realtime_settings(ip))

    def _switch_off(self, ip: str) -> None:
        """Switching off dims any frames too, until they stop and start afresh."""
        self.send_to = None
        self._ask(ip, "/json/state", SWITCH_OFF)
        self._closing.wait(SWITCHING_S)

    def _realtime_settings(self, ip: str) -> dict[str, Any]:
        """A WLED that is old, or locked by a PIN, may keep its settings to itself."""
        try:
            settings: dict[str, Any] = self._ask(ip, "/json/cfg")["if"]["live"]
        except (HTTPException, LookupError):
            return {}
        return settings

    def _fault_in(self, now: dict[str, Any], realtime: dict[str, Any]) -> Message | None:
        info = now["info"]
        host = self._address.host
        count = info["leds"]["count"]
        if not info["live"]:
            return Message("wled.not_showing", host=host, port=self._address.port)
        if count < self._leds:
            return Message("wled.too_few_leds", host=host, count=count, needed=self._leds)
        if shift := realtime.get("dmx", {}).get("addr", 1) // 3 + realtime.get("offset", 0):
            return Message("wled.shifted", host=host, leds=shift)
        if realtime.get("timeout", 0) / 10 > LONGEST_TIMEOUT_S:
            return Message("wled.timeout_long", host=host)
        brightness = 1 if realtime.get("maxbri") else now["state"].get("bri", 255) / 255
        lit_ma = self.brightest_frame / WHITE * WHITE_MA * brightness
        wanted_ma = round(CONTROLLER_MA + IDLE_MA * count + lit_ma)
        # The limit is 0 if its limiter is off.
        limit_ma = info["leds"].get("maxpwr", 0)
        if 0 < limit_ma < wanted_ma:
            return Message("wled.dimmed", host=host, limit=limit_ma, wanted=wanted_ma)
        return None

    def _ask(self, ip: str, path: str, change: object = None) -> Any:
        with closing(HTTPConnection(ip, self._address.http_port, timeout=PATIENCE_S)) as connection:
            if change:
                headers = {"Content-Type": "application/json"}
                connection.request("POST", path, json.dumps(change).encode(), headers)
            else:
                connection.request("GET", path)
            with connection.getresponse() as response:
                if response.status != HTTPStatus.OK:
                    raise HTTPException(response.status)
                return json.loads(response.read(LONGEST_ANSWER))

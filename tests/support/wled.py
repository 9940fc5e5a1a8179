"""A WLED on loopback. It acts as the firmware's e131.cpp, udp.cpp, led.cpp and json.cpp do."""

import json
import socketserver
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ORANGE = (255, 160, 0)  # A new WLED powers up showing this.
DARK = (0, 0, 0)


class Wled:
    def __init__(self, stack, leds, timeout_s=2.5):
        self.leds = leds
        self.timeout_s = timeout_s
        self.takes_frames = True
        self.dmx_address = 1
        self.most_ma = 850
        self.answering = threading.Event()
        self.answering.set()
        self.packets = []
        self.power_up()
        self.port = self._serve(stack, socketserver.UDPServer, _Ddp)
        self.http_port = self._serve(stack, ThreadingHTTPServer, _Api)
        stack.callback(self.answering.set)

    def _serve(self, stack, kind, handler):
        server = stack.enter_context(kind(("127.0.0.1", 0), handler))
        server.wled = self
        server.handle_error = lambda *_: None  # A client that gave up is no fault of the test's.
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return server.server_address[1]

    def config(self, map_name="craps", host="127.0.0.1"):
        where = f'host = "{host}"\nport = {self.port}\nhttp_port = {self.http_port}'
        return f'[lamps.chain]\ndriver = "wled"\nmap = "{map_name}"\n{where}\n'

    def power_up(self):
        self.on = True
        self._dimmed = False
        self._live_until = 0

    @property
    def live(self):
        return time.monotonic() < self._live_until

    def showing(self):
        if not self.live:
            return [ORANGE if self.on else DARK] * self.leds
        return [DARK] * self.leds if self._dimmed else self._shown

    def lit(self):
        """The colour of each LED that is not dark, by its number from 1."""
        return {number: led for number, led in enumerate(self.showing(), 1) if led != DARK}

    def receive(self, packet):
        self.packets.append(packet)
        flags, _, kind, destination = packet[:4]
        offset, length = int.from_bytes(packet[4:8]), int.from_bytes(packet[8:10])
        sound = flags & 0xFE == 0x40 and (kind, destination) == (0x0B, 1) and length <= 1440
        if not (self.takes_frames and sound and len(packet) == 10 + length):
            return
        offset += self.dmx_address // 3 * 3
        if not self.live:
            # Only the first frame clears the strip, and lifts the brightness of one that is off.
            self._coming = [DARK] * self.leds
            self._shown = [DARK] * self.leds
            self._dimmed = False
        self._live_until = time.monotonic() + self.timeout_s
        for at in range(0, length, 3):
            if (offset + at) // 3 < self.leds:
                self._coming[(offset + at) // 3] = tuple(packet[10 + at : 13 + at])
        if flags & 1:
            self._shown = list(self._coming)

    def change(self, state):
        self.on = state.get("on", self.on)
        self._dimmed = not self.on
        if state.get("live") is False:
            self._live_until = 0


class _Ddp(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.wled.receive(self.request[0])


class _Api(BaseHTTPRequestHandler):
    def do_GET(self):
        wled = self.server.wled
        wled.answering.wait()
        info = {"leds": {"count": wled.leds, "maxpwr": wled.most_ma}, "live": wled.live}
        realtime = {"timeout": round(wled.timeout_s * 10), "dmx": {"addr": wled.dmx_address}}
        pages = {
            "/json/si": {"state": {"on": wled.on, "lor": 0, "bri": 128}, "info": info},
            "/json/cfg": {"if": {"live": realtime}},
        }
        self._answer(pages[self.path])

    def do_POST(self):
        assert (self.path, self.headers["Content-Type"]) == ("/json/state", "application/json")
        self.server.wled.change(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._answer({"success": True})

    def _answer(self, value):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_):
        """Requests are not worth printing."""

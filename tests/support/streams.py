"""Network cameras on loopback: MJPEG over HTTP, as a phone's app sends it, and H.264 over RTSP."""

import base64
import re
import socketserver
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import cv2
import numpy as np

FPS = 30


class _Camera(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = True

    def __init__(self, handler, account, tls=None):
        super().__init__(("127.0.0.1", 0), handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.plugged = True
        self.credentials = account and "Basic " + base64.b64encode(account.encode()).decode()
        self.host = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.plugged = False
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A viewer may leave at any moment."""


class MjpegCamera(_Camera):
    """It films all the time, and every viewer sees the same. `play` adds to what will happen."""

    def __init__(self, pictures, account=None, tls=None):
        self.fps = FPS
        self.frozen = False
        self.padding = b""
        self._jpegs = []
        self._began = 0
        self.play(pictures)
        super().__init__(_MjpegViewer, account, tls)

    def play(self, pictures):
        """Shows these once, and then stays on the last, with the noise that any sensor has."""
        jpegs = []
        for picture in pictures:
            jpegs.append(_jpeg(picture))
        noise = np.random.default_rng(0).integers(0, 2, picture.shape, np.uint8)
        self._last_again = _jpeg(cv2.add(picture, noise))
        self._jpegs, self._began = jpegs, time.monotonic()

    def wait_for_the_end(self):
        time.sleep(max(0, self._began + len(self._jpegs) / FPS - time.monotonic()))

    def frame(self, number):
        jpegs = self._jpegs
        place = int((time.monotonic() - self._began) * FPS)
        is_noisy = place >= len(jpegs) and number % 2 and not self.frozen
        jpeg = self._last_again if is_noisy else jpegs[min(place, len(jpegs) - 1)]
        return jpeg[:-2] + self.padding + jpeg[-2:]


def _jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


class _MjpegViewer(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        if camera.credentials and self.headers["Authorization"] != camera.credentials:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.send_header("Content-Length", "0")
            self.end_headers()
            return
        if self.path == "/index.html":
            self._send_whole("text/html", b"<html><img src='/video'></html>")
        elif self.path == "/shot.jpg":
            self._send_whole("image/jpeg", camera.frame(0))
        elif self.path == "/vidoe":
            self.send_error(404)
        else:
            self._send_stream(camera)

    def _send_whole(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _send_stream(self, camera):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        due = time.monotonic()
        number = 0
        while camera.plugged:
            number += 1
            jpeg = camera.frame(number)
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            self.wfile.write(head.encode() + jpeg + b"\r\n")
            due = max(due + 1 / camera.fps, time.monotonic())
            time.sleep(max(0, due - time.monotonic()))

    def log_message(self, *_):
        pass


class RtspCamera(_Camera):
    """It sends a raw H.264 file round and round, interleaved on TCP, by RFC 2326 and RFC 6184."""

    def __init__(self, h264, account=None):
        self.units = [unit for unit in re.split(b"\0?\0\0\1", h264) if unit]
        super().__init__(_RtspViewer, account)


class _RtspViewer(socketserver.StreamRequestHandler):
    DESCRIPTION = (
        "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nc=IN IP4 0.0.0.0\r\nt=0 0\r\n"
        "a=range:npt=0-3600\r\n"
        "m=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"
    )

    def handle(self):
        while request := self.rfile.readline().decode():
            lines = iter(lambda: self.rfile.readline().decode().strip(), "")
            headers = dict(line.split(": ", 1) for line in lines)
            if self._answer(request.split()[0], headers):
                with suppress(OSError):
                    self._film()
                return

    def _answer(self, method, headers):
        """Says whether the viewer now wants the film."""
        status, more, body = "200 OK", "Session: 1\r\n", ""
        allowed = self.server.credentials in (None, headers.get("Authorization"))
        if not allowed:
            status, more = "401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"\r\n'
        elif method == "DESCRIBE":
            more, body = "Content-Type: application/sdp\r\n", self.DESCRIPTION
        elif method == "SETUP" and "TCP" in headers["Transport"]:
            more += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
        elif method == "SETUP":
            status = "461 Unsupported Transport"
        head = f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\n{more}"
        self.wfile.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        return allowed and method == "PLAY"

    def _film(self):
        number = stamp = 0
        while self.server.plugged:
            for unit in self.server.units:
                is_picture = unit[0] & 0x1F in (1, 5)
                number += 1
                head = struct.pack(">BBHII", 0x80, 96 | is_picture << 7, number % 2**16, stamp, 1)
                self.wfile.write(struct.pack(">cBH", b"$", 0, len(head + unit)) + head + unit)
                if is_picture:
                    stamp += 90_000 // FPS
                    time.sleep(1 / FPS)

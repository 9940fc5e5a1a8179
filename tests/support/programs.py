"""Real processes: tablectl itself, and Mosquitto."""

import itertools
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections import deque

import pytest

from tablectl.mqtt.link import Broker

TABLECTL = [sys.executable, "-m", "tablectl"]

# Even with no screen, Chromium draws its own toolbar as web pages for every page that is opened,
# and keeps a spare renderer. These cost more than the page under test.
_CHROMIUMS_OWN_PAGES = (
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton"
)
# Playwright turns these off, but Chromium heeds only the last list that it is given.
_OFF_IN_PLAYWRIGHT = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning"
)
# The first has no window or toolbar to draw, so the tests run quicker in it.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM_FLAGS = [f"--disable-features={_CHROMIUMS_OWN_PAGES},{_OFF_IN_PLAYWRIGHT}"]
MOST_PORTS_CLAIMED = 50
_PORTS = itertools.cycle(range(20_000, 32_000))
_claims = deque()


def required(*names, package):
    for name in names:
        if found := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin"):
            return found
    pytest.skip(f"needs {names[0]}: sudo apt install {package}")


def eventually(look, seconds=40):
    """What `look` gives, once that is true. The time is a limit on hanging, not a target."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return seen


def free_port():
    """A port that stays free until the test uses it.

    It lies below those that the system hands out for connections. A UDP socket of the same number
    keeps the other workers from choosing it too.
    """
    while True:
        port = next(_PORTS)
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
            continue
        _claims.append(claim)
        if len(_claims) > MOST_PORTS_CLAIMED:
            _claims.popleft().close()
        return port


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Programs:
    """Starts processes with their output in files, and ends them after the test."""

    def __init__(self, folder, stack):
        self.folder, self._stack, self._count = folder, stack, 0

    def start(self, *command, **options):
        self._count += 1
        log = self.folder / f"output-{self._count}.txt"
        with log.open("w") as output:
            process = subprocess.Popen(
                list(map(str, command)), stdout=output, stderr=output, **options
            )
        process.output = log.read_text
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def tablectl(self, *arguments, **options):
        return self.start(*TABLECTL, *arguments, **options)

    def serve(self, *arguments, **options):
        """A station or pit, with its `address`."""
        process = self.tablectl(*arguments, **options)
        process.address = eventually(lambda: re.search(r"https?://\S+/", process.output()))[0]
        return process


class Mosquitto:
    def __init__(self, programs, settings="allow_anonymous true"):
        self._program = required("mosquitto", package="mosquitto")
        self._programs, self.broker = programs, Broker("127.0.0.1", free_port())
        self._config = programs.folder / f"mosquitto-{self.broker.port}.conf"
        user = "user root" if os.geteuid() == 0 else ""
        lines = f"listener {self.broker.port} 127.0.0.1", "set_tcp_nodelay true", user, settings
        self._config.write_text("\n".join(lines) + "\n")

    def start(self):
        self.process = self._programs.start(self._program, "-c", self._config)
        eventually(lambda: listening(self.broker.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.output()
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()


def certificate(folder, name):
    """One that vouches for itself as localhost, in NAME.pem and NAME.key."""
    pem, key = folder / f"{name}.pem", folder / f"{name}.key"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = "-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", pem
    openssl = required("openssl", package="openssl")
    subprocess.run([openssl, *request.split(), *files], check=True, capture_output=True)
    return pem, key


def password_file(path, **accounts):
    path.write_text("".join(f"{name}:{password}\n" for name, password in accounts.items()))
    subprocess.run([required("mosquitto_passwd", package="mosquitto"), "-U", path], check=True)
    return path

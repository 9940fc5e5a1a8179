"""Checks of the broker, the supervisors, the disk and the clock."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import load_roster
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import Config
from tablectl.doctor.finding import Finding, failed, note, passed, passed_if
from tablectl.mqtt.link import LOOPBACK, Delivery, Link
from tablectl.mqtt.topics import Topics
from tablectl.waiting import wait_for

PATIENCE_S = 4
LEAST_FREE_MB = 500
SLOWEST_SYNC_S = 0.25
EARLIEST = datetime(2026, 12, 1, tzinfo=UTC)  # This date had passed when the check was written.


def check_broker(config: Config, running: bool) -> Finding:
    if not (config.broker.host or running):
        return _check_embedded_port(config.broker.port)
    heard: list[Delivery] = []
    topic = Topics(config.table)("doctor")
    link = Link(broker_of(config), [topic], heard.append)
    link.start()
    try:
        wait_for(lambda: link.connection or link.trouble, PATIENCE_S)
        connection = link.connection
        if not connection:
            problem = link.trouble or f"{link.broker} does not answer"
            return failed("broker", problem, "start it, and check [broker] in the config")
        connection.publish(topic, {})
        if wait_for(lambda: heard, PATIENCE_S):
            return passed("broker", f"{link.broker} carries this table's messages")
        problem = f"{link.broker} does not pass on {topic}"
        return failed("broker", problem, "let this account read and write the table's topics")
    finally:
        link.stop()


def _check_embedded_port(port: int) -> Finding:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        problem = f"port {port} is not free for the embedded one ({error.strerror})"
        remedy = "name the broker there in broker.host, or change broker.port"
        return failed("broker", problem, remedy)
    return passed("broker", f"embedded, and port {port} is free")


def check_supervisors(path: Path) -> Finding:
    try:
        names = list(load_roster(path).hashes)
    except SettingsError as error:
        return failed("supervisors", str(error))
    if names:
        return passed("supervisors", ", ".join(names))
    remedy = "nobody can void a roll until you run: sudo tablectl supervisor NAME --config FILE"
    return failed("supervisors", "none has a PIN", remedy)


def check_disk(data: Path) -> Iterator[Finding]:
    folder = next(path for path in (data, *data.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            slowest = max(_sync_time(file.fileno()) for _ in range(10))
    except OSError as error:
        remedy = "make it, for the service's user, and run the doctor as that user"
        yield failed("disk", f"{data} cannot be written ({error.strerror})", remedy)
        return
    free = shutil.disk_usage(folder).free // 10**6
    remedy = f"free {LEAST_FREE_MB} MB or more"
    yield passed_if(free >= LEAST_FREE_MB, "disk", f"{free} MB free for {data}", remedy)
    if slowest > SLOWEST_SYNC_S:
        detail = f"a write took {slowest:.2f} s, and each roll waits for one; try another card"
        yield note("disk", detail)


def _sync_time(descriptor: int) -> float:
    began = time.monotonic()
    os.write(descriptor, bytes(4096))
    os.fsync(descriptor)
    return time.monotonic() - began


def check_clock(last_event_at: datetime | None) -> Finding:
    now = datetime.now(UTC)
    shown = f"{now:%Y-%m-%d %H:%M} UTC"
    remedy = "connect a time server, or set it with timedatectl"
    past = max(last_event_at or EARLIEST, EARLIEST)
    if now < past:
        return failed("clock", f"{shown} is before {past:%Y-%m-%d %H:%M}, which has passed", remedy)
    if _has_time_server():
        return passed("clock", f"{shown}, from a time server")
    return note("clock", f"{shown}, but no time server keeps it; if it is wrong, {remedy}")


def _has_time_server() -> bool:
    command = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
    try:
        answer = subprocess.run(command, capture_output=True, timeout=PATIENCE_S, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return answer.stdout.strip() == b"yes"

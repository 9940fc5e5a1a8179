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

from tablectl.config.broker import broker_of
from tablectl.config.config_file import Config
from tablectl.config.settings import SettingsError
from tablectl.config.supervisors_file import load_roster
from tablectl.doctor.finding import Finding, judged
from tablectl.mqtt.link import LOOPBACK, Delivery, Link
from tablectl.mqtt.topics import Topics
from tablectl.waiting import wait_for

PATIENCE_S = 4
LEAST_FREE_MB = 500
SLOWEST_SYNC_S = 0.25
EARLIEST = datetime(2026, 12, 1, tzinfo=UTC)  # before this was written


def broker(config: Config, running: bool) -> Finding:
    if not (config.broker.host or running):
        try:
            socket.create_server((LOOPBACK, config.broker.port)).close()
        except OSError as error:
            problem = (
                f"port {config.broker.port} is not free for the embedded one ({error.strerror})"
            )
            return judged(
                "broker",
                False,
                problem,
                "name the broker there in broker.host, or change broker.port",
            )
        return judged("broker", True, f"embedded, and port {config.broker.port} is free")
    heard: list[Delivery] = []
    topic = Topics(config.table)("doctor")
    link = Link(broker_of(config), [topic], heard.append)
    link.start()
    try:
        wait_for(lambda: link.connection or link.trouble, PATIENCE_S)
        if not (connection := link.connection):
            trouble = link.trouble or f"{link.broker} does not answer"
            return judged("broker", False, trouble, "start it, and check [broker] in the config")
        connection.publish(topic, {})
        if wait_for(lambda: heard, PATIENCE_S):
            return judged("broker", True, f"{link.broker} carries this table's messages")
        problem = f"{link.broker} does not pass on {topic}"
        return judged(
            "broker", False, problem, "let this account read and write the table's topics"
        )
    finally:
        link.stop()


def supervisors(path: Path) -> Finding:
    try:
        names = list(load_roster(path).hashes)
    except SettingsError as error:
        return judged("supervisors", False, str(error))
    remedy = "nobody can void a roll until you run: sudo tablectl supervisor NAME --config FILE"
    return judged("supervisors", bool(names), ", ".join(names) or "none has a PIN", remedy)


def disk(data: Path) -> Iterator[Finding]:
    folder = next(path for path in (data, *data.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            slowest = max(_sync_time(file.fileno()) for _ in range(10))
    except OSError as error:
        remedy = "make it, for the service's user, and run the doctor as that user"
        yield judged("disk", False, f"{data} cannot be written ({error.strerror})", remedy)
        return
    free = shutil.disk_usage(folder).free // 10**6
    yield judged(
        "disk",
        free >= LEAST_FREE_MB,
        f"{free} MB free for {data}",
        f"free {LEAST_FREE_MB} MB or more",
    )
    if slowest > SLOWEST_SYNC_S:
        yield Finding(
            "disk",
            "note",
            f"a write took {slowest:.2f} s, and each roll waits for one; try another card",
        )


def _sync_time(descriptor: int) -> float:
    began = time.monotonic()
    os.write(descriptor, bytes(4096))
    os.fsync(descriptor)
    return time.monotonic() - began


def clock(last_event: datetime | None) -> Finding:
    now = datetime.now(UTC)
    shown, remedy = f"{now:%Y-%m-%d %H:%M} UTC", "connect a time server, or set it with timedatectl"
    if now < (floor := max(last_event or EARLIEST, EARLIEST)):
        return judged(
            "clock", False, f"{shown} is before {floor:%Y-%m-%d %H:%M}, which has passed", remedy
        )
    try:
        ask = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
        kept = subprocess.run(ask, capture_output=True, timeout=PATIENCE_S, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        kept = b""
    if kept.strip() == b"yes":
        return judged("clock", True, f"{shown}, from a time server")
    return Finding(
        "clock", "note", f"{shown}, but no time server keeps it; if it is wrong, {remedy}"
    )

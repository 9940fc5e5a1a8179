"""The `status` payload: each part's health, and the table's pace."""

import logging
from collections import deque

from tablectl.devices.sensor import STARTING, Health
from tablectl.journal.store import Journal
from tablectl.language.catalogue import say
from tablectl.rules.codec import Json
from tablectl.table.showing.view import VERSION

OFFLINE = {"version": VERSION, "online": False}
PACE_MINUTES = 15
log = logging.getLogger(__name__)


class Status:
    def __init__(self, now: float) -> None:
        self._health: dict[str, Health] = {}
        self._rolls = 0
        self._counts = deque([(now, 0)], maxlen=PACE_MINUTES + 1)  # a minute apart
        self._pace = 0

    @property
    def amiss(self) -> bool:
        return any(not health.ok and health != STARTING for health in self._health.values())

    def rolled(self) -> None:
        self._rolls += 1

    def tick(self, now: float) -> None:
        if now - self._counts[-1][0] >= 60:
            self._counts.append((now, self._rolls))
        since, before = self._counts[0]
        self._pace = round((self._rolls - before) * 3600 / max(now - since, 60))

    def payload(self, health: dict[str, Health], beat: int) -> Json:
        for name, now in health.items():
            before = self._health.get(name)
            if now != before and now != STARTING and not (before and before.ok and now.ok):
                log.log(
                    logging.INFO if now.ok else logging.WARNING, "%s: %s", name, say(now.detail)
                )
        self._health = health
        devices = {
            name: {"ok": state.ok, "detail": say(state.detail)} for name, state in health.items()
        }
        return {
            "version": VERSION,
            "online": True,
            "beat": beat,
            "pace": self._pace,
            "devices": devices,
        }


def stopped_by(part: str, why: str) -> Json:
    return OFFLINE | {"devices": {part: {"ok": False, "detail": why}}}


def head_of(journal: Journal) -> Json:
    return {"seq": journal.seq, "hash": journal.head}

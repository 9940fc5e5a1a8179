"""Keeps slow checks off the loop, while each station's commands still take effect in order."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass

from tablectl.controller.command_handler import (
    NOT_CHECKED_YET,
    CommandHandler,
    refuse_unread,
    run_check,
)
from tablectl.controller.sent import Checked, Deferred, Handled, Sent, SlowCheck
from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal

MOST_BEING_CHECKED = 32
MOST_HELD_BEHIND = 1000
INTERNAL_ERROR = Message("refusals.internal_error")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CheckFinished:
    sent: Sent
    checked: Checked


class CommandQueue:
    def __init__(
        self,
        handler: CommandHandler,
        workers: Mapping[SlowCheck, Executor],
        deliver: Callable[[CheckFinished], object],
    ) -> None:
        """`deliver` is called on a worker's thread, and must bring its value back to `resume`."""
        self._handler = handler
        self._workers = workers
        self._deliver = deliver
        # A station is listed while one of its commands is being checked.
        self._held_behind: dict[str | None, deque[Sent]] = {}

    def take(self, sent: Sent) -> Iterator[tuple[Sent, Handled]]:
        """Yields the command once it has been handled, unless it has to wait."""
        if sent.station not in self._held_behind:
            yield from self._handle(sent, NOT_CHECKED_YET)
        elif sum(map(len, self._held_behind.values())) >= MOST_HELD_BEHIND:
            yield sent, _too_many(sent, MOST_HELD_BEHIND)
        else:
            self._held_behind[sent.station].append(sent)

    def resume(self, finished: CheckFinished) -> Iterator[tuple[Sent, Handled]]:
        """Yields the command that was checked, and then those that were held behind it."""
        held = self._held_behind.pop(finished.sent.station)
        yield from self._handle(finished.sent, finished.checked)
        for sent in held:
            yield from self.take(sent)

    def _handle(self, sent: Sent, checked: Checked) -> Iterator[tuple[Sent, Handled]]:
        try:
            handled = self._handler.handle(sent, checked)
        except Exception:
            # A fault of ours in one command must not stop the table.
            log.exception("could not carry out a command")
            handled = refuse_unread(sent.payload, Refusal(Reason.INTERNAL_ERROR, INTERNAL_ERROR))
        if isinstance(handled, Handled):
            yield sent, handled
        elif len(self._held_behind) >= MOST_BEING_CHECKED:
            yield sent, _too_many(sent, MOST_BEING_CHECKED)
        else:
            self._held_behind[sent.station] = deque()
            self._workers[handled.kind].submit(self._check, sent, handled)

    def _check(self, sent: Sent, deferred: Deferred) -> None:
        try:
            checked = run_check(deferred)
        except Exception:
            log.exception("could not check a command")
            checked = Checked(refusal=Refusal(Reason.INTERNAL_ERROR, INTERNAL_ERROR))
        self._deliver(CheckFinished(sent, checked))


def _too_many(sent: Sent, waiting: int) -> Handled:
    message = Message("refusals.queue_is_full", waiting=waiting)
    return refuse_unread(sent.payload, Refusal(Reason.TOO_FAST, message))

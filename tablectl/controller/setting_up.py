"""Closes the table while a supervisor sets it up, and lets only that supervisor's page work."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from tablectl.language.message import Message
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.table.commands import Command, Enrol, SetUpStep
from tablectl.table.events import Event
from tablectl.table.state import Table


@dataclass(frozen=True)
class StepResult:
    """What a step came to. It has a view or events, and its files take effect after the events."""

    view: SetUpView | None = None
    events: tuple[Event, ...] = ()
    # This raises a `Refusal` if it fails.
    put_into_effect: Callable[[], None] = lambda: None


class StepWorker(Protocol):
    def work(self, command: SetUpStep, table: Table) -> StepResult:
        """It is called on a worker's thread, and may raise a `Refusal`."""


@dataclass
class SetUpGate:
    """It outlives the loop, which starts afresh when set-up begins and when it ends."""

    is_offered: bool = False
    # The page that opened set-up chose this. Several pages may share one station's name.
    key: str | None = field(default=None, repr=False)
    supervisor: str | None = None
    bench: StepWorker | None = None
    # This is when that page last sent a step, on the monotonic clock.
    heard_at: float = 0.0

    @property
    def is_open(self) -> bool:
        return self.key is not None

    def check_may_play(self, command: Command) -> None:
        if self.is_open and not isinstance(command, Enrol):
            raise not_now(Message("setup.table_is_closed"))

    def check_may_open(self, table: Table, betting_objection: Refusal | None) -> None:
        """Another supervisor may take over, so that a page which was left open closes no table."""
        if not self.is_offered:
            raise not_now(Message("setup.not_offered"))
        if self.is_open:
            return
        at_stake = list(table.unfinished().values())
        if betting_objection:
            at_stake.append(Message("common.throw_waits"))
        if at_stake:
            raise not_now(Message("setup.must_wait", at_stake=at_stake[0]))

    def bench_for(self, key: str, now: float) -> StepWorker:
        if self.key is None or not hmac.compare_digest(key, self.key):
            raise Refusal(Reason.NOT_SETTING_UP, Message("setup.not_yours"))
        self.heard_at = now
        if self.bench is None:
            raise not_now(Message("setup.opening"))
        return self.bench

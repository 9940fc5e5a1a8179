"""Carries out the set-up page's steps, and lets only the page that opened set-up send them."""

import hmac
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

from tablectl.controller.command_handler import CommandHandler, HandlerParts
from tablectl.controller.sent import Checked, CommandOutcome, Deferred, Recorded, Sent, SlowCheck
from tablectl.language.message import Message
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.table.commands import OpenSetUp, Request, SetUpStep
from tablectl.table.events import Event
from tablectl.table.state import Table
from tablectl.table.supervision.setting_up import not_setting_up


@dataclass(frozen=True)
class StepResult(Checked):
    """What a step came to: either a view for the page, or events for the journal."""

    view: SetUpView | None = None
    events: tuple[Event, ...] = ()
    # This takes the seq of the latest event. It puts the draft's files in place, and puts the old
    # ones back if its block raises.
    with_new_files: Callable[[int], AbstractContextManager[object]] = nullcontext


@dataclass
class SetUpPage:
    """The page that opened set-up. This outlives the loop, which starts afresh for set-up."""

    # The page chose this. Several pages may share one station's name.
    key: str = field(default="", repr=False)
    supervisor: str | None = None
    # This is when it last sent a step, on the monotonic clock.
    heard_at: float = 0.0
    # This does a step on a worker's thread. There is none until the devices have been let go.
    work: Callable[[SetUpStep, Table], StepResult] | None = None


class SetUpHandler(CommandHandler):
    """Any command but a step goes the usual way, where a closed table refuses to play."""

    offers_set_up = True

    def __init__(self, page: SetUpPage, parts: HandlerParts) -> None:
        super().__init__(parts)
        self._page = page

    def carry_out(
        self, request: Request, sent: Sent, cause: str | None, checked: Checked
    ) -> CommandOutcome | Deferred:
        command = request.command
        if isinstance(command, OpenSetUp | SetUpStep) and request.envelope.preview:
            raise Refusal(Reason.INVALID, Message("setup.no_preview"))
        if isinstance(command, SetUpStep):
            return self._take_step(command, sent, cause, checked)
        outcome = super().carry_out(request, sent, cause, checked)
        if isinstance(command, OpenSetUp) and isinstance(outcome, Recorded):
            self._page.key = command.key
            self._page.supervisor = checked.supervisor
            self._page.heard_at = sent.at
        return outcome

    def _take_step(
        self, step: SetUpStep, sent: Sent, cause: str | None, checked: Checked
    ) -> CommandOutcome | Deferred:
        page = self._page
        table = self.recorded.table
        is_its_page = hmac.compare_digest(step.key, page.key)
        if not (table.setting_up and (is_its_page or step.step == "changes")):
            raise not_setting_up()
        if is_its_page:
            page.heard_at = sent.at
        if page.work is None:
            raise not_now(Message("setup.opening"))
        if not isinstance(checked, StepResult):
            return Deferred(SlowCheck.SETUP, partial(page.work, step, table))
        if checked.view:
            return checked.view
        signed = [
            replace(event, station=sent.station, supervisor=page.supervisor)
            for event in checked.events
        ]
        # The journal comes last, because it is the one thing that cannot be taken back.
        with checked.with_new_files(table.seq):
            return Recorded(self.recorded.record_all(signed, cause))

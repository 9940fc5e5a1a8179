"""Keeps a table running, and starts its loop afresh when set-up begins and when it ends."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.config.table.values import ConfigSection
from tablectl.controller.recorded_table import RecordedTable
from tablectl.journal.errors import JournalError
from tablectl.language.message import Message
from tablectl.service import assemble
from tablectl.service.checking import check_named_files
from tablectl.service.loop import TableLoop
from tablectl.setup.files import TableFiles
from tablectl.setup.handler import SetUpHandler, SetUpPage
from tablectl.setup.saving import undo_unrecorded_change
from tablectl.table.events import Event, SetUpClosed

if TYPE_CHECKING:
    from tablectl.sim.hardware import SimulatedHardware

# An open page asks twice a second, or once a minute if its browser has put it in the background.
ABANDONED_S = 90
WATCH_EVERY_S = 0.5
NOT_DEVICES = ("broker", "station")


class TableRunner:
    def __init__(
        self, files: TableFiles, config: Config, simulated: "SimulatedHardware | None" = None
    ) -> None:
        self._files = files
        self._config = config
        self._simulated = simulated
        self._page = SetUpPage()
        self._loop: TableLoop | None = None
        self._stopping = False

    def run(self, on_ready: Callable[[], object] = lambda: None) -> None:
        config_fault = None
        if undo_unrecorded_change(self._files.path, self._config.data_folder):
            config_fault = self._read_config_again()
        is_closed = self._run_one_loop(config_fault, on_ready, setting_up=False)
        while not self._stopping:
            config_fault = self._read_config_again()
            is_closed = self._run_one_loop(config_fault, lambda: None, setting_up=is_closed)

    def stop(self) -> None:
        """This is safe from a signal handler, or from another thread."""
        self._stopping = True
        if self._loop:
            self._loop.stop()

    def _read_config_again(self) -> Message | None:
        """Someone may have spoilt a file by hand, and the table must open all the same."""
        try:
            config = self._files.load()
            check_named_files(config)
        except SettingsError as error:
            return Message("setup.old_config_stands", problem=str(error))
        self._config = config
        return None

    def _run_one_loop(
        self, config_fault: Message | None, on_ready: Callable[[], object], *, setting_up: bool
    ) -> bool:
        """Runs until set-up begins or ends, and says whether the table is then closed."""
        config = _without_devices(self._config) if setting_up else self._config

        def on_event(_: Event) -> None:
            if recorded.table.setting_up != setting_up:
                loop.stop()

        handler = partial(SetUpHandler, self._page)
        # The session is closed last, when no worker can still be using it.
        with (
            ExitStack() as after_loop,
            assemble.table(config, self._simulated, on_event, handler, setting_up) as loop,
        ):
            self._loop = loop
            recorded: RecordedTable = loop.parts.recorded
            if config_fault:
                loop.parts.health.add_lasting_fault("config", config_fault)
            if setting_up:
                self._begin_session(loop, after_loop)
            on_ready()
            if not self._stopping:
                loop.run()
            if setting_up and recorded.table.setting_up:
                # The page has gone, or the service is stopping.
                with suppress(JournalError):
                    recorded.record(SetUpClosed())
            return recorded.table.setting_up and not setting_up

    def _begin_session(self, loop: TableLoop, stack: ExitStack) -> None:
        # It needs OpenCV, which a table with no camera is spared until now.
        from tablectl.setup.session import SetUpSession

        page = self._page
        show_live = loop.parts.publisher.live_view
        session = SetUpSession(self._files, self._config, self._simulated, show_live)
        page.work = session.work
        page.heard_at = time.monotonic()
        is_over = threading.Event()

        def reopen_if_abandoned() -> None:
            while not is_over.wait(WATCH_EVERY_S):
                if time.monotonic() - page.heard_at > ABANDONED_S:
                    loop.stop()

        def end_session() -> None:
            is_over.set()
            page.work = None
            session.close()

        stack.callback(end_session)
        threading.Thread(target=reopen_if_abandoned, name="set-up watch", daemon=True).start()


def _without_devices(config: Config) -> Config:
    """The session has the devices, so nothing that they see or that is pressed can be a roll."""
    sections = (name for name, value in config if isinstance(value, ConfigSection))
    devices = (name for name in sections if name not in NOT_DEVICES)
    return config.model_copy(update=dict.fromkeys(devices))

"""Keeps a table running, and starts its loop afresh when set-up begins and when it ends."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.config.table.values import ConfigSection
from tablectl.controller.setting_up import SetUpGate
from tablectl.journal.errors import JournalError
from tablectl.language.message import Message
from tablectl.service import assemble
from tablectl.service.checking import check_named_files
from tablectl.service.loop import TableLoop
from tablectl.setup.files import TableFiles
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
        self._gate = SetUpGate(is_offered=True)
        self._loop: TableLoop | None = None
        self._stopping = False

    def run(self, on_ready: Callable[[], object] = lambda: None) -> None:
        self._run_one_loop(None, on_ready)
        while not self._stopping:
            self._run_one_loop(self._read_config_again(), lambda: None)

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

    def _run_one_loop(self, config_fault: Message | None, on_ready: Callable[[], object]) -> None:
        gate = self._gate
        setting_up = gate.is_open
        config = _without_devices(self._config) if setting_up else self._config

        def on_event(_: Event) -> None:
            if gate.is_open != setting_up:
                loop.stop()

        # The bench is closed last, when no worker can still be using it.
        with (
            ExitStack() as after_loop,
            assemble.table(config, self._simulated, on_event, gate) as loop,
        ):
            self._loop = loop
            if config_fault:
                loop.parts.health.add_lasting_fault("config", config_fault)
            if setting_up:
                self._set_out_bench(loop, after_loop)
            on_ready()
            if not self._stopping:
                loop.run()
            if setting_up and gate.is_open:
                gate.key = None
                with suppress(JournalError):
                    loop.parts.recorded.record(SetUpClosed())

    def _set_out_bench(self, loop: TableLoop, stack: ExitStack) -> None:
        # It needs OpenCV, which a table with no camera is spared until now.
        from tablectl.setup.session import SetUpSession

        gate = self._gate
        bench = SetUpSession(self._files, self._simulated, loop.parts.publisher.live_view)
        gate.bench = bench
        gate.heard_at = time.monotonic()
        is_over = threading.Event()

        def reopen_if_abandoned() -> None:
            while not is_over.wait(WATCH_EVERY_S):
                if time.monotonic() - gate.heard_at > ABANDONED_S:
                    loop.stop()

        def clear_away() -> None:
            is_over.set()
            gate.bench = None
            bench.close()

        stack.callback(clear_away)
        threading.Thread(target=reopen_if_abandoned, name="set-up watch", daemon=True).start()


def _without_devices(config: Config) -> Config:
    """The bench has the devices, so nothing that they see or that is pressed can be a roll."""
    sections = (name for name, value in config if isinstance(value, ConfigSection))
    devices = (name for name in sections if name not in NOT_DEVICES)
    return config.model_copy(update=dict.fromkeys(devices))

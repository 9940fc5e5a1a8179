"""Every check that a config calls for, in order."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial

from tablectl.config.config_file import Config
from tablectl.doctor import machine, panel, sensors
from tablectl.doctor.finding import Finding, judged
from tablectl.journal.errors import FolderInUseError, JournalError
from tablectl.journal.store import FILE, open_journal
from tablectl.service import cameras, wiring
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.state import Table
from tablectl.vision.profile import Profile

KEYPAD_KEYS = ("1", "6")
Say = Callable[[str], object]


def examine(
    config: Config, simulated: SimulatedHardware | None, ask: panel.Ask | None, say: Say | None
) -> Iterator[Finding]:
    """With no `ask` and `say`, nobody is at the table."""
    table, last_event, running = Table(), None, False
    with ExitStack() as stack:
        if config.data is None:
            yield judged(
                "disk", False, "the config names no data folder", 'add data = "/var/lib/tablectl"'
            )
        elif (config.data / FILE).exists():
            try:
                journal = stack.enter_context(open_journal(config.data))
                table = journal.table_at(journal.seq)
                at = journal.event(journal.seq).get("at") if journal.seq else None
                last_event = datetime.fromisoformat(at) if at else None
                yield judged("journal", True, f"it opens, with {journal.seq} events")
            except FolderInUseError:
                running = True
            except JournalError as error:
                yield judged("journal", False, str(error), "check its owner, or restore a copy")
        if running:
            remedy = "stop it to check them: sudo systemctl stop tablectl"
            yield judged("devices", False, "the service is running, and holds them", remedy)
        else:
            yield from _devices(config, simulated, table, ask, say)
    yield machine.broker(config, running)
    if config.supervisors:
        yield machine.supervisors(config.supervisors)
    if config.data:
        yield from machine.disk(config.data)
    yield machine.clock(last_event)


def _devices(
    config: Config,
    simulated: SimulatedHardware | None,
    table: Table,
    ask: panel.Ask | None,
    say: Say | None,
) -> Iterator[Finding]:
    for part, camera in ("camera", config.camera), ("second_camera", config.second_camera):
        if camera and simulated and not camera.video:
            yield from sensors.camera(part, simulated.frames, Profile, live=False)
        elif camera:
            stream, profile = (
                partial(cameras.frames_of, camera),
                partial(cameras.profile_of, camera),
            )
            yield from sensors.camera(part, stream, profile, live=not camera.video)
    if serial := wiring.serial_of(config, simulated):
        yield from sensors.bridge_and_dice(serial, table)
    with closing(wiring.header_of(config, simulated)) as header:
        if lamps := wiring.lamps_of(config, header):
            yield from panel.lamps(lamps, ask)
        for device in wiring.inputs_of(config, header):
            buttons = config.buttons if device.name == "buttons" else None
            yield from panel.keys(device, list(buttons.pins) if buttons else KEYPAD_KEYS, say)

"""Every check that a config calls for, in order."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.table.file import Config
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.read_back import Mismatch
from tablectl.devices.dice.serial_dice import SerialDice
from tablectl.devices.inputs.buttons import Buttons
from tablectl.doctor import machine, sensors
from tablectl.doctor.finding import Finding, failed, passed
from tablectl.doctor.inputs import Tell, check_input
from tablectl.doctor.lamps import Ask, check_lamps
from tablectl.journal.data_folder import open_journal
from tablectl.journal.errors import FolderInUseError, JournalError
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.service import cameras, wiring
from tablectl.table.throws.readings import Expected
from tablectl.vision.view.profile import Profile

if TYPE_CHECKING:  # Its bridge needs a pseudo-terminal, which Windows lacks.
    from tablectl.sim.hardware import SimulatedHardware

KEYPAD_KEYS = ("1", "6")


def run_checks(
    config: Config, simulated: "SimulatedHardware | None", ask: Ask | None, tell: Tell | None
) -> Iterator[Finding]:
    """`ask` and `tell` are None if nobody is at the table."""
    expected = Expected()
    last_event_at = None
    running = False
    # The journal stays open meanwhile, so that the service cannot start and take the devices.
    with ExitStack() as stack:
        if config.data is None:
            remedy = 'add data = "/var/lib/tablectl"'
            yield failed("disk", "the config names no data folder", remedy)
        elif (config.data / JOURNAL_FILE).exists():
            try:
                journal = stack.enter_context(open_journal(config.data))
                expected = _expected(journal)
                last_event_at = _last_event_at(journal)
                yield passed("journal", f"it opens, with {journal.seq} events")
            except FolderInUseError:
                running = True
            except JournalError as error:
                yield failed("journal", str(error), "check its owner, or restore a copy")
        if running:
            remedy = "stop it to check them: sudo systemctl stop tablectl"
            yield failed("devices", "the service is running, and holds them", remedy)
        else:
            yield from check_devices(config, simulated, expected, ask, tell)
    yield from check_machine(config, running, last_event_at)


def check_devices(
    config: Config,
    simulated: "SimulatedHardware | None",
    expected: Expected,
    ask: Ask | None,
    tell: Tell | None,
) -> Iterator[Finding]:
    """Nothing else may be using them."""
    yield from _check_cameras(config, simulated)
    yield from _check_other_sensors(config, simulated, expected, ask, tell)
    yield from _check_lamps_and_inputs(config, simulated, ask, tell)


def check_machine(
    config: Config, running: bool, last_event_at: datetime | None
) -> Iterator[Finding]:
    yield machine.check_broker(config, running)
    if config.supervisors:
        yield machine.check_supervisors(config.supervisors)
    if config.data:
        yield from machine.check_disk(config.data)
    yield machine.check_clock(last_event_at)


def _expected(journal: Journal) -> Expected:
    table = journal.table_at(journal.seq)
    return Expected(enrolled=table.enrolled, resume_points=table.resume_points)


def _last_event_at(journal: Journal) -> datetime | None:
    at = journal.event(journal.seq).at if journal.seq else None
    return datetime.fromisoformat(at) if at else None


def _check_cameras(config: Config, simulated: "SimulatedHardware | None") -> Iterator[Finding]:
    sections = {"camera": config.camera, "second_camera": config.second_camera}
    for part, camera in sections.items():
        if camera and simulated and not camera.recording:
            yield from sensors.check_camera(part, simulated.frames, Profile, live=False)
        elif camera:
            differences: list[Mismatch] = []
            open_frames = partial(cameras.frames_of, camera, differences.extend)
            load_profile = partial(cameras.profile_of, camera)
            live = not camera.recording
            yield from sensors.check_camera(part, open_frames, load_profile, live=live)
            for difference in differences:
                yield sensors.finding_of(part, difference)


def _check_other_sensors(
    config: Config,
    simulated: "SimulatedHardware | None",
    expected: Expected,
    ask: Ask | None,
    tell: Tell | None,
) -> Iterator[Finding]:
    for sensor in wiring.sensors_of(config, simulated, preview=lambda _: None):
        if isinstance(sensor, SerialDice):
            yield from sensors.check_bridge_and_dice(sensor, expected, ask, tell)
        elif sensor.name != Camera.name:
            yield sensors.check_health(sensor, expected)


def _check_lamps_and_inputs(
    config: Config, simulated: "SimulatedHardware | None", ask: Ask | None, tell: Tell | None
) -> Iterator[Finding]:
    with closing(wiring.header_of(config, simulated)) as header:
        if lamps := wiring.lamps_of(config, header):
            yield from check_lamps(lamps, ask)
        for device in wiring.inputs_of(config, header):
            if config.buttons and device.name == Buttons.name:
                yield from check_input(device, list(config.buttons.pins), tell)
            else:
                yield from check_input(device, KEYPAD_KEYS, tell)

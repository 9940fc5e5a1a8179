"""Builds a running table from its config."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tablectl.archive.settings import CarriedSettings
from tablectl.archive.source import ArchiveSource
from tablectl.archive.watch import ArchiveWatch
from tablectl.config.house.file import Rules, load_rules
from tablectl.config.settings import SettingsError
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import BrokerConfig, Config
from tablectl.controller.authority import Authority
from tablectl.controller.command_handler import CommandHandler, HandlerParts
from tablectl.controller.command_queue import CommandQueue
from tablectl.controller.displays import Displays
from tablectl.controller.figures import FigureCounter
from tablectl.controller.heartbeat import Heartbeat
from tablectl.controller.own_events import OwnEvents
from tablectl.controller.recorded_table import RecordedTable, wall_clock
from tablectl.controller.restoring import account_for_restore
from tablectl.controller.sent import SlowCheck
from tablectl.controller.status import HealthWatch, PaceMeter
from tablectl.controller.supervisors import Supervisors
from tablectl.controller.throw_recorder import ThrowRecorder
from tablectl.devices.inputs.console import Console
from tablectl.devices.lamps.panel import Lamps
from tablectl.devices.sensor import Input, Sensor
from tablectl.health import Health
from tablectl.journal.data_folder import open_journal
from tablectl.journal.errors import FolderInUseError, JournalError
from tablectl.journal.evidence.files import EventFiles
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.journal.evidence.pictures import Pictures
from tablectl.journal.evidence.retention import MEGABYTE
from tablectl.journal.fingerprints import software_hash
from tablectl.language.message import Message
from tablectl.mqtt.home_assistant import discovery_messages
from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.publisher import Publisher
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.service import wiring
from tablectl.service.archiving import answering_archives
from tablectl.service.broker_link import announce_failure, controllers_link
from tablectl.service.downloads import Downloads
from tablectl.service.intake import Intake
from tablectl.service.loop import Parts, TableLoop
from tablectl.service.rival import RivalWatch
from tablectl.table.events import Event, EvidenceKind, SetUpClosed
from tablectl.table.showing.view import Conditions
from tablectl.table.supervision import change, sessions
from tablectl.table.throws.agreement import Agreement
from tablectl.table.throws.observe import Policy
from tablectl.table.throws.same_throw import AnsweredThrows
from tablectl.version import build_name

if TYPE_CHECKING:
    # It needs OpenCV, which a table with no camera is spared.
    from tablectl.sim.hardware import SimulatedHardware

WRONG_PINS_FILE = "wrong_pins.json"
MakeHandler = Callable[[HandlerParts], CommandHandler]


class Environment(NamedTuple):
    """All that a loop has of the world outside. The seeded simulation supplies its own."""

    recorded: RecordedTable
    # This takes what to call with each delivery, and what to call when the connection changes.
    connect: Callable[[Callable[[Delivery], object], Callable[[], object]], Link]
    workers: Mapping[SlowCheck, Executor]
    heartbeat: Heartbeat
    # This takes what to call with each frame of the camera's live view.
    make_sensors: Callable[[Callable[[bytes], None]], list[Sensor]] = lambda _: []
    inputs: tuple[Input, ...] = ()
    lamps: Lamps | None = None
    evidence: EvidenceKeeper | None = None
    archives: ArchiveWatch | None = None
    clock: Callable[[], float] = time.monotonic
    software: str = ""
    simulated: bool = False
    downloads: Downloads | None = None
    make_handler: MakeHandler = CommandHandler


@contextmanager
def table(
    config: Config,
    simulated: "SimulatedHardware | None" = None,
    on_event: Callable[[Event], object] = lambda _: None,
    make_handler: MakeHandler = CommandHandler,
    setting_up: bool = False,
) -> Iterator[TableLoop]:
    """Gives a loop that is ready to run. Simulated hardware goes below the same drivers."""
    data = config.data_folder
    topics = Topics(config.table)
    rules = load_rules(config.rules)
    broker = broker_of(config)
    software = software_hash()
    with ExitStack() as stack:
        try:
            journal = stack.enter_context(open_journal(data))
            recorded = RecordedTable(
                journal, wall_clock, simulated=simulated is not None, name=config.table
            )
            for kind in EvidenceKind:
                EventFiles(data, kind).set_aside_after(recorded.table.seq)
            account_for_restore(recorded, journal.last_known)
            if recorded.table.setting_up and not setting_up:
                # The last run was cut off in the middle of set-up.
                recorded.record(SetUpClosed())
            rules_fault = _bring_up_to_date(recorded, config, rules, software)
        except JournalError as error:
            # If the folder is in use, the status belongs to the controller that is using it.
            if config.broker.host and not isinstance(error, FolderInUseError):
                announce_failure(broker, topics, error)
            raise
        if config.broker.host is None:
            broker = stack.enter_context(own_broker(config.broker))
        header = stack.enter_context(closing(wiring.header_of(config, simulated)))
        evidence = stack.enter_context(closing(_evidence_keeper(config, recorded)))
        source = ArchiveSource(data, evidence.shelves, CarriedSettings(config))
        heartbeat = Heartbeat()
        rivals = RivalWatch(broker, topics, heartbeat, stop=lambda: loop.stop())
        # Nobody else can be using a broker that this process has only just started.
        objection = rivals.objection if config.broker.host else lambda: None
        environment = Environment(
            recorded,
            connect=partial(controllers_link, broker, topics, objection),
            workers={kind: stack.enter_context(_worker(kind)) for kind in SlowCheck},
            heartbeat=heartbeat,
            make_sensors=lambda live_view: list(wiring.sensors_of(config, simulated, live_view)),
            inputs=tuple(wiring.inputs_of(config, header)),
            lamps=wiring.lamps_of(config, header),
            evidence=evidence,
            archives=source.watch,
            software=software,
            simulated=simulated is not None,
            downloads=stack.enter_context(closing(Downloads(data, config.table))),
            make_handler=make_handler,
        )
        loop: TableLoop = loop_of(config, environment, on_event)
        if rules_fault:
            loop.parts.health.add_lasting_fault("rules", rules_fault)
        link = loop.parts.link
        with answering_archives(source, broker, config.table, journal, lambda: link.connection):
            yield loop
        if rivals.stood_down:
            raise SettingsError(rivals.stood_down)


def loop_of(
    config: Config, world: Environment, on_event: Callable[[Event], object] = lambda _: None
) -> TableLoop:
    """Joins the parts together. It opens nothing, and starts nothing."""
    recorded = world.recorded
    topics = Topics(config.table)
    intake = Intake(topics, config.commands_per_second, world.clock)
    # The link delivers nothing until the loop runs it, so the loop need not exist yet.
    link = world.connect(lambda delivery: loop.receive(delivery), intake.wake)
    announcements = discovery_messages(topics) if config.home_assistant else {}
    publisher = Publisher(link, topics, recorded.journal, announcements)
    sensors = world.make_sensors(publisher.live_view)
    supervisors = None
    if config.supervisors:
        supervisors = Supervisors(config.supervisors, config.data_folder / WRONG_PINS_FILE)
    pace = PaceMeter()
    console = Console(supervised=supervisors is not None)
    software = build_name(world.software)
    health = HealthWatch(
        recorded, link, sensors, world.inputs, world.lamps, software, _keeping_health(world)
    )
    counter = _figure_counter(world)
    answered = _answered_throws(config, recorded, world.clock())
    throws = ThrowRecorder(
        recorded,
        Policy(config.accept, only_when_out=bool(config.serial and config.serial.only_when_out)),
        Agreement([sensor.name for sensor in sensors]),
        answered,
        started_at=world.clock(),
        evidence=world.evidence,
        film_of_missed_throw=partial(_film_of_missed_throw, sensors),
    )
    authority = Authority(
        heartbeat=world.heartbeat,
        answered=answered,
        throws=throws,
        sensors=sensors,
        bets_close=config.bets_close,
        supervisors=supervisors,
        clock=world.clock,
    )
    files = world.downloads.part if world.downloads else None
    handler = world.make_handler(
        HandlerParts(recorded, authority, world.evidence, files, world.software)
    )
    displays = Displays(
        recorded,
        publisher,
        health=health,
        heartbeat=world.heartbeat,
        pace=pace,
        counter=counter,
        console=console,
        lamps=world.lamps,
        pictures=Pictures(config.data_folder) if config.camera else None,
    )
    parts = Parts(
        recorded=recorded,
        intake=intake,
        commands=CommandQueue(handler, world.workers, intake.inbox.put),
        throws=throws,
        console=console,
        sensors=sensors,
        inputs=world.inputs,
        link=link,
        publisher=publisher,
        displays=displays,
        health=health,
        pace=pace,
        counter=counter,
        own_events=OwnEvents(recorded, sensors, world.clock),
        chores=_chores(world, supervisors),
    )
    conditions = Conditions(
        config.accept,
        world.simulated,
        supervised=supervisors is not None,
        language=config.station.language,
    )
    loop: TableLoop = TableLoop(parts, conditions, world.clock, on_event)
    return loop


def _evidence_keeper(config: Config, recorded: RecordedTable) -> EvidenceKeeper:
    megabytes = {EvidenceKind.PICTURE: config.pictures_mb, EvidenceKind.FILM: config.films_mb}
    budgets = {kind: size * MEGABYTE for kind, size in megabytes.items() if config.camera}
    times = config.keeping_times
    return EvidenceKeeper(config.data_folder, times, budgets, recorded.unsealed.append)


def _keeping_health(world: Environment) -> dict[str, Callable[[], Health | None]]:
    evidence = world.evidence
    archives = world.archives
    recorded = world.recorded
    return {
        "disk": lambda: evidence.disk.health if evidence else None,
        "archive": lambda: archives.health(recorded.table.seq, world.clock()) if archives else None,
    }


def _figure_counter(world: Environment) -> FigureCounter:
    evidence = world.evidence
    archives = world.archives
    recorded = world.recorded
    return FigureCounter(
        disk_free=lambda: evidence.disk.free if evidence else None,
        archive_lag_s=lambda: (
            archives.lag_s(recorded.table.seq, world.clock()) if archives else None
        ),
    )


def _chores(world: Environment, supervisors: Supervisors | None) -> list[Callable[[], object]]:
    chores: list[Callable[[], object]] = []
    if world.downloads:
        chores.append(world.downloads.forget_abandoned)
    if supervisors:
        # The wrong tries belong to the worker that checks PINs.
        worker = world.workers[SlowCheck.PIN]
        chores.append(lambda: worker.submit(supervisors.forget_old_tries, world.clock()))
    return chores


def _bring_up_to_date(
    recorded: RecordedTable, config: Config, rules: Rules, software: str
) -> Message | None:
    """Records new software, and a new game or rules. Says why, if those must wait."""
    upgrade = sessions.upgraded(recorded.table, software)
    if upgrade:
        recorded.record(upgrade)
    try:
        new_rules = change.configured(recorded.table, config.game, rules.house, rules.wording)
    except Refusal as refusal:
        return Message("status.new_rules_wait", refusal=refusal.message)
    if new_rules:
        recorded.record(new_rules)
    return None


def _film_of_missed_throw(sensors: list[Sensor]) -> Callable[[], bytes] | None:
    # This is called only at a table with a camera, which has imported OpenCV already.
    from tablectl.devices.cameras.sensors import film_of_missed_throw

    return film_of_missed_throw(sensors)


def _answered_throws(config: Config, recorded: RecordedTable, now: float) -> AnsweredThrows:
    """After a crash, whoever keyed the last roll got no reply, and may well key it again."""
    answered = AnsweredThrows(config.same_throw_s)
    last = recorded.table.last
    if last and last.seq == recorded.table.seq:
        answered.notice(last, pressed_at=-math.inf, now=now)
    return answered


@contextmanager
def _worker(kind: SlowCheck) -> Iterator[Executor]:
    worker = ThreadPoolExecutor(1, f"{kind.name.lower()} checks")
    try:
        yield worker
    finally:
        worker.shutdown(cancel_futures=True)


@contextmanager
def own_broker(section: BrokerConfig) -> Iterator[Broker]:
    # This import costs 30 MB, which Mosquitto's users are spared.
    from tablectl.mqtt.broker.embedded import embedded_broker

    port = section.port
    with ExitStack() as stack:
        try:
            broker = stack.enter_context(embedded_broker(port))
        except OSError as error:
            raise SettingsError(
                f"cannot start the embedded broker on port {port}: {error.strerror}. If one is "
                f"already there, use it with --broker 127.0.0.1:{port}; else change broker.port"
            ) from None
        if section.websocket_port:
            stack.enter_context(wiring.websockets_of(broker, section.websocket_port))
        yield broker

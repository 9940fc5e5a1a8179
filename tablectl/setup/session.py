"""Does what the set-up page asks, while the table is closed and its devices are free."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tablectl.config.house.file import read_rules
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.language.message import Message, verbatim
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.refusal import Reason, Refusal
from tablectl.setup import values
from tablectl.setup.bridge import HeldBridge
from tablectl.setup.draft import Draft
from tablectl.setup.files import TableFiles
from tablectl.setup.handler import StepResult
from tablectl.setup.tabs import camera, dice, doctor, house, lamps, pins, teaching
from tablectl.setup.tabs.tab import Tab, TabContext
from tablectl.table.commands import SetUpStep
from tablectl.table.events import Event, SettingsChanged, SetUpClosed
from tablectl.table.state import Table
from tablectl.table.supervision import change

if TYPE_CHECKING:
    from tablectl.sim.hardware import SimulatedHardware

SomeTab = TypeVar("SomeTab", bound=Tab)
TABS: dict[str, Callable[[TabContext, values.Look], Tab]] = {
    "camera": camera.CameraTab,
    "house": house.HouseTab,
    "lamps": lamps.LampsTab,
    "dice": dice.DiceTab,
    "pins": pins.PinsTab,
    "doctor": doctor.DoctorTab,
    "teaching": teaching.TeachingTab,
}


class SetUpSession:
    """A camera or lamp is open only while its tab is shown. Use it from one thread at a time."""

    def __init__(
        self,
        files: TableFiles,
        simulated: "SimulatedHardware | None",
        show_live: Callable[[bytes], None],
    ) -> None:
        self._files = files
        self._simulated = simulated
        self._show_live = show_live
        self._bridge = HeldBridge(simulated)
        self._tab: Tab | None = None
        self._opened_for: object = None
        self._saves = 0

    def work(self, command: SetUpStep, table: Table) -> StepResult:
        step = values.values_of(command)
        try:
            if isinstance(step, values.Close):
                return StepResult(events=(SetUpClosed(),))
            if isinstance(step, values.Look):
                view = SetUpView(config_file=str(self._files.path))
                return StepResult(view=self._tab_for(step, table).fill_in(view, step, table))
            return self._prepare(step, table)
        except SettingsError as error:
            if isinstance(step, values.Look):
                raise Refusal(Reason.INVALID, verbatim(str(error))) from None
            raise _refusal(str(error)) from None

    def close(self) -> None:
        self._close_tab()
        self._bridge.close()

    def _close_tab(self) -> None:
        tab = self._tab
        self._tab = None
        if tab:
            tab.close()

    def _tab_for(self, look: values.Look, table: Table) -> Tab:
        wanted = (look.tab, look.camera, look.leds, look.action, look.attempt, self._saves)
        if self._tab is None or wanted != self._opened_for:
            self._close_tab()
            config = self._files.load()
            if look.tab == "doctor":
                self._bridge.close()  # The doctor opens every device for itself.
            else:
                self._bridge.hold(config, table)
            context = TabContext(config, table, self._simulated, self._show_live, self._bridge)
            self._tab = TABS[look.tab](context, look)
            self._opened_for = wanted
        self._bridge.follow(table)
        return self._tab

    def _prepare(self, step: values.Change, table: Table) -> StepResult:
        draft = Draft(self._files, self._files.load())
        try:
            self._draw_up(draft, step, table)
            config = draft.finish()
            new_rules = (*draft.events, *_new_rules(config, table))
        except BaseException:
            draft.discard()
            raise
        events = [*new_rules]
        if draft.changes:
            events.append(SettingsChanged(changes=tuple(draft.changes)))
        if not events:
            return StepResult(view=SetUpView(config_file=str(self._files.path)))
        return StepResult(events=tuple(events), with_new_files=partial(self._saving, draft))

    def _draw_up(self, draft: Draft, step: values.Change, table: Table) -> None:
        match step:
            case values.CameraSource():
                camera.change_source(draft, step)
            case values.Zones():
                problem = "zones can be drawn only on the camera's picture"
                self._open_tab(camera.CameraTab, problem).save_zones(draft, step)
            case values.ThrowsFrom():
                camera.change_side(draft, step)
            case values.KeepTeaching():
                self._open_tab(teaching.TeachingTab, "there is nothing to keep").keep(draft)
            case values.HouseSettings():
                house.change_house(draft, step, table)
            case values.ChainSettings():
                lamps.change_chain(draft, step, table)
            case values.LampMap():
                lamps.save_map(draft, step)
            case values.SerialPort():
                dice.change_port(draft, step)
            case values.SupervisorsPin():
                pins.change_pin(draft, step)

    def _open_tab(self, kind: type[SomeTab], problem: str) -> SomeTab:
        if not isinstance(self._tab, kind):
            raise SettingsError(problem)
        return self._tab

    @contextmanager
    def _saving(self, draft: Draft) -> Iterator[None]:
        self._saves += 1
        try:
            with draft.in_effect():
                yield
        except SettingsError as error:
            raise _refusal(str(error)) from None


def _new_rules(config: Config, table: Table) -> tuple[Event, ...]:
    """They take effect at once, so that the lamps' tab shows the new house's layout."""
    rules = read_rules(config.rules)
    event = change.configured(table, config.game, rules.house, rules.wording)
    return (event,) if event else ()


def _refusal(problem: str) -> Refusal:
    return Refusal(Reason.INVALID, Message("setup.not_done", problem=problem))

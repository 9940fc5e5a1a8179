"""Does what the set-up page asks, while the table is closed and its devices are free.

Every choice goes into one draft, and the devices are tried as the draft has them. The table's files
and its journal change only at Done.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.language.catalogue import say
from tablectl.language.message import Message, verbatim
from tablectl.mqtt.setup_view import Sentence, SetUpView
from tablectl.rules.refusal import Reason, Refusal
from tablectl.setup import values
from tablectl.setup.bridge import HeldBridge
from tablectl.setup.draft import Draft
from tablectl.setup.files import TableFiles
from tablectl.setup.handler import StepResult
from tablectl.setup.lessons import Lessons
from tablectl.setup.saving import NewFiles
from tablectl.setup.tabs import camera, dice, doctor, house, lamps, pins, teaching
from tablectl.setup.tabs.tab import Tab, TabContext
from tablectl.setup.trials import Trials
from tablectl.table.commands import SetUpStep
from tablectl.table.events import Event, RulesChanged, SettingsChanged, SetUpClosed
from tablectl.table.state import Table

if TYPE_CHECKING:
    from tablectl.sim.hardware import SimulatedHardware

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
        config: Config,
        simulated: "SimulatedHardware | None",
        show_live: Callable[[bytes], None],
    ) -> None:
        self._files = files
        self._folder = tempfile.TemporaryDirectory(prefix="tablectl-set-up-")
        self._draft = Draft(files, config, Path(self._folder.name))
        self._new_rules: RulesChanged | None = None
        self._context = TabContext(
            draft=lambda: self._draft,
            simulated=simulated,
            show_live=show_live,
            bridge=HeldBridge(simulated),
            trials={"camera": Trials(), "second_camera": Trials()},
            lessons=Lessons(Path(self._folder.name)),
        )
        self._tab: Tab | None = None
        self._opened_for: object = None
        self._lit = 1
        self._written: list[NewFiles] = []

    def work(self, command: SetUpStep, table: Table) -> StepResult:
        step = values.values_of(command)
        if isinstance(step, values.Close):
            return StepResult(events=(SetUpClosed(),))
        try:
            self._take_any_lesson(table)
            match step:
                case values.Done():
                    return self._finish(table)
                case values.Look():
                    return StepResult(view=self._look(step, table))
                case values.AskChanges():
                    pass
                case values.TrialMark():
                    self._context.trials[step.camera].mark(step)
                case values.Teach():
                    self._context.lessons.start(self._draft.config, step)
                case _:
                    self._change(partial(self._draw_up, step=step, table=table), table)
                    self._after_change(step)
        except SettingsError as error:
            if isinstance(step, values.Look):
                raise Refusal(Reason.INVALID, verbatim(str(error))) from None
            raise _refusal(str(error)) from None
        return StepResult(view=self._view(table))

    def close(self) -> None:
        self._close_tab()
        self._context.bridge.close()
        self._context.lessons.close()
        self._folder.cleanup()
        for new_files in self._written:
            new_files.discard_if_unused()

    def _view(self, table: Table) -> SetUpView:
        changes = [*self._draft.changes, *dice.changes_in_enrolment(self._draft, table)]
        if self._new_rules:
            changes.insert(0, house.in_words(self._new_rules))
        return SetUpView(config_file=str(self._files.path), changes=tuple(map(Sentence, changes)))

    def _look(self, look: values.Look, table: Table) -> SetUpView:
        self._lit = look.lit or self._lit
        drafted = self._as_drafted(table)
        wanted = (look.tab, look.camera, look.attempt)
        bridge = self._context.bridge
        if self._tab is None or wanted != self._opened_for:
            self._close_tab()
            if look.tab == "doctor":
                bridge.close()  # The doctor opens every device for itself.
            else:
                bridge.hold(self._draft.config, drafted)
            self._tab = TABS[look.tab](replace(self._context, table=drafted), look)
            self._opened_for = wanted
        bridge.follow(drafted)
        look = look.model_copy(update={"lit": self._lit})
        return self._tab.fill_in(self._view(table), look, drafted)

    def _as_drafted(self, table: Table) -> Table:
        enrolment = dice.enrolment_event(self._draft, table)
        return replace(
            table,
            house=self._new_rules.house if self._new_rules else table.house,
            enrolled=enrolment.enrolled if enrolment else table.enrolled,
        )

    def _close_tab(self) -> None:
        tab = self._tab
        self._tab = None
        if tab:
            tab.close()

    def _change(self, draw_up: Callable[[Draft], object], table: Table) -> None:
        draft = self._draft.copy()
        draw_up(draft)
        draft.check()
        self._new_rules = house.new_rules(draft, table)
        self._draft = draft

    def _draw_up(self, draft: Draft, step: values.Change, table: Table) -> None:
        match step:
            case values.CameraSource():
                camera.change_source(draft, step)
            case values.Zones():
                size = self._tab.size if isinstance(self._tab, camera.CameraTab) else None
                camera.change_zones(draft, step, size)
            case values.ThrowsFrom():
                draft.set(f"{step.camera}.throws_from", step.side)
            case values.HouseSettings():
                house.change_house(draft, step, table)
            case values.ChainSettings():
                lamps.change_chain(draft, step, table)
            case values.LampMap():
                lamps.change_map(draft, step)
            case values.SerialPort():
                dice.change_port(draft, step)
            case values.Enrolment():
                dice.change_enrolment(draft, step, table)
            case values.SupervisorsPin():
                pins.change_pin(draft, step)

    def _after_change(self, step: values.Change) -> None:
        if isinstance(step, values.CameraSource):
            self._context.trials[step.camera].start_again()
        if isinstance(step, values.ChainSettings):
            self._lit = 1
        # A WLED takes a second to start, so the lamps stay open all through their walk.
        if not isinstance(step, values.LampMap):
            self._opened_for = None

    def _take_any_lesson(self, table: Table) -> None:
        with self._context.lessons.finished() as lesson:
            if lesson:
                self._change(partial(teaching.change_teaching, lesson=lesson), table)
                self._opened_for = None

    def _finish(self, table: Table) -> StepResult:
        if self._context.lessons.is_running:
            raise Refusal(Reason.INVALID, Message("setup.still_learning"))
        # Someone may have edited the config since the last step.
        self._change(lambda _: None, table)
        draft = self._draft
        lamps.check_is_mapped(draft)
        lines = tuple(say(change) for change in draft.changes)
        events: list[Event | None] = [
            self._new_rules,
            dice.enrolment_event(draft, table),
            SettingsChanged(changes=lines) if lines else None,
            SetUpClosed(),
        ]
        new_files = NewFiles(self._files.path, draft.new_files())
        self._written.append(new_files)
        return StepResult(
            events=tuple(filter(None, events)), with_new_files=partial(_saving, draft, new_files)
        )


@contextmanager
def _saving(draft: Draft, new_files: NewFiles, seq: int) -> Iterator[None]:
    try:
        with new_files.in_place(seq):
            yield
    except SettingsError as error:
        raise _refusal(str(error)) from None
    draft.note_that_it_is_saved()


def _refusal(problem: str) -> Refusal:
    return Refusal(Reason.INVALID, Message("setup.not_done", problem=problem))

"""Runs `tablectl teach` on a copy of a camera's profile, whichever tab is shown meanwhile."""

import json
import shutil
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tablectl.config.profile.file import load_profile
from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import CameraConfig
from tablectl.config.table.file import Config
from tablectl.language.message import Message
from tablectl.service.own_command import CommandError, OwnCommand
from tablectl.setup.values import Teach
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.teaching.trial import LessonVerdict

FLAGS = {"learn": [], "undo": ["--undo"], "forget": ["--forget"]}
CAMERA_NUMBERS = {"camera": 1, "second_camera": 2}


class NewTeaching(NamedTuple):
    section: str
    teaching: Teaching


class Lessons:
    def __init__(self, folder: Path) -> None:
        # This is what came of the last job.
        self.outcome: tuple[Message, ...] = ()
        self._copy = folder / "taught.json"
        self._worker = ThreadPoolExecutor(1, "teaching")
        self._command: OwnCommand | None = None
        self._job: Future[NewTeaching | None] | None = None

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, config: Config, asked: Teach) -> None:
        camera: CameraConfig | None = getattr(config, asked.camera)
        if camera is None:
            raise SettingsError("there is no camera to teach")
        if self.is_running:
            return  # The key was pressed twice.
        self._command = OwnCommand(
            [
                "teach",
                "--json",
                f"--data={config.data_folder}",
                f"--profile={self._copy}",
                f"--camera={CAMERA_NUMBERS[asked.camera]}",
                *FLAGS[asked.action],
            ]
        )
        self._job = self._worker.submit(self._teach, self._command, asked.camera, camera.profile)

    @contextmanager
    def finished(self) -> Iterator[NewTeaching | None]:
        """Gives a job's result once. If the block cannot use it, the outcome says why."""
        job = self._job
        if job is None or not job.done():
            yield None
            return
        self._job = None
        try:
            yield job.result()
        except SettingsError as error:
            self.outcome = (Message("setup.teaching_failed", error=str(error)),)

    def close(self) -> None:
        if self._command:
            self._command.cancel()
        self._worker.shutdown()

    def _teach(self, command: OwnCommand, section: str, profile: Path | None) -> NewTeaching | None:
        try:
            self._copy.unlink(missing_ok=True)
            if profile and profile.exists():
                shutil.copyfile(profile, self._copy)
            answer = json.loads(command.run())["cameras"][0]
            self.outcome = tuple(_in_words(answer))
            if answer["changed"]:
                return NewTeaching(section, load_profile(self._copy).teaching)
        except (CommandError, OSError) as error:
            self.outcome = (Message("setup.teaching_failed", error=str(error)),)
        return None


def _in_words(answer: dict[str, Any]) -> Iterator[Message]:
    """The command's own words would say that a lesson is in use, which is not so until Done."""
    throws = answer["usable"]
    match answer["reason"]:
        case LessonVerdict.TOO_FEW_THROWS:
            yield Message("setup.too_few_throws", throws=throws)
        case LessonVerdict.ALL_READ:
            yield Message("setup.all_read", throws=throws)
        case LessonVerdict.FACES_MISSING:
            yield Message("setup.faces_missing", throws=throws)
        case LessonVerdict.MISREADS | LessonVerdict.NO_BETTER:
            yield Message("setup.lesson_no_better", throws=throws)
        case _:
            pass
    if answer["before"] and answer["after"]:
        yield Message(
            "setup.lesson_compared",
            throws=answer["kept_aside"],
            right=answer["after"]["right"],
            wrong=answer["after"]["wrong"],
            right_before=answer["before"]["right"],
            wrong_before=answer["before"]["wrong"],
        )

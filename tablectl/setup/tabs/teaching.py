"""The tab that teaches a camera its table's dice. It works on a copy, until the result is kept."""

import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from tablectl.config.profile.file import load_profile
from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import CameraConfig
from tablectl.mqtt.setup_view import SetUpView, TeachingView
from tablectl.service.own_command import CommandError, OwnCommand
from tablectl.setup.draft import Draft
from tablectl.setup.tabs.camera import replace_profile, saved_profile
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import Look
from tablectl.table.state import Table

FLAGS = {"status": ["--status"], "learn": [], "undo": ["--undo"], "forget": ["--forget"]}
CAMERA_NUMBERS = {"camera": 1, "second_camera": 2}


class TeachingTab:
    def __init__(self, context: TabContext, look: Look) -> None:
        camera: CameraConfig | None = getattr(context.config, look.camera)
        if camera is None:
            raise SettingsError("there is no camera to teach")
        self._section = look.camera
        self._profile = camera.profile
        self._folder = tempfile.TemporaryDirectory(prefix="tablectl-teaching-")
        self._copy = Path(self._folder.name) / "profile.json"
        self._command = OwnCommand(
            [
                "teach",
                "--json",
                f"--data={context.config.data_folder}",
                f"--profile={self._copy}",
                f"--camera={CAMERA_NUMBERS[look.camera]}",
                *FLAGS[look.action],
            ]
        )
        self._worker = ThreadPoolExecutor(1, "teaching")
        self._outcome = self._worker.submit(self._teach)

    def _teach(self) -> TeachingView:
        try:
            if self._profile and self._profile.exists():
                shutil.copyfile(self._profile, self._copy)
            answer = json.loads(self._command.run())
        except (CommandError, OSError) as error:
            return TeachingView(running=False, message=f"It failed: {error}")
        return TeachingView(running=False, message=answer["message"], can_keep=answer["changed"])

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        shown = self._outcome.result() if self._outcome.done() else TeachingView(running=True)
        return replace(view, teaching=shown)

    def keep(self, draft: Draft) -> None:
        if not (self._outcome.done() and self._outcome.result().can_keep):
            raise SettingsError("there is nothing to keep")
        teaching = load_profile(self._copy).teaching
        profile = replace(saved_profile(self._profile), teaching=teaching)
        name = replace_profile(draft, self._section, profile)
        lesson = f"lesson {teaching.lesson.version}" if teaching.lesson else "no lesson"
        draft.changes.append(f"{name}: the dice are now read with {lesson}")

    def close(self) -> None:
        self._command.cancel()
        self._worker.shutdown()
        self._folder.cleanup()

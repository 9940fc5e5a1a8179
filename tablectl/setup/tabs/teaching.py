"""The tab that teaches a camera its table's dice."""

from dataclasses import replace

from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import CameraConfig
from tablectl.language.message import Message
from tablectl.mqtt.setup_view import Sentence, SetUpView, TeachingView
from tablectl.setup.draft import Draft
from tablectl.setup.lessons import NewTeaching
from tablectl.setup.tabs.camera import replace_profile, saved_profile
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import Look
from tablectl.table.state import Table
from tablectl.vision.teaching.lesson import Teaching


class TeachingTab:
    def __init__(self, context: TabContext, look: Look) -> None:
        draft = context.draft()
        camera: CameraConfig | None = getattr(draft.config, look.camera)
        if camera is None:
            raise SettingsError("there is no camera to teach; choose one on the Camera tab")
        self._lessons = context.lessons
        self._drafted = saved_profile(camera.profile).teaching
        saved_path = draft.saved_path(f"{look.camera}.profile", camera.profile)
        self._in_use = saved_profile(saved_path).teaching

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        now = _lesson_in(self._in_use)
        later = _lesson_in(self._drafted)
        said = [*self._lessons.outcome, Message("setup.read_now_with", lesson=now)]
        if later != now:
            said.append(Message("setup.read_later_with", lesson=later))
        teaching = TeachingView(
            running=self._lessons.is_running,
            said=tuple(map(Sentence, said)),
            can_undo=bool(self._drafted.earlier),
            can_forget=self._drafted.lesson is not None,
        )
        return replace(view, teaching=teaching)

    def close(self) -> None:
        pass


def change_teaching(draft: Draft, lesson: NewTeaching) -> None:
    camera: CameraConfig | None = getattr(draft.config, lesson.section)
    if camera is None:
        raise SettingsError("there is no camera to teach")
    profile = replace(saved_profile(camera.profile), teaching=lesson.teaching)
    name = replace_profile(draft, lesson.section, profile)
    change = Message("setup.changed_lesson", file=name, lesson=_lesson_in(lesson.teaching))
    draft.note(f"{lesson.section}.profile", "lesson", change)


def _lesson_in(teaching: Teaching) -> Message:
    if teaching.lesson is None:
        return Message("setup.no_lesson")
    return Message("setup.lesson", number=teaching.lesson.version)

"""The camera's tab: its source, its zones, the side that throws come from, and trial throws."""

import base64
import itertools
import re
from collections import deque
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from tablectl.config.profile.file import load_profile, profile_as_saved
from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import SOURCE_KEYS, CameraConfig, source_edits
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.capture import Frames
from tablectl.devices.cameras.read_back import ReadBack
from tablectl.health import Health
from tablectl.mqtt.setup_view import CameraView, Outline, SetUpView, Trial
from tablectl.service.cameras import frames_of, profile_of
from tablectl.setup.draft import Draft
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import CameraSource, Look, ThrowsFrom, Zones
from tablectl.table.state import Table
from tablectl.vision.ends import EndReport
from tablectl.vision.pictures.frames import DamagedFrame, size_of
from tablectl.vision.reading import annotate
from tablectl.vision.view.profile import Profile, Zone
from tablectl.vision.view.side import ANYWHERE

MOST_TRIALS = 100
# No die could lie in a zone that has less of the picture than this.
LEAST_ZONE = 0.0005
PROFILE_NAMES = {"camera": "camera.json", "second_camera": "second-camera.json"}


class CameraTab:
    def __init__(self, context: TabContext, look: Look) -> None:
        self._context = context
        self._section = look.camera
        self._config: CameraConfig | None = getattr(context.config, look.camera)
        self._trials = deque[Trial](maxlen=MOST_TRIALS)
        self._numbers = itertools.count(1)
        self._size: tuple[int, int] | None = None
        self._profile = Profile()
        self._camera = None
        if self._config:
            with suppress(OSError):  # The camera's health says what is wrong with it.
                self._profile = profile_of(self._config)
            self._camera = self._started(self._config)

    def _started(self, config: CameraConfig) -> Camera:
        read_back = ReadBack()
        camera = Camera(
            partial(self._measured_frames, config, read_back),
            partial(profile_of, config),
            self._context.show_live,
            live=not (config.recording or self._context.simulated),
            read_back=read_back,
        )
        # A trial is always of two dice, even if the game wants a single die next.
        camera.expect(replace(self._context.table.expected_of_sensors(), dice=2))
        camera.start(self._add_trial)
        return camera

    def _measured_frames(self, config: CameraConfig, read_back: ReadBack) -> Frames:
        simulated = None if config.recording else self._context.simulated
        source = simulated.frames() if simulated else frames_of(config, read_back.tell)
        with closing(source) as frames:
            for at, frame in frames:
                self._size = frame.size
                yield at, frame

    def _add_trial(self, report: EndReport) -> None:
        throw = report.throw
        jpeg = None
        with suppress(DamagedFrame):
            picture = annotate.evidence([(throw.frame.whole(), throw.sighting)])
            jpeg = base64.b64encode(annotate.jpeg(picture)).decode()
        doubt = throw.sighting.doubt
        trial = Trial(
            number=next(self._numbers),
            dice=() if doubt else throw.sighting.faces,
            doubt=Health(False, doubt) if doubt else None,
            came_from=throw.came_from,
            jpeg=jpeg,
        )
        self._trials.append(trial)

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        has_second = self._context.config.second_camera is not None
        if not (self._config and self._camera):
            return replace(view, camera=CameraView(has_second=has_second))
        health = self._camera.health()
        profile = self._profile
        trials = list(self._trials)
        pictured = max(look.pictured, trials[-1].number - 1) if trials else 0
        camera = CameraView(
            has_second=has_second,
            source=_source_of(self._config),
            health=health,
            area=_as_shares(profile.area, profile) if profile.area else None,
            ignored=tuple(_as_shares(zone, profile) for zone in profile.ignored),
            throws_from=profile.throws_from or ANYWHERE,
            trials=tuple(
                trial if trial.number > pictured else replace(trial, jpeg=None) for trial in trials
            ),
        )
        return replace(view, camera=camera)

    def close(self) -> None:
        if self._camera:
            self._camera.stop()

    def save_zones(self, draft: Draft, zones: Zones) -> None:
        size = self._size
        if not (self._config and size):
            raise SettingsError("zones can be drawn only once the camera has given a picture")
        path = self._config.profile
        profile = replace(
            _profile_to_draw_on(path, size),
            area=_as_pixels(zones.area, size) if zones.area else None,
            ignored=tuple(_as_pixels(zone, size) for zone in zones.ignored),
        )
        name = replace_profile(draft, self._section, profile)
        area = "in one area" if zones.area else "anywhere"
        draft.changes.append(f"{name}: dice count {area}, and ignored zones: {len(zones.ignored)}")


def replace_profile(draft: Draft, section: str, profile: Profile) -> str:
    """Gives the name of the profile's file."""
    camera: CameraConfig = getattr(draft.config, section)
    draft.keep_camera()
    data = profile_as_saved(profile)
    return draft.replace_file(f"{section}.profile", camera.profile, PROFILE_NAMES[section], data)


def change_source(draft: Draft, change: CameraSource) -> None:
    draft.keep_camera()
    if change.source is None:
        draft.set(change.camera, None)
        return
    source = change.source.strip()
    module = re.fullmatch(r"module\s*([0-9])", source, re.IGNORECASE)
    edits = {**dict.fromkeys(SOURCE_KEYS), "module": int(module[1])} if module else None
    for key, value in (edits or source_edits(source)).items():
        draft.set(f"{change.camera}.{key}", value)


def change_side(draft: Draft, change: ThrowsFrom) -> None:
    draft.keep_camera()
    draft.set(f"{change.camera}.throws_from", change.side)


def _source_of(camera: CameraConfig) -> str:
    if camera.module is not None:
        return f"module {camera.module}"
    return str(camera.video or camera.device)


def saved_profile(path: Path | None) -> Profile:
    try:
        return load_profile(path) if path and path.exists() else Profile()
    except OSError as error:
        raise SettingsError(str(error)) from None


def _profile_to_draw_on(path: Path | None, size: tuple[int, int]) -> Profile:
    """What was measured on a picture of another size is of no use on this one."""
    profile = saved_profile(path)
    if profile.size_mismatch(size):
        profile = replace(profile, empty=None, overlap=None, edge=None, plane=None, lens=None)
    return replace(profile, size=size)


def _as_pixels(corners: list[list[float]], size: tuple[int, int]) -> Zone:
    if cv2.contourArea(np.array(corners, np.float32)) < LEAST_ZONE:
        raise SettingsError("a zone is too small or too thin to hold a die; draw it again")
    width, height = size
    return tuple((round(x * width, 1), round(y * height, 1)) for x, y in corners)


def _as_shares(zone: Zone, profile: Profile) -> Outline:
    size = profile.size if profile.empty is None else size_of(profile.empty)
    shares = np.clip(np.array(zone) / np.array(size), 0, 1).round(4)
    return tuple(map(tuple, shares.tolist()))

"""The camera's tab: its source, its zones, the side that throws come from, and trial throws."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from tablectl.config.profile.file import load_profile, profile_as_saved
from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import CameraConfig, source_edits
from tablectl.devices.cameras.attached import attached_cameras
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.capture import Frames
from tablectl.devices.cameras.read_back import ReadBack
from tablectl.devices.cameras.stream_url import HIDDEN, StreamUrl
from tablectl.language.message import Message
from tablectl.mqtt.setup_view import CameraView, Outline, SetUpView
from tablectl.service.cameras import frames_of, profile_of
from tablectl.setup.draft import Draft
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import CameraSource, Look, Zones
from tablectl.table.state import Table
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.view.profile import Profile, Zone
from tablectl.vision.view.side import ANYWHERE

# No die could lie in a zone that has less of the picture than this.
LEAST_ZONE = 0.0005
PROFILE_NAMES = {"camera": "camera.json", "second_camera": "second-camera.json"}


class CameraTab:
    def __init__(self, context: TabContext, look: Look) -> None:
        config = context.draft().config
        self.size: tuple[int, int] | None = None
        self._context = context
        self._has_second = config.second_camera is not None
        self._config: CameraConfig | None = getattr(config, look.camera)
        self._trials = context.trials[look.camera]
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
        camera.start(self._trials.add)
        return camera

    def _measured_frames(self, config: CameraConfig, read_back: ReadBack) -> Frames:
        simulated = None if config.recording else self._context.simulated
        source = simulated.frames() if simulated else frames_of(config, read_back.tell)
        with closing(source) as frames:
            for at, frame in frames:
                self.size = frame.size
                yield at, frame

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        camera = CameraView(has_second=self._has_second, attached=attached_cameras())
        if self._config and self._camera:
            profile = self._profile
            camera = replace(
                camera,
                source=_source_of(self._config),
                health=self._camera.health(),
                area=_as_shares(profile.area, profile) if profile.area else None,
                ignored=tuple(_as_shares(zone, profile) for zone in profile.ignored),
                can_clear=bool(profile.area or profile.ignored or self._is_of_another_size()),
                throws_from=profile.throws_from or ANYWHERE,
                trials=self._trials.shown(look.pictured),
                missed=self._trials.missed,
            )
        return replace(view, camera=camera)

    def _is_of_another_size(self) -> bool:
        return bool(self.size and self._profile.size_mismatch(self.size))

    def close(self) -> None:
        if self._camera:
            self._camera.stop()


def change_zones(draft: Draft, zones: Zones, size: tuple[int, int] | None) -> None:
    """`size` is that of the camera's picture. Zones can be cleared without one."""
    camera: CameraConfig | None = getattr(draft.config, zones.camera)
    is_clearing = not (zones.area or zones.ignored)
    if camera is None or not (size or is_clearing):
        raise SettingsError("zones can be drawn only on the camera's picture")
    profile = replace(saved_profile(camera.profile), area=None, ignored=())
    if size and profile.size_mismatch(size):
        # What was measured on a picture of another size is of no use on this one.
        profile = replace(profile, empty=None, overlap=None, edge=None, plane=None, lens=None)
    if size and not is_clearing:
        profile = replace(
            profile,
            size=size,
            area=_as_pixels(zones.area, size) if zones.area else None,
            ignored=tuple(_as_pixels(zone, size) for zone in zones.ignored),
        )
    name = replace_profile(draft, zones.camera, profile)
    if zones.area:
        change = Message("setup.changed_area", file=name, ignored=len(zones.ignored))
    else:
        change = Message("setup.changed_anywhere", file=name, ignored=len(zones.ignored))
    draft.note(f"{zones.camera}.profile", "zones", change)


def replace_profile(draft: Draft, section: str, profile: Profile) -> str:
    """Gives the name of the profile's file."""
    camera: CameraConfig = getattr(draft.config, section)
    data = profile_as_saved(profile)
    return draft.replace_file(f"{section}.profile", camera.profile, PROFILE_NAMES[section], data)


def change_source(draft: Draft, change: CameraSource) -> None:
    if change.source is None:
        draft.turn_off(change.camera)
        return
    camera: CameraConfig | None = getattr(draft.config, change.camera)
    source = change.source.strip()
    if HIDDEN in source:
        source = _with_hidden_parts(source, camera)
    for key, value in source_edits(source).items():
        draft.set(f"{change.camera}.{key}", value)


def _with_hidden_parts(source: str, camera: CameraConfig | None) -> str:
    filled_in = None
    if camera and isinstance(camera.device, StreamUrl):
        filled_in = camera.device.filled_in(source)
    if filled_in is None:
        raise SettingsError(f"type the address in full, with the password in place of {HIDDEN}")
    return filled_in


def _source_of(camera: CameraConfig) -> str:
    if camera.module is not None:
        return f"module {camera.module}"
    if isinstance(camera.device, StreamUrl):
        return camera.device.without_secrets
    return str(camera.video or camera.device)


def saved_profile(path: Path | None) -> Profile:
    try:
        return load_profile(path) if path and path.exists() else Profile()
    except OSError as error:
        raise SettingsError(str(error)) from None


def _as_pixels(corners: list[list[float]], size: tuple[int, int]) -> Zone:
    if cv2.contourArea(np.array(corners, np.float32)) < LEAST_ZONE:
        raise SettingsError("a zone is too small or too thin to hold a die; draw it again")
    width, height = size
    return tuple((round(x * width, 1), round(y * height, 1)) for x, y in corners)


def _as_shares(zone: Zone, profile: Profile) -> Outline:
    size = profile.size if profile.empty is None else size_of(profile.empty)
    shares = np.clip(np.array(zone) / np.array(size), 0, 1).round(4)
    return tuple(map(tuple, shares.tolist()))

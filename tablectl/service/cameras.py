"""The cameras that a config names."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tablectl.config.profile.file import load_profile, profile_stamp
from tablectl.config.table.cameras import CameraConfig
from tablectl.devices.cameras import capture
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.network import stream_frames
from tablectl.devices.cameras.pi_module import module_frames
from tablectl.devices.cameras.read_back import ReadBack, Told
from tablectl.devices.cameras.sensors import CameraPair, SingleCamera
from tablectl.devices.cameras.stream_url import StreamUrl
from tablectl.devices.cameras.usb import usb_frames
from tablectl.devices.cameras.video_file import video_frames
from tablectl.devices.sensor import Sensor
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.side import side_named

if TYPE_CHECKING:  # Its bridge needs a pseudo-terminal, which Windows lacks.
    from tablectl.sim.hardware import SimulatedHardware

Preview = Callable[[bytes], None]


def cameras_of(
    first: CameraConfig,
    second: CameraConfig | None,
    simulated: "SimulatedHardware | None",
    preview: Preview,
    *,
    filming: bool,
) -> Sensor:
    def camera_of(config: CameraConfig) -> Camera:
        shown = preview if config.preview else None
        if simulated and not config.recording:
            return Camera(simulated.frames, lambda: simulated.profile, shown, filming=filming)
        read_back = ReadBack()
        return Camera(
            partial(frames_of, config, read_back.tell),
            partial(profile_of, config),
            shown,
            live=not config.recording,
            filming=filming,
            read_back=read_back,
            profile_stamp=lambda: config.profile and profile_stamp(config.profile),
        )

    # The simulated table has only one camera, so a second must be a video.
    if second and (second.recording or not simulated):
        return CameraPair(camera_of(first), camera_of(second))
    return SingleCamera(camera_of(first))


def frames_of(camera: CameraConfig, told: Told = lambda _: None) -> capture.Frames:
    if camera.recording:
        return capture.paced(video_frames(camera.recording, camera.fps))
    if isinstance(camera.device, StreamUrl):
        return stream_frames(camera.device, camera.ca_file, camera.fps, told)
    mode = capture.Mode(camera.width, camera.height, camera.fps, camera.exposure_ms, camera.focus)
    if camera.module is not None:
        return module_frames(camera.module, mode, told)
    assert camera.device is not None
    return usb_frames(camera.device, mode, told, any_size=not camera.names_a_size)


def profile_of(camera: CameraConfig) -> Profile:
    profile = load_profile(camera.profile) if camera.profile else Profile()
    if camera.throws_from:
        return replace(profile, throws_from=side_named(camera.throws_from))
    return profile

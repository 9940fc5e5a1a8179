"""The cameras that a config names."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tablectl.config.devices import CameraConfig
from tablectl.config.profile_file import load_profile
from tablectl.devices import capture
from tablectl.devices.camera import Camera, CameraPair
from tablectl.devices.pi_camera import module_frames
from tablectl.devices.sensor import Sensor
from tablectl.devices.usb_camera import usb_frames
from tablectl.devices.video_file import video_frames
from tablectl.sim.hardware import SimulatedHardware
from tablectl.vision.profile import Profile
from tablectl.vision.side import side_named


def cameras_of(
    first: CameraConfig,
    second: CameraConfig | None,
    simulated: SimulatedHardware | None,
    preview: Callable[[bytes], None],
    *,
    filming: bool,
) -> Sensor:
    def one(camera: CameraConfig) -> Camera:
        shown = preview if camera.preview else None
        if simulated and not camera.video:
            return Camera(simulated.frames, preview=shown, filming=filming)
        frames, profile = partial(frames_of, camera), partial(profile_of, camera)
        return Camera(frames, profile, shown, live=not camera.video, filming=filming)

    paired = second and (second.video or not simulated)  # the simulated table has one camera
    return CameraPair(one(first), one(second)) if second and paired else one(first)


def frames_of(camera: CameraConfig) -> capture.Frames:
    if camera.video:
        return capture.paced(video_frames(camera.video, camera.fps))
    mode = capture.Mode(camera.width, camera.height, camera.fps, camera.exposure_ms, camera.focus)
    if camera.module is not None:
        return module_frames(camera.module, mode)
    assert camera.device
    return usb_frames(camera.device, mode)


def profile_of(camera: CameraConfig) -> Profile:
    profile = load_profile(camera.profile) if camera.profile else Profile()
    if camera.throws_from:
        return replace(profile, throws_from=side_named(camera.throws_from))
    return profile

"""The frames and the profile that a camera's section of the config names."""

from tablectl.devices import capture
from tablectl.devices.pi_camera import module_frames
from tablectl.devices.usb_camera import usb_frames
from tablectl.service.config import CameraConfig
from tablectl.service.profile_file import load_profile
from tablectl.vision.profile import Profile


def frames_of(camera: CameraConfig) -> capture.Frames:
    if camera.video:
        return capture.paced(capture.video_frames(camera.video))
    mode = capture.Mode(camera.width, camera.height, camera.fps, camera.exposure_ms, camera.focus)
    if camera.module is not None:
        return module_frames(camera.module, mode)
    assert camera.device
    return usb_frames(camera.device, mode)


def profile_of(camera: CameraConfig) -> Profile:
    return load_profile(camera.profile) if camera.profile else Profile()

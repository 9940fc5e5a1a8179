"""The config's section for a camera."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator, ValidationInfo, model_validator

from tablectl.config.table.values import ANY_CASE, ConfigSection, Off, Where, between, path_from
from tablectl.devices.cameras.stream_url import StreamUrl, looks_like_url, with_scheme

MOST_CAMERA_NUMBER = 255
SOURCE_KEYS = ("device", "module", "video")
MODULE = re.compile(r"module\s*([0-9])", re.IGNORECASE)


def _source(written: object, info: ValidationInfo) -> int | StreamUrl | Path:
    if isinstance(written, str) and written.isascii() and written.strip().isdecimal():
        written = int(written)
    if type(written) is int:
        if not 0 <= written <= MOST_CAMERA_NUMBER:
            raise ValueError(f"must be from 0 to {MOST_CAMERA_NUMBER}, if it is a camera's number")
        return written
    if not isinstance(written, str):
        raise ValueError("must be a camera's number, or a path or URL in quotes")
    if looks_like_url(written):
        return StreamUrl(written)
    return path_from(written, info)


def source_edits(source: str) -> dict[str, str | int | None]:
    """The keys that put a section on a source that someone has typed. None takes a key out."""
    edits: dict[str, str | int | None] = dict.fromkeys((*SOURCE_KEYS, "off"))
    if module := MODULE.fullmatch(source):
        edits["module"] = int(module[1])
    elif source.isascii() and source.isdecimal():
        edits["device"] = int(source)
    else:
        edits["device"] = with_scheme(source)
    return edits


def _without_password(source: object) -> object:
    return str(source) if isinstance(source, StreamUrl) else source


Source = Annotated[
    int | StreamUrl | Path, PlainValidator(_source), PlainSerializer(_without_password)
]
ThrowsFrom = Annotated[Literal["left", "right", "top", "bottom", "anywhere"], ANY_CASE]


class CameraConfig(ConfigSection):
    # This is a USB camera's path or number, or an MJPEG or RTSP URL.
    device: Source | None = None
    # This is the number of a Pi camera module, in place of `device`.
    module: Annotated[int, between(0, 3)] | None = None
    # This recording is played once, in place of `device`.
    video: Where | None = None
    # Calibrating, teaching and the set-up page write this file.
    profile: Where | None = None
    # At a craps end, throws fly in from this side of the picture. It overrides the profile.
    throws_from: ThrowsFrom | None = None
    # These two are in pixels. Without them, a stream or a USB camera is taken at the size that it
    # gives.
    width: Annotated[int, between(320, 4608)] = 1920
    height: Annotated[int, between(240, 4608)] = 1080
    # A recording is played at its own rate, or at this one if it has none.
    fps: Annotated[int, between(10, 120)] = 30
    # These two are measured when the camera opens, unless they are given. Focus is in a USB
    # camera's own units, or a module's dioptres.
    exposure_ms: Annotated[float, between(0.1, 100)] | None = None
    focus: Annotated[float, between(0, 1023)] | None = None
    # An `https` or `rtsps` stream must have this certificate, or one that it has signed. Without
    # it, the system's authorities are trusted.
    ca_file: Where | None = None
    # It publishes a small live picture, which the station then shows.
    preview: bool = False
    # The device is not used, and its other keys are kept for another day.
    off: Off = False

    @property
    def recording(self) -> Path | None:
        """The video file that stands in for a camera. `device` may name one too."""
        if isinstance(self.device, Path) and self.device.suffix and self.device.is_file():
            return self.device
        return self.video

    @property
    def names_a_size(self) -> bool:
        return not self.model_fields_set.isdisjoint(("width", "height"))

    @model_validator(mode="before")
    @classmethod
    def _url_is_a_device(cls, section: Any) -> Any:
        """People write a stream's URL under either key."""
        if not isinstance(section, dict) or not looks_like_url(str(section.get("video"))):
            return section
        if "device" in section:
            raise ValueError("has both device and video; give only one")
        return {("device" if key == "video" else key): value for key, value in section.items()}

    @model_validator(mode="after")
    def _one_source(self) -> "CameraConfig":
        if [self.device, self.module, self.video].count(None) != 2:
            raise ValueError(
                "needs either device (a USB camera or a stream), module (a Pi camera) or video "
                "(a file), and only one"
            )
        if self.exposure_ms and self.exposure_ms > 1000 / self.fps:
            raise ValueError(f"exposure_ms can be at most {1000 / self.fps:.1f} at {self.fps} fps")
        return self

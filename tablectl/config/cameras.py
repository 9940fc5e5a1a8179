"""The config's section for a camera."""

from typing import Annotated, Literal

from pydantic import model_validator

from tablectl.config.values import ANY_CASE, Section, Where, between

ThrowsFrom = Annotated[Literal["left", "right", "top", "bottom", "anywhere"], ANY_CASE]


class CameraConfig(Section):
    device: Where | None = None
    module: Annotated[int, between(0, 3)] | None = None
    video: Where | None = None
    profile: Where | None = None
    throws_from: ThrowsFrom | None = None
    width: Annotated[int, between(320, 4608)] = 1920
    height: Annotated[int, between(240, 4608)] = 1080
    fps: Annotated[int, between(10, 120)] = 30
    exposure_ms: Annotated[float, between(0.1, 100)] | None = None
    focus: Annotated[float, between(0, 1023)] | None = None
    preview: bool = False

    @model_validator(mode="after")
    def _one_source(self) -> "CameraConfig":
        if [self.device, self.module, self.video].count(None) != 2:
            raise ValueError(
                "needs either device (a USB camera), module (a Pi camera) or video (a file), "
                "and only one"
            )
        if self.exposure_ms and self.exposure_ms > 1000 / self.fps:
            raise ValueError(f"exposure_ms can be at most {1000 / self.fps:.1f} at {self.fps} fps")
        return self

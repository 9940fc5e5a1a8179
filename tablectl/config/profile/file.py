"""A camera's profile as one JSON file, with any picture of the empty table inside it."""

import base64
import json
from pathlib import Path
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from tablectl.config.profile.lessons import SavedTeaching
from tablectl.safe_files import replace_file
from tablectl.vision.pictures.frames import DamagedFrame, JpegFrame, size_of
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading import annotate
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.view.lens import Lens
from tablectl.vision.view.plane import Plane
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.side import Side

VERSION: Final = 4
MOST_BYTES = 20_000_000
Pixels = Annotated[float, Field(ge=-1e5, le=1e5)]
Zone = Annotated[tuple[tuple[Pixels, Pixels], ...], Field(min_length=3, max_length=200)]
Length = Annotated[int, Field(ge=1, le=100_000)]


class _Saved(BaseModel):
    """Version 2 added `throws_from`. Version 3 added `size` and `teaching`, and needs no key.

    In version 4, a lesson may have no patterns.
    """

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    version: Literal[1, 2, 3, 4]
    size: tuple[Length, Length] | None = None
    edge: Annotated[float, Field(ge=8, le=1000)] | None = None
    area: Zone | None = None
    ignored: Annotated[tuple[Zone, ...], Field(max_length=100)] = ()
    overlap: Annotated[tuple[Zone, ...], Field(max_length=100)] | None = None
    plane: Plane | None = None
    lens: Lens | None = None
    throws_from: Side | None = None
    teaching: SavedTeaching = SavedTeaching()
    empty: str | None = None

    @model_validator(mode="after")
    def _pixels_have_a_picture(self) -> "_Saved":
        in_pixels = self.edge, self.area, self.ignored, self.overlap, self.plane, self.lens
        if any(in_pixels) and self.size is None and self.empty is None:
            raise ValueError("what is measured in pixels needs the picture's size")
        return self


def save_profile(profile: Profile, path: Path) -> None:
    replace_file(path, profile_as_saved(profile))


def profile_as_saved(profile: Profile) -> bytes:
    """Raises ValueError for an unusable profile."""
    empty = profile.empty
    try:
        saved = _Saved(
            version=VERSION,
            size=profile.size if empty is None else size_of(empty),
            edge=profile.edge,
            area=profile.area,
            ignored=profile.ignored,
            overlap=profile.overlap,
            plane=profile.plane,
            lens=profile.lens,
            throws_from=profile.throws_from,
            teaching=SavedTeaching.of(profile.teaching),
            empty=None if empty is None else base64.b64encode(annotate.jpeg(empty, 95)).decode(),
        )
    except ValidationError as error:
        raise ValueError(f"the profile cannot be saved ({_first_fault(error)})") from None
    return _as_bytes(saved)


def save_teaching(teaching: Teaching, path: Path) -> None:
    """Leaves the rest of the file as it is now, and makes the file if there is none."""
    saved = _read(path) if path.exists() else _Saved(version=VERSION)
    saved = saved.model_copy(update={"teaching": SavedTeaching.of(teaching)})
    replace_file(path, _as_bytes(saved))


def _as_bytes(saved: _Saved) -> bytes:
    # A file has the oldest version that can hold it, so that a table can still be rolled back.
    version = 4 if saved.teaching.has_a_lesson_without_patterns() else 3
    saved = saved.model_copy(update={"version": version})
    return f"{saved.model_dump_json(indent=1)}\n".encode()


def load_profile(path: Path) -> Profile:
    """Raises OSError, as a device does: a bad profile stops its camera and not the table."""
    saved = _read(path)
    try:
        return _opened(saved)
    except ValueError as error:
        raise _unusable(path, str(error)) from None


def profile_stamp(path: Path) -> object:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _read(path: Path) -> _Saved:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
        fields = json.loads(path.read_text("utf-8-sig"))
        version = fields.get("version") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise ValueError(f"it is version {version}, from a later tablectl")
        return _Saved.model_validate(fields)
    except OSError as error:
        problem = error.strerror
    except ValidationError as error:
        problem = _first_fault(error)
    except (ValueError, RecursionError) as error:
        problem = str(error)
    raise _unusable(path, problem)


def _unusable(path: Path, problem: str | None) -> OSError:
    return OSError(f"{path} is not a usable profile ({problem}); make one with tablectl calibrate")


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"])) or "the file"
    return f"{place}: {fault['msg'].removeprefix('Value error, ')}"


def _opened(saved: _Saved) -> Profile:
    return Profile(
        empty=None if saved.empty is None else _empty_table(saved.empty),
        area=saved.area,
        ignored=saved.ignored,
        overlap=saved.overlap,
        edge=saved.edge,
        plane=saved.plane,
        lens=saved.lens,
        throws_from=saved.throws_from,
        size=saved.size,
        teaching=saved.teaching.opened(),
    )


def _empty_table(text: str) -> Picture:
    try:
        return JpegFrame(base64.b64decode(text)).whole()
    except DamagedFrame:
        raise ValueError("its picture of the empty table is damaged") from None

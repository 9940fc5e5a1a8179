"""A camera's profile as one JSON file, with the picture of the empty table inside it."""

import base64
import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tablectl.vision import annotate
from tablectl.vision.frames import DamagedFrame, JpegFrame
from tablectl.vision.lens import Lens
from tablectl.vision.nets import Picture
from tablectl.vision.plane import Plane
from tablectl.vision.profile import Profile
from tablectl.vision.side import Side

VERSION = 2
MOST_BYTES = 20_000_000
Pixels = Annotated[float, Field(ge=-1e5, le=1e5)]
Zone = Annotated[tuple[tuple[Pixels, Pixels], ...], Field(min_length=3, max_length=200)]


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    version: Literal[1, 2]
    edge: Annotated[float, Field(ge=8, le=1000)]
    area: Zone | None
    ignored: Annotated[tuple[Zone, ...], Field(max_length=100)]
    overlap: Annotated[tuple[Zone, ...], Field(max_length=100)] | None
    plane: Plane
    lens: Lens | None
    throws_from: Side | None = None  # Version 1 did not have this key.
    empty: str


def save_profile(profile: Profile, path: Path) -> None:
    """The old file stays whole until the new one is."""
    assert profile.empty is not None
    empty = base64.b64encode(annotate.jpeg(profile.empty, 95)).decode()
    fields = {key: value for key, value in asdict(profile).items() if key != "empty"}
    saved = _Saved.model_validate({"version": VERSION, **fields, "empty": empty})
    draft = path.with_name(f"{path.name}.part")
    draft.write_text(saved.model_dump_json(indent=1) + "\n", "utf-8")
    draft.replace(path)


def load_profile(path: Path) -> Profile:
    """Raises OSError, as a device does: a bad profile stops its camera and not the table."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
        return _parsed(json.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        problem = error.strerror
    except ValidationError as error:
        fault = error.errors()[0]
        problem = f"{'.'.join(map(str, fault['loc'])) or 'the file'}: {fault['msg']}"
    except (ValueError, RecursionError) as error:
        problem = str(error)
    raise OSError(f"{path} is not a usable profile ({problem}); make one with tablectl calibrate")


def _parsed(fields: object) -> Profile:
    version = fields.get("version") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise ValueError(f"it is version {version}, from a later tablectl")
    saved = _Saved.model_validate(fields)
    return Profile(
        empty=_empty_table(saved.empty),
        area=saved.area,
        ignored=saved.ignored,
        overlap=saved.overlap,
        edge=saved.edge,
        plane=saved.plane,
        lens=saved.lens,
        throws_from=saved.throws_from,
    )


def _empty_table(text: str) -> Picture:
    try:
        return JpegFrame(base64.b64decode(text)).whole()
    except DamagedFrame:
        raise ValueError("its picture of the empty table is damaged") from None

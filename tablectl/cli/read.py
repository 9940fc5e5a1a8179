"""`tablectl read`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
from tqdm import tqdm

from tablectl.cli.options import json_option
from tablectl.devices.capture import video_frames
from tablectl.rules.codec import Json
from tablectl.vision.nets import Picture
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throws import ThrowDetector

VIDEOS = {".avi", ".h264", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov", ".mp4", ".mpg", ".webm"}
MOST_BYTES = 100_000_000


@click.command()
@json_option
@click.option("--empty", metavar="IMAGE", help="The same view with no dice or chips on it.")
@click.option("--dice", type=click.IntRange(1, 12), default=2, help="Dice to a throw, in a video.")
@click.argument("files", nargs=-1, required=True, metavar="IMAGE... | VIDEO...")
def read(as_json: bool, empty: str | None, dice: int, files: tuple[str, ...]) -> None:
    """Read the dice in pictures, or the throws in a video, as the service would."""
    try:
        cloth = None if empty is None else _picture(Path(empty))
    except OSError as error:
        raise click.BadParameter(str(error), param_hint="--empty") from None
    recogniser, failed = Recogniser(), False
    for file in tqdm(files, unit="file", leave=False, delay=1, disable=None):
        try:
            if Path(file).suffix.lower() in VIDEOS:
                answers = _throws(recogniser, Path(file), dice)
            else:
                answers = _still(recogniser, Path(file), cloth)
            for answer in answers:
                _say({"file": file, **answer}, as_json)
        except OSError as error:
            failed = True
            tqdm.write(f"Error: {error}", sys.stderr)
            if as_json:
                _say({"file": file, "status": "unsure", "reason": str(error), "error": True}, True)
    sys.exit(failed)


def _picture(path: Path) -> Picture:
    try:
        data = np.fromfile(path, np.uint8, MOST_BYTES + 1)
    except OSError as error:
        raise OSError(f"{path} cannot be read: {error.strerror}") from None
    if data.size > MOST_BYTES:
        raise OSError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB for a picture")
    try:
        picture = cv2.imdecode(data, cv2.IMREAD_COLOR)
    except cv2.error:  # an empty file, or absurd dimensions
        picture = None
    if picture is None:
        raise OSError(f"{path} is not a picture that OpenCV can read, nor named as a video")
    return picture


def _still(recogniser: Recogniser, path: Path, cloth: Picture | None) -> Iterator[Json]:
    picture = _picture(path)
    if cloth is not None and cloth.shape != picture.shape:
        sizes = [f"{p.shape[1]}×{p.shape[0]}" for p in (picture, cloth)]
        raise OSError(f"{path} is {sizes[0]}, but the --empty picture is {sizes[1]}")
    sighting = recogniser.read(picture, cloth)
    if sighting.dice:
        yield _answer(sighting.faces, sighting.doubt)
    else:
        yield {"status": "no_dice", "reason": "no dice were found"}


def _throws(recogniser: Recogniser, path: Path, dice: int) -> Iterator[Json]:
    detector, none = ThrowDetector(recogniser), True
    with tqdm(desc=path.name, unit="frame", leave=False, delay=1, disable=None) as progress:
        for at, frame in video_frames(path, progress.reset):
            progress.update()
            if throw := detector.watch(at, frame, dice):
                none = False
                yield {"time_s": round(at, 3), **_answer(throw.faces, throw.doubt)}
    if none:
        tqdm.write(f"{path}: no throws", sys.stderr)


def _answer(faces: tuple[int, ...], doubt: str | None) -> Json:
    return {"status": "unsure", "reason": doubt} if doubt else {"status": "ok", "faces": faces}


def _say(answer: Json, as_json: bool) -> None:
    when = f" at {answer['time_s']:.1f} s" if "time_s" in answer else ""
    faces = " ".join(map(str, answer.get("faces", ())))
    doubt = f"unsure: {answer['reason']}" if answer["status"] == "unsure" else answer.get("reason")
    tqdm.write(json.dumps(answer) if as_json else f"{answer['file']}{when}: {faces or doubt}")
    sys.stdout.flush()

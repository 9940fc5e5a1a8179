"""`tablectl read`."""

import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click
from tqdm import tqdm

from tablectl.cli.options import from_option, json_option
from tablectl.cli.pictures import check_size, picture_of_view, save_new
from tablectl.config.profile.file import load_profile
from tablectl.devices.cameras.video_file import USUAL_FPS, video_frames
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import DamagedFrame, Frame, PlainFrame
from tablectl.vision.reading import annotate
from tablectl.vision.reading.dice import Sighting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.side import side_named

VIDEOS = {
    *(".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".webm"),
    *(".264", ".265", ".h264", ".h265", ".hevc", ".mjpeg", ".mjpg"),  # These are raw streams.
}
USUAL_DICE = 2
PICTURE_QUALITY = 90
NO_DICE = "no dice were found"
a_path = click.Path(path_type=Path)


class Seen(NamedTuple):
    at: float | None  # Only a throw in a video has a time.
    frame: Frame
    sighting: Sighting


@click.command()
@json_option
@click.option("--empty", type=a_path, metavar="IMAGE", help="The same view with no dice or chips.")
@click.option("--profile", type=a_path, metavar="FILE", help="From `calibrate` or `teach`.")
@click.option(
    "--dice",
    type=click.IntRange(1, 12),
    help=f"Dice to a throw.  [default: {USUAL_DICE} in a video, and any number in a picture]",
)
@from_option
@click.option(
    "--fps",
    type=click.IntRange(1, 1000),
    default=USUAL_FPS,
    show_default=True,
    help="Frames a second, for a video with no times in it, such as .h264 or .mjpeg.",
)
@click.option(
    "--annotate",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a marked picture of each answer here.",
)
@click.argument("files", nargs=-1, required=True, metavar="IMAGE... | VIDEO...")
def read(
    as_json: bool,
    empty: Path | None,
    profile: Path | None,
    dice: int | None,
    throws_from: str | None,
    fps: int,
    folder: Path | None,
    files: tuple[str, ...],
) -> None:
    """Read the dice in pictures, or the throws in a video, as the service would."""
    view = _load_view(profile, empty)
    if throws_from:
        view = replace(view, throws_from=side_named(throws_from))
    recogniser = Recogniser(view)
    failed = False
    for file in tqdm(files, unit="file", leave=False, delay=1, disable=None):
        answered = False
        try:
            for seen in _read_file(recogniser, Path(file), dice, fps):
                answered = True
                _report(file, seen, folder, as_json)
        except OSError as error:
            failed = True
            tqdm.write(f"Error: {error}", sys.stderr)
            if as_json and not answered:
                answer = {"file": file, "status": "unsure", "reason": str(error), "error": True}
                _print(json.dumps(answer))
    sys.exit(1 if failed else 0)


def _load_view(profile_file: Path | None, empty: Path | None) -> Profile:
    try:
        profile = load_profile(profile_file) if profile_file else Profile()
    except OSError as error:
        raise click.BadParameter(str(error), param_hint="--profile") from None
    try:
        return replace(profile, empty=picture_of_view(profile, empty)) if empty else profile
    except OSError as error:
        raise click.BadParameter(str(error), param_hint="--empty") from None


def _read_file(recogniser: Recogniser, path: Path, dice: int | None, fps: int) -> Iterator[Seen]:
    if path.suffix.lower() in VIDEOS:
        yield from _read_video(recogniser, path, dice or USUAL_DICE, fps)
    else:
        yield _read_picture(recogniser, path, dice)


def _read_picture(recogniser: Recogniser, path: Path, dice: int | None) -> Seen:
    picture = picture_of_view(recogniser.profile, path)
    fault = recogniser.view_fault(picture)
    sighting = Sighting((), fault.value) if fault else recogniser.read(picture, dice)
    return Seen(None, PlainFrame(picture), sighting)


def _read_video(recogniser: Recogniser, path: Path, dice: int, fps: int) -> Iterator[Seen]:
    detector = ThrowDetector(recogniser)
    found_a_throw = False
    at = 0.0
    with tqdm(desc=path.name, unit="frame", leave=False, delay=1, disable=None) as progress:
        for at, frame in video_frames(path, fps, progress.reset):
            progress.update()
            earlier_fault = detector.fault
            check_size(recogniser.profile, path, frame.size)
            try:
                throw = detector.watch(at, frame, dice, recogniser.profile.throws_from)
            except DamagedFrame as damage:
                why = say(damage.message)
                tqdm.write(f"{path} at {at:.1f} s: a frame was skipped, as {why}", sys.stderr)
                continue
            if throw:
                found_a_throw = True
                yield Seen(at, throw.frame, throw.sighting)
            if detector.fault and detector.fault != earlier_fault:
                tqdm.write(f"{path} from {at:.1f} s: {say(detector.fault.value)}", sys.stderr)
    last = detector.interrupted(Message("doubts.video_ended"))
    if last and last.sighting.dice:
        yield Seen(at, last.frame, last.sighting)
    elif not found_a_throw:
        tqdm.write(f"{path}: no throws", sys.stderr)


def _report(file: str, seen: Seen, folder: Path | None, as_json: bool) -> None:
    """The answer is printed even if its picture cannot be written."""
    answer = {"file": file, **_as_json(seen)}
    try:
        if folder:
            answer["picture"] = str(_annotate(seen, Path(file), folder))
    finally:
        _print(json.dumps(answer) if as_json else _as_line(file, seen))


def _as_json(seen: Seen) -> Mapping[str, object]:
    when = {} if seen.at is None else {"time_s": round(seen.at, 3)}
    if seen.sighting.doubt:
        return {**when, "status": "unsure", "reason": say(seen.sighting.doubt)}
    if seen.sighting.dice:
        return {**when, "status": "ok", "faces": seen.sighting.faces}
    return {"status": "no_dice", "reason": NO_DICE}


def _as_line(file: str, seen: Seen) -> str:
    when = "" if seen.at is None else f" at {round(seen.at, 3):.1f} s"
    return f"{file}{when}: {_in_words(seen.sighting) or NO_DICE}"


def _in_words(sighting: Sighting) -> str:
    if sighting.doubt:
        return f"unsure: {say(sighting.doubt)}"
    return " ".join(map(str, sighting.faces))


def _annotate(seen: Seen, source: Path, folder: Path) -> Path:
    try:
        picture = seen.frame.whole()
    except DamagedFrame as damage:
        raise OSError(f"cannot mark a picture of {source}: {say(damage.message)}") from None
    annotated = annotate.annotated(picture, seen.sighting, _in_words(seen.sighting) or "no dice")
    ending = "read" if seen.at is None else f"{seen.at:07.2f}s"
    stem = f"{source.stem[:200]}-{ending}"
    return save_new(annotate.jpeg(annotated, PICTURE_QUALITY), folder, stem)


def _print(line: str) -> None:
    tqdm.write(line)
    sys.stdout.flush()

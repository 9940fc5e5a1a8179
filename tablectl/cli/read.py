"""`tablectl read`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
from tqdm import tqdm

from tablectl.cli.options import from_option, json_option
from tablectl.cli.pictures import load_picture, save_new
from tablectl.config.profile_file import load_profile
from tablectl.devices.video_file import USUAL_FPS, video_frames
from tablectl.rules.codec import Json
from tablectl.vision import annotate
from tablectl.vision.frames import DamagedFrame, Frame, PlainFrame, size_of
from tablectl.vision.nets import Picture
from tablectl.vision.profile import Profile
from tablectl.vision.recogniser import Recogniser, Sighting
from tablectl.vision.side import side_named
from tablectl.vision.throws import ThrowDetector

VIDEOS = {
    *(".avi", ".m4v", ".mkv", ".mov", ".mp4", ".mpg", ".webm"),
    *(".264", ".265", ".h264", ".h265", ".hevc", ".mjpeg", ".mjpg"),  # raw streams
}
Seen = tuple[float | None, Frame, Sighting]  # with the time, in a video
a_path = click.Path(path_type=Path)


@click.command()
@json_option
@click.option("--empty", type=a_path, metavar="IMAGE", help="The same view with no dice or chips.")
@click.option("--profile", type=a_path, metavar="FILE", help="A profile from `tablectl calibrate`.")
@click.option("--dice", type=click.IntRange(1, 12), default=2, help="Dice to a throw, in a video.")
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
    dice: int,
    throws_from: str | None,
    fps: int,
    folder: Path | None,
    files: tuple[str, ...],
) -> None:
    """Read the dice in pictures, or the throws in a video, as the service would."""
    known = _known(profile, empty)
    if throws_from:
        known = replace(known, throws_from=side_named(throws_from))
    recogniser, failed = Recogniser(known), False
    for file in tqdm(files, unit="file", leave=False, delay=1, disable=None):
        path, said = Path(file), False
        try:
            video = path.suffix.lower() in VIDEOS
            for seen in _throws(recogniser, path, dice, fps) if video else _still(recogniser, path):
                answer = {"file": file, **_answer(seen)}
                try:
                    answer |= {"picture": str(_annotate(seen, path, folder))} if folder else {}
                finally:
                    _say(answer, as_json)
                    said = True
        except OSError as error:
            failed = True
            tqdm.write(f"Error: {error}", sys.stderr)
            if as_json and not said:
                _say({"file": file, "status": "unsure", "reason": str(error), "error": True}, True)
    sys.exit(failed)


def _known(profile: Path | None, empty: Path | None) -> Profile:
    try:
        known = load_profile(profile) if profile else Profile()
    except OSError as error:
        raise click.BadParameter(str(error), param_hint="--profile") from None
    try:
        return replace(known, empty=_fitting_picture(known, empty)) if empty else known
    except OSError as error:
        raise click.BadParameter(str(error), param_hint="--empty") from None


def _check_fit(profile: Profile, path: Path, size: tuple[int, int]) -> None:
    if misfit := profile.misfit(size):
        raise OSError(f"{path}: {misfit}")


def _fitting_picture(profile: Profile, path: Path) -> Picture:
    picture = load_picture(path)
    _check_fit(profile, path, size_of(picture))
    return picture


def _still(recogniser: Recogniser, path: Path) -> Iterator[Seen]:
    picture = _fitting_picture(recogniser.profile, path)
    fault = recogniser.view_fault(picture)
    sighting = Sighting((), fault.value) if fault else recogniser.read(picture)
    yield None, PlainFrame(picture), sighting


def _throws(recogniser: Recogniser, path: Path, dice: int, fps: int) -> Iterator[Seen]:
    detector, none, at = ThrowDetector(recogniser), True, 0.0
    with tqdm(desc=path.name, unit="frame", leave=False, delay=1, disable=None) as progress:
        for at, frame in video_frames(path, fps, progress.reset):
            progress.update()
            before = detector.fault
            _check_fit(recogniser.profile, path, frame.size)
            try:
                throw = detector.watch(at, frame, dice, recogniser.profile.throws_from)
            except DamagedFrame as damage:
                tqdm.write(f"{path} at {at:.1f} s: a frame was skipped, as {damage}", sys.stderr)
                continue
            if throw:
                none = False
                yield at, throw.frame, throw.sighting
            if detector.fault not in (None, before):
                tqdm.write(f"{path} from {at:.1f} s: {detector.fault.value}", sys.stderr)
    last = detector.interrupted("the video ended too soon after the throw")
    if last and last.sighting.dice:
        yield at, last.frame, last.sighting
    elif none:
        tqdm.write(f"{path}: no throws", sys.stderr)


def _answer(seen: Seen) -> Json:
    at, _, sighting = seen
    when = {} if at is None else {"time_s": round(at, 3)}
    if sighting.doubt:
        return {**when, "status": "unsure", "reason": sighting.doubt}
    if sighting.dice:
        return {**when, "status": "ok", "faces": sighting.faces}
    return {"status": "no_dice", "reason": "no dice were found"}


def _annotate(seen: Seen, source: Path, folder: Path) -> Path:
    at, frame, sighting = seen
    try:
        picture = frame.whole()
    except DamagedFrame as damage:
        raise OSError(f"cannot mark a picture of {source}: {damage}") from None
    stem = f"{source.stem[:200]}-{'read' if at is None else f'{at:07.2f}s'}"
    return save_new(annotate.jpeg(annotate.annotated(picture, sighting), 90), folder, stem)


def _say(answer: Json, as_json: bool) -> None:
    when = f" at {answer['time_s']:.1f} s" if "time_s" in answer else ""
    faces = " ".join(map(str, answer.get("faces", ())))
    doubt = f"unsure: {answer['reason']}" if answer["status"] == "unsure" else answer.get("reason")
    tqdm.write(json.dumps(answer) if as_json else f"{answer['file']}{when}: {faces or doubt}")
    sys.stdout.flush()

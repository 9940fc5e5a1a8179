"""`tablectl teach`."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import click
import cv2

from tablectl.cli.options import configured, json_option
from tablectl.cli.pictures import picture_of_view, split_faces
from tablectl.cli.records import opened_journal
from tablectl.cli.teach_report import CameraReport, TeachAction, summary, trial_in_words
from tablectl.config.profile.file import load_profile, profile_stamp, save_profile, save_teaching
from tablectl.config.table.file import Config
from tablectl.journal.evidence.films import Films
from tablectl.records.scoring.vouched_throws import examples_for
from tablectl.vision.pictures.frames import JpegFrame, size_of
from tablectl.vision.reading.annotate import jpeg
from tablectl.vision.reading.dice import typed_faces
from tablectl.vision.teaching.examples import LabelledThrow, usual_view
from tablectl.vision.teaching.trial import LEAST_THROWS, try_teaching
from tablectl.vision.view.profile import Profile

MOST_THROWS = 400
KEPT_QUALITY = 97
NICENESS = 10


@click.command()
@configured("data")
@click.option(
    "--profile",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The profile to teach.  [default: the config's]",
)
@click.option(
    "--empty",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="IMAGE",
    help="With pictures: the same view with no dice or chips.",
)
@click.option("--camera", type=click.IntRange(1, 2), help="Only this camera.  [default: each]")
@click.option(
    "--throws",
    type=click.IntRange(LEAST_THROWS, MOST_THROWS),
    default=100,
    show_default=True,
    help="Use at most so many of the latest throws.",
)
@click.option("--status", is_flag=True, help="Only say what has been learnt.")
@click.option("--undo", is_flag=True, help="Go back to before the last lesson, or --forget.")
@click.option("--forget", is_flag=True, help="Read dice as if nothing had been taught.")
@click.option(
    "--background", is_flag=True, help="For a timer: do nothing after --undo or --forget."
)
@json_option
@click.argument("pictures", nargs=-1, metavar="[IMAGE=FACES]...")
def teach(
    config: Config,
    profile: Path | None,
    empty: Path | None,
    camera: int | None,
    throws: int,
    background: bool,
    as_json: bool,
    pictures: tuple[str, ...],
    **flags: bool,
) -> None:
    """Learn this table's dice from the throws that the crew confirmed or keyed.

    A quarter of the throws are kept aside, and what is learnt is adopted only if it reads those
    better. The table may be running: its camera takes the lesson up between two throws.

    \b
    From saved pictures of one view, each with its faces in any order:
      tablectl teach --profile camera.json --empty bare.jpg a.jpg=3-5 b.jpg=2-2 ...
    """
    chosen = [TeachAction(flag) for flag, given in flags.items() if given]
    if len(chosen) + background > 1:
        raise click.UsageError("Give only one of --status, --undo, --forget and --background.")
    action = chosen[0] if chosen else TeachAction.TEACH
    if pictures and (chosen or background or not profile):
        raise click.UsageError(
            "Pictures need --profile, and none of --status, --undo, --forget and --background."
        )
    if empty and not pictures:
        raise click.UsageError("--empty goes with pictures, each given as IMAGE=FACES.")
    if action is TeachAction.TEACH:
        _make_way_for_the_table()
    reports = []
    try:
        for number, path in _profiles(config, profile, camera).items():
            if pictures:
                reports.append(_teach_from_pictures(number, path, empty, pictures))
            elif action is TeachAction.TEACH:
                examples = partial(_journalled_examples, config, number, throws)
                reports.append(_teach_camera(number, path, examples, background))
            else:
                reports.append(_without_learning(action, number, path))
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None
    answer = summary(action, reports)
    click.echo(json.dumps(answer) if as_json else answer["message"])


def _profiles(config: Config, given: Path | None, only: int | None) -> dict[int, Path]:
    """Each camera's number and profile. One file can be only one camera's."""
    if given:
        return {only or 1: given}
    sections = {1: ("[camera]", config.camera), 2: ("[second_camera]", config.second_camera)}
    every_camera = [1, 2] if config.second_camera else [1]
    paths = {}
    for number in [only] if only else every_camera:
        name, section = sections[number]
        if section is None or section.profile is None:
            raise click.UsageError(
                f"What is learnt is kept in a profile. Name one in the config's {name}, "
                'as profile = "camera.json", or give --profile.'
            )
        paths[number] = section.profile
    return paths


def _profile_at(path: Path) -> Profile:
    return load_profile(path) if path.exists() else Profile()


def _without_learning(action: TeachAction, number: int, path: Path) -> CameraReport:
    teaching = _profile_at(path).teaching
    if action is TeachAction.STATUS:
        return CameraReport(number, path, teaching, "status")
    if action is TeachAction.UNDO and not teaching.earlier:
        return CameraReport(number, path, teaching, "nothing_to_undo", "There is nothing to undo.")
    if action is TeachAction.FORGET and not teaching.lesson:
        return CameraReport(number, path, teaching, "nothing_to_forget")
    _check_writable(path)
    if action is TeachAction.UNDO:
        report = CameraReport(number, path, teaching.undone(), "undone", "Undone.", changed=True)
    else:
        words = "Forgotten; --undo brings it back."
        report = CameraReport(number, path, teaching.forgotten(), "forgotten", words, changed=True)
    save_teaching(report.teaching, path)
    return report


def _teach_from_pictures(
    number: int, path: Path, empty: Path | None, pictures: Sequence[str]
) -> CameraReport:
    """The profile keeps the empty table, which `read` then needs no more."""
    if len(pictures) > MOST_THROWS:
        raise ValueError(f"{len(pictures)} pictures are over the limit of {MOST_THROWS}")
    _check_writable(path)
    saved = _profile_at(path)
    profile = saved
    if empty:
        profile = replace(profile, empty=picture_of_view(profile, empty))
    examples = _pictured_examples(profile, pictures)
    if profile.empty is None and len(examples) >= LEAST_THROWS:
        profile = replace(profile, empty=usual_view(examples))
    if profile is not saved:
        save_profile(profile, path)
    return _teach_camera(number, path, lambda _: examples, background=False)


def _pictured_examples(profile: Profile, pictures: Sequence[str]) -> list[LabelledThrow]:
    examples: list[LabelledThrow] = []
    for seq, text in enumerate(pictures, 1):
        file, faces = split_faces(text)
        if not faces:
            raise ValueError(f"{file} needs its faces, as in {file.name}=3-5")
        picture = picture_of_view(profile, file)
        if examples and size_of(picture) != examples[0].frame.size:
            width, height = size_of(picture)
            raise ValueError(f"{file}: the picture is {width}×{height}, unlike those before it")
        # Hundreds of large pictures fit in memory only while they are compressed.
        examples.append(
            LabelledThrow(seq, JpegFrame(jpeg(picture, KEPT_QUALITY)), typed_faces(faces))
        )
    return examples


def _teach_camera(
    number: int, path: Path, examples: Callable[[Profile], list[LabelledThrow]], background: bool
) -> CameraReport:
    _check_writable(path)
    stamp = profile_stamp(path)
    profile = _profile_at(path)
    teaching = profile.teaching
    if background and teaching.paused:
        words = "A lesson was undone or forgotten, so nothing is learnt until someone asks."
        return CameraReport(number, path, teaching, "paused", words)
    trial = try_teaching(examples(profile), profile)
    report = CameraReport(number, path, teaching, trial.verdict, trial_in_words(trial), trial)
    if trial.lesson is None:
        return report
    if profile_stamp(path) != stamp:
        words = "The profile was changed meanwhile, so nothing was adopted. Teach it again."
        return replace(report, reason="profile_changed", words=words)
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    lesson = replace(trial.lesson, version=teaching.last_version + 1, adopted_at=now)
    report = replace(report, teaching=teaching.adopting(lesson), changed=True)
    save_teaching(report.teaching, path)
    return report


def _journalled_examples(
    config: Config, number: int, throws: int, profile: Profile
) -> list[LabelledThrow]:
    data = config.data_folder
    with opened_journal(data) as journal:
        examples = examples_for(number, journal, Films(data), throws)
    return [example for example in examples if not profile.size_mismatch(example.frame.size)]


def _check_writable(path: Path) -> None:
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise OSError(f"{path.parent} is not a folder that you can write to")


def _make_way_for_the_table() -> None:
    """The service's cameras must have the processor whenever they want it."""
    cv2.setNumThreads(0)
    if hasattr(os, "nice"):
        os.nice(NICENESS)

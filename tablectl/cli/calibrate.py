"""`tablectl calibrate`."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import cv2

from tablectl.calibration import checks, target, zones
from tablectl.calibration.guide import Guide
from tablectl.calibration.report import report
from tablectl.calibration.survey import SampleThrow, Survey, work_out
from tablectl.cli.options import config_option, from_option
from tablectl.cli.pictures import load_picture, picture_of_view, split_faces
from tablectl.config.profile.file import load_profile, save_profile
from tablectl.config.table.cameras import CameraConfig
from tablectl.config.table.file import load_config
from tablectl.service.cameras import frames_of
from tablectl.vision.reading.dice import typed_faces
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.view.profile import Profile, Zone

MOST_TRIALS = 100
MOST_ZONES = 100
a_file = click.Path(dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class ViewFlags:
    """What the flags say of the view. At a live camera, the rest is asked."""

    area: str | None
    ignore: tuple[str, ...]
    overlap: tuple[str, ...]
    lens_picture: tuple[Path, ...]
    throws_from: str | None
    teaching: Teaching  # It is not a flag, but comes from the profile that is being replaced.


@click.command()
@config_option
@click.option("--second", is_flag=True, help="Calibrate the config's [second_camera].")
@click.option(
    "--empty", type=a_file, metavar="IMAGE", help="Use saved pictures: this is the bare table."
)
@click.option("--out", type=a_file, help="The profile to write.  [default: the config's]")
@click.option("--area", metavar="ZONE", help="Where dice count.")
@click.option("--ignore", metavar="ZONE", multiple=True, help="Where they do not, as in the bowl.")
@click.option(
    "--overlap", metavar="ZONE|none", multiple=True, help="What the other camera sees too."
)
@from_option
@click.option("--lens", is_flag=True, help="Measure the live camera's distortion, with the target.")
@click.option(
    "--lens-picture",
    type=a_file,
    multiple=True,
    metavar="IMAGE",
    help="One of six or more of the target.",
)
@click.option(
    "--target", "target_file", type=a_file, help="Only write the printable target, as a PNG."
)
@click.option(
    "--throws",
    type=click.IntRange(checks.LEAST_TRIALS, MOST_TRIALS),
    default=10,
    show_default=True,
    help="Live trial throws.",
)
@click.argument("trials", nargs=-1, metavar="[IMAGE[=FACES]]...")
def calibrate(
    config_file: str | None,
    second: bool,
    empty: Path | None,
    out: Path | None,
    lens: bool,
    target_file: Path | None,
    throws: int,
    trials: tuple[str, ...],
    **flags: Any,
) -> None:
    """Measure a camera's view, and write its profile and a report.

    \b
    At the config's camera, with the service stopped:
      tablectl calibrate --config /etc/tablectl/config.toml
    From saved pictures of the bare table and of five or more throws:
      tablectl calibrate --empty bare.jpg --out camera.json a.jpg=3-5 b.jpg=2-2 ...

    A ZONE is LEFT,TOP,RIGHT,BOTTOM in per cent of the view, or a picture with a die at each of its
    corners. The profile is written only if no check says CHANGE.
    """
    try:
        if target_file:
            _write_target(target_file)
            return
        config = load_config(config_file)
        camera = config.second_camera if second else config.camera
        if empty and lens:
            raise click.UsageError("--lens needs a live camera; give each --lens-picture instead.")
        if not empty and (trials or not camera):
            section = "[second_camera]" if second else "[camera]"
            raise click.UsageError(
                f"Give --empty and pictures, or only a --config with a {section}."
            )
        configured_profile = camera.profile if camera else None
        default_name = "second-camera.json" if second else "camera.json"
        out = out or configured_profile or Path(default_name)
        if not (out.parent.is_dir() and os.access(out.parent, os.W_OK)):
            raise OSError(f"{out.parent} is not a folder that you can write to")
        flags["throws_from"] = _throwing_side(flags["throws_from"], camera)
        flags["teaching"] = _teaching_in(out)
        if empty:
            survey = _from_pictures(empty, ViewFlags(**flags), trials)
        else:
            assert camera
            survey = _at_camera(
                camera, ViewFlags(**flags), lens, bool(config.second_camera), throws
            )
        passed = _check_and_save(survey, out)
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None
    if passed and out != configured_profile:
        click.echo(f'Name it in the camera\'s section of the config: profile = "{out.absolute()}"')
    sys.exit(0 if passed else 1)


def _throwing_side(flag: str | None, camera: CameraConfig | None) -> str | None:
    configured = camera.throws_from if camera else None
    if flag and configured and flag != configured:
        raise click.UsageError(
            f'--from {flag} would have no effect, as the config has throws_from = "{configured}".'
        )
    return flag or configured


def _teaching_in(path: Path) -> Teaching:
    """What was taught outlives a calibration, which needs it to read strange dice."""
    try:
        teaching = load_profile(path).teaching if path.exists() else Teaching()
    except OSError:
        click.echo(f"{path} cannot be opened, so anything that it was taught will be lost.")
        return Teaching()
    if teaching.lesson:
        click.echo(
            f"Lesson {teaching.lesson.version} of tablectl teach is kept. If the dice, or the "
            "camera's place or size, have changed, run tablectl teach --forget first."
        )
    return teaching


def _write_target(path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise click.BadParameter("must be a name that ends in .png", param_hint="--target")
    path.write_bytes(cv2.imencode(".png", target.printable())[1].tobytes())
    click.echo(f"Wrote {path}. Print it to fill a page, and stick it to flat card.")


def _from_pictures(empty: Path, flags: ViewFlags, trials: Sequence[str]) -> Survey:
    if len(trials) > MOST_TRIALS:
        raise ValueError(f"{len(trials)} trial pictures are over the limit of {MOST_TRIALS}")
    survey = Survey(load_picture(empty))
    _apply_flags(survey, flags)
    for text in trials:
        file, faces = split_faces(text)
        picture = picture_of_view(survey.unmeasured(), file)
        survey.trials.append(SampleThrow(file.name, picture, typed_faces(faces) if faces else None))
    return survey


def _at_camera(
    camera: CameraConfig, flags: ViewFlags, lens: bool, paired: bool, throws: int
) -> Survey:
    def ask(question: str) -> str:
        return str(click.prompt(question, default="", show_default=False))

    with closing(frames_of(camera)) as frames:
        click.echo("Opening the camera. The service must be stopped, or it holds the camera.")
        next(frames)
        guide = Guide(frames, ask, click.echo)
        survey = guide.empty_table()
        _apply_flags(survey, flags)
        if lens:
            survey.target_views = guide.target()
        if not flags.area:
            click.echo("Dice outside the playing area will not count. Mark along curved walls too.")
            survey.area = guide.zone("the playing area", "for the whole view", survey)
        if not flags.ignore:
            survey.ignored = guide.zones("a zone to ignore, such as the bowl", survey)
        if paired and not flags.overlap:
            survey.overlap = guide.zones("what the other camera sees too", survey)
        survey.trials = guide.trials(survey, throws)
    return survey


def _apply_flags(survey: Survey, flags: ViewFlags) -> None:
    empty = survey.empty
    if max(len(flags.ignore), len(flags.overlap)) > MOST_ZONES:
        raise ValueError(f"there can be at most {MOST_ZONES} zones of a kind")
    survey.throws_from = flags.throws_from
    survey.teaching = flags.teaching
    survey.area = _zone(flags.area, survey) if flags.area else None
    survey.ignored = [_zone(text, survey) for text in flags.ignore]
    if flags.overlap:
        survey.overlap = [_zone(text, survey) for text in flags.overlap if text.lower() != "none"]
    if flags.lens_picture:
        views = (
            target.find_target(picture_of_view(Profile(empty), path)) for path in flags.lens_picture
        )
        survey.target_views = [view for view in views if view]


def _zone(text: str, survey: Survey) -> Zone:
    empty = survey.empty
    if zone := zones.typed_zone(text, empty):
        return zone
    if not Path(text).is_file():
        raise ValueError(f"{text} is neither LEFT,TOP,RIGHT,BOTTOM nor a picture")
    try:
        zone = zones.marked_zone(picture_of_view(Profile(empty), Path(text)), survey.unmeasured())
    except ValueError as error:
        raise ValueError(f"{text}: {error}") from None
    if zone is None:
        raise ValueError(f"{text} shows no dice to mark a zone's corners")
    return zone


def _check_and_save(survey: Survey, out: Path) -> bool:
    findings = work_out(survey)
    results = checks.checks(survey, findings)
    click.echo()
    for check in results:
        click.echo(f"{check.mark:7}{check.name:12}{check}")
    page = out.with_name(f"{out.stem}-report.html")
    page.write_text(report(findings, results), "utf-8", "replace")
    passed = all(check.passed for check in results)
    if passed:
        save_profile(findings.profile, out)
    verdict = f"Pass. Wrote {out}" if passed else "Not ready, so no profile was written"
    click.echo(f"\n{verdict}. The report, with pictures, is {page}")
    return passed

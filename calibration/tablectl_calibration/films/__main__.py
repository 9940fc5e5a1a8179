"""Writes folders of films: python -m tablectl_calibration.films --help."""

from pathlib import Path

import click
import cv2
from tqdm import tqdm

from tablectl_calibration.films.folders import add_film, write_troubled
from tablectl_calibration.films.programme import any_film
from tablectl_calibration.films.troubles import TROUBLES

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Make films on which to judge the throw detector."""
    cv2.setNumThreads(0)


@main.command()
@click.argument("target", type=FOLDER)
@click.option("--first", type=click.IntRange(0), default=1, help="The first seed.")
@click.option("--count", type=click.IntRange(1), default=10, help="How many films.")
@click.option("--jpeg", is_flag=True, help="Write Motion JPEG, not H.264, which needs ffmpeg.")
def render(target: Path, first: int, count: int, jpeg: bool) -> None:
    """Write simulated films and their labels, into a folder of TARGET for each side."""
    try:
        for seed in tqdm(range(first, first + count), "films", disable=None):
            add_film(target, any_film(seed), ".avi" if jpeg else ".mp4")
    except OSError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@click.argument("source", type=FOLDER)
@click.argument("target", type=FOLDER)
@click.option("--only", multiple=True, type=click.Choice(list(TROUBLES)), help="May be repeated.")
def trouble(source: Path, target: Path, only: tuple[str, ...]) -> None:
    """Put the films of SOURCE/play.csv through each camera trouble, into TARGET/TROUBLE."""
    try:
        for name in tqdm(only or TROUBLES, "troubles", disable=None):
            write_troubled(source, target / name, name)
    except OSError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()

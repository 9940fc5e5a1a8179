"""Writes folders of films: python -m tablectl_calibration.films --help."""

from pathlib import Path

import click
import cv2
from tqdm import tqdm

from tablectl_calibration.films.folders import write_troubled
from tablectl_calibration.films.troubles import TROUBLES

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Make films on which to judge the throw detector."""
    cv2.setNumThreads(0)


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

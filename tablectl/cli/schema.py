"""`tablectl schema`."""

import json
from pathlib import Path

import click

from tablectl.cli.output import writing
from tablectl.mqtt.schemas import ACCEPTED, PUBLISHED, schemas

TOPICS = [*PUBLISHED, *ACCEPTED]


@click.command()
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write files to this folder."
)
@click.argument("topic", type=click.Choice(TOPICS, case_sensitive=False), required=False)
def schema(out: Path | None, topic: str | None) -> None:
    """Print the JSON Schema of a topic's payload, or of them all."""
    made = schemas()
    if out is None:
        click.echo(json.dumps(made[topic] if topic else made, indent=2))
        return
    for name in [topic] if topic else made:
        with writing(out / f"{name}.schema.json") as path:
            path.write_text(json.dumps(made[name], indent=2) + "\n", "utf-8")
        click.echo(out / f"{name}.schema.json")

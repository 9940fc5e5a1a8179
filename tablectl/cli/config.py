"""`tablectl config`."""

import json
from importlib.resources import files
from pathlib import Path

import click

from tablectl.config.table.file import Config, load_config
from tablectl.config.table.values import ConfigSection
from tablectl.mqtt.link import Broker
from tablectl.service.checking import check_named_files

NOT_DEVICES = ("broker", "station")


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the settings, defaults included.")
@click.argument("file", required=False)
def config(as_json: bool, file: str | None) -> None:
    """Check a config file or, with none named, print a commented example."""
    if file is None and not as_json:
        click.echo((files("tablectl.config") / "example.toml").read_text("utf-8"), nl=False)
        return
    loaded = load_config(file)
    house, broker = check_named_files(loaded)
    if as_json:
        # Pydantic's own JSON refuses a path that is not UTF-8.
        click.echo(json.dumps(loaded.model_dump(), indent=2, default=str))
        return
    devices = [
        name
        for name, value in loaded
        if isinstance(value, ConfigSection) and name not in NOT_DEVICES
    ]
    click.echo(
        f"Table {loaded.table}: {loaded.game} by the rules '{house.name}', accept = {loaded.accept}"
    )
    click.echo(f"Broker: {_broker_state(loaded, broker)}")
    click.echo(f"Devices: {', '.join(devices) or 'none; rolls are keyed'}")
    click.echo(f"Data: {loaded.data or 'not set; `run` will need --data'}")
    for camera in loaded.camera, loaded.second_camera:
        if camera and camera.profile:
            click.echo(f"Profile: {_profile_state(camera.profile)}")


def _broker_state(loaded: Config, broker: Broker) -> str:
    if not loaded.broker.host:
        return f"{broker} (embedded)"
    return f"{broker}, by TLS" if broker.tls else str(broker)


def _profile_state(path: Path) -> str:
    from tablectl.config.profile.file import load_profile  # OpenCV is slow to import.

    try:
        profile = load_profile(path)
    except OSError as error:
        return f"{error}. Until then this camera is not read."
    side = f", thrown from the {profile.throws_from}" if profile.throws_from else ""
    dice = f"for dice of {profile.edge:.0f} px" if profile.edge else "not calibrated"
    return f"{path}, {dice}{side}"

"""`tablectl change`."""

import click

from tablectl.cli.options import BROKER, configured, game_choice
from tablectl.cli.send import demand
from tablectl.config.house.file import load_rules
from tablectl.config.table.file import Config


@click.command()
@configured(*BROKER)
@click.option("--game", type=game_choice, help="The game to change to.")
@click.option("--rules", metavar="PRESET|FILE", help="The house rules to change to.")
@click.option("--reason", default="", help="Why, for the record.")
def change(config: Config, game: str | None, rules: str | None, reason: str) -> None:
    """Change a running table's game or house rules, when nothing is at stake."""
    if not (game or rules):
        raise click.UsageError("Give --game, --rules, or both.")
    text = load_rules(rules).text if rules else None
    command = {"cmd": "change", "game": game, "rules": text, "reason": reason}
    state = demand(config, command)["state"]
    click.echo(
        f"Playing {state['game']} by the rules '{state['rules']}' from event {state['seq']}."
    )

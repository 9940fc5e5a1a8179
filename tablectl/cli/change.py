"""`tablectl change`."""

import click

from tablectl.cli.options import broker_option, config_option, game_choice, table_option
from tablectl.cli.send import ask
from tablectl.service.files import load_rules


@click.command()
@config_option
@broker_option
@table_option
@click.option("--game", type=game_choice, help="The game to change to.")
@click.option("--rules", metavar="european|us|FILE", help="The house rules to change to.")
@click.option("--reason", default="", help="Why, for the record.")
def change(
    config_file: str | None,
    broker: str | None,
    table: str | None,
    game: str | None,
    rules: str | None,
    reason: str,
) -> None:
    """Change a running table's game or house rules, when nothing is at stake."""
    if not (game or rules):
        raise click.UsageError("Give --game, --rules, or both.")
    text = load_rules(rules).text if rules else None
    command = {"cmd": "change", "game": game, "rules": text, "reason": reason}
    reply = ask(config_file, broker, table, command)
    if not reply["ok"]:
        raise click.ClickException(reply["message"])
    state = reply["state"]
    click.echo(
        f"Playing {state['game']} by the rules '{state['rules']}' from event {state['seq']}."
    )

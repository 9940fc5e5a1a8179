"""Options that several commands share."""

import click

from tablectl.table.commands import GAMES

game_choice = click.Choice(GAMES, case_sensitive=False)
rules_option = click.option(
    "--rules",
    "rules_name",
    default="european",
    show_default=True,
    metavar="european|us|FILE",
    help="A preset, or a house rules file.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
config_option = click.option("--config", "config_file", metavar="FILE", help="The config file.")
broker_option = click.option("--broker", metavar="HOST:PORT", help="The MQTT broker to use.")
table_option = click.option("--table", metavar="NAME", help="The table's name in MQTT topics.")

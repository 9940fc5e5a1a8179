"""`tablectl rules`."""

import json

import click

from tablectl.cli.options import json_option, rules_option
from tablectl.cli.pay_table import barbudi_lines, craps_lines, offered_facts, warnings_about
from tablectl.config.house.file import load_rules
from tablectl.rules.barbudi.figures import figures
from tablectl.wire.codec import encode


@click.command()
@rules_option
@json_option
@click.option("--calls", is_flag=True, help="Print the stick calls, ready to edit in a rules file.")
@click.argument("name", required=False, metavar="[PRESET|FILE]")
def rules(rules_name: str, as_json: bool, calls: bool, name: str | None) -> None:
    """Print the pay table, with each bet's exact house edge."""
    house = load_rules(name or rules_name).house
    if calls:
        click.echo("[calls]")
        for key, call in house.calls.items():
            click.echo(f"{key} = {json.dumps(call, ensure_ascii=False)}")
        return
    bets = offered_facts(house)
    warnings = list(warnings_about(house, bets))
    if as_json:
        facts = {"name": house.name, "bets": bets, "barbudi": figures(house), "warnings": warnings}
        click.echo(json.dumps(encode(facts)))
        return
    click.echo(f"House rules: {house.name}\n")
    for line in *craps_lines(house, bets), "", *barbudi_lines(house):
        click.echo(line)
    if warnings:
        click.echo("\nWarnings\n  " + "\n  ".join(warnings))

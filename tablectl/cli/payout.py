"""`tablectl payout`."""

import json

import click

from tablectl.cli.options import json_option, rules_option
from tablectl.config.house_file import load_rules
from tablectl.rules.craps import payout as payouts
from tablectl.rules.money import read_money
from tablectl.rules.refusal import Refusal


@click.command()
@rules_option
@json_option
@click.argument("bet")
@click.argument("stake", type=read_money)
def payout(rules_name: str, as_json: bool, bet: str, stake: int) -> None:
    """Say what a winning stake is paid: tablectl payout place_6 25"""
    house = load_rules(rules_name).house
    try:
        quote = payouts.payout(house, bet.lower(), stake)
    except Refusal as refusal:
        raise click.UsageError(refusal.message) from None
    if as_json:
        click.echo(json.dumps(quote))
        return
    money = house.money
    click.echo(f"{quote['label']}, {money(stake)}")
    if quote["commission"]:
        click.echo(f"  commission of {money(quote['commission'])} when the bet is made")
    for win in quote["wins"]:
        when = payouts.occasion(quote["bet"], win["on"])
        line = f"  {when}pay {money(win['winnings'])} at {win['printed']}"
        if win["commission"]:
            line += f", after {money(win['commission'])} commission"
        if win["rounding_kept"]:
            line += f"; rounding keeps {money(win['rounding_kept'])}"
        if win["even_stakes"]:
            line += f"; {' or '.join(map(money, win['even_stakes']))} would pay evenly"
        click.echo(line)

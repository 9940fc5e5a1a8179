"""`tablectl payout`."""

import json

import click

from tablectl.cli.options import json_option, rules_option
from tablectl.cli.pay_table import when_it_pays
from tablectl.config.house.amounts import read_money
from tablectl.config.house.file import load_rules
from tablectl.language.catalogue import say
from tablectl.rules import games
from tablectl.rules.house import House
from tablectl.rules.payout import Win
from tablectl.rules.refusal import Refusal
from tablectl.wire.codec import encode


@click.command()
@rules_option
@json_option
@click.argument("bet")
@click.argument("stake", type=read_money)
def payout(rules_name: str, as_json: bool, bet: str, stake: int) -> None:
    """Say what a winning stake is paid: tablectl payout place_6 25"""
    house = load_rules(rules_name).house
    try:
        quote = games.payout(house, bet.lower(), stake)
    except Refusal as refusal:
        raise click.UsageError(say(refusal.message)) from None
    if as_json:
        click.echo(json.dumps(encode(quote)))
        return
    click.echo(f"{quote.label}, {house.money(stake)}")
    if quote.commission:
        click.echo(f"  commission of {house.money(quote.commission)} when the bet is made")
    for win in quote.wins:
        click.echo(f"  {when_it_pays(house, quote.bet, win.on)}{_instruction(house, win)}")
        if win.chips:
            chips = (f"{stack.number} × {house.money(stack.chip)}" for stack in win.chips)
            click.echo(f"    in chips: {', '.join(chips)}")


def _instruction(house: House, win: Win) -> str:
    money = house.money
    line = f"pay {money(win.winnings)} at {win.printed}"
    if win.commission:
        line += f", after {money(win.commission)} commission"
    if win.cap_kept:
        line += f"; the cap keeps {money(win.cap_kept)}"
    if win.rounding_kept:
        line += f"; rounding keeps {money(win.rounding_kept)}"
    if win.even_stakes:
        line += f"; {' or '.join(map(money, win.even_stakes))} would pay evenly"
    return line

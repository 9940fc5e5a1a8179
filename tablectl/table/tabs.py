"""Each player's running tab, at a game that the house does not bank, and settling up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from tablectl.language.message import Message
from tablectl.rules.refusal import not_now
from tablectl.table.commands import SettleUp
from tablectl.table.events import Event, SettledUp, TabPayment
from tablectl.table.money import entries

# A tab is what a player is owed. The house is owed what the tabs lack of adding up to nothing.
Tabs = Mapping[int, int]
HOUSE = 0
# To try every grouping of more parties than this would hold up the game.
MOST_SEARCHED = 12


def tabs_after(tabs: Tabs, event: Event) -> Tabs:
    balances = Counter(tabs)
    if isinstance(event, SettledUp):
        for payment in event.payments:
            balances[payment.payer] += payment.cents
            balances[payment.payee] -= payment.cents
    else:
        for entry in entries(event):
            balances[entry.player] += entry.net
    return {player: tab for player, tab in sorted(balances.items()) if tab and player != HOUSE}


def settle_up(tabs: Tabs, command: SettleUp) -> SettledUp:
    players = tuple(player for player in command.players or tabs if player in tabs)
    if not players:
        raise not_now(Message("refusals.no_tab"))
    balances = {**tabs, HOUSE: -sum(tabs.values())}
    if len(players) == len(tabs):
        groups = _even_groups({party: owed for party, owed in balances.items() if owed})
        payments = [payment for group in groups for payment in _cleared(group, list(group))]
    else:
        payments = list(_cleared(balances, players))
    return SettledUp(players=players, payments=tuple(payments))


def _cleared(balances: Mapping[int, int], parties: Sequence[int]) -> Iterator[TabPayment]:
    """Payments that clear these parties. None takes anyone past what he owes or is owed."""
    left = dict(balances)
    for party in parties:
        while owed := left[party]:
            others = [other for other in left if left[other] * owed < 0]
            enough = [other for other in others if abs(left[other]) >= abs(owed)]
            if enough:
                other = min(enough, key=lambda other: abs(left[other]))
            else:
                other = max(others, key=lambda other: abs(left[other]))
            cents = min(abs(owed), abs(left[other]))
            payer, payee = (other, party) if owed > 0 else (party, other)
            left[payer] += cents
            left[payee] -= cents
            yield TabPayment(payer, payee, cents)


def _even_groups(balances: Mapping[int, int]) -> list[dict[int, int]]:
    """As many groups as there can be that each add up to nothing.

    A group of n parties takes n - 1 payments, so the most groups take the fewest. Each set of
    parties is a number here, with one bit for each party.
    """
    parties = list(balances)
    sums = [0]
    for party in parties:
        sums += [total + balances[party] for total in sums]
    even = sorted(
        (group for group, total in enumerate(sums) if group and not total), key=int.bit_count
    )

    @cache
    def split(rest: int) -> tuple[int, ...]:
        if not rest:
            return ()
        within = (group for group in even if group & rest == group)
        if rest.bit_count() > MOST_SEARCHED:
            choices = [next(within)]
        else:
            first = rest & -rest
            choices = [group for group in within if group & first]
        return max(((group, *split(rest - group)) for group in choices), key=len)

    return [
        {party: balances[party] for bit, party in enumerate(parties) if group >> bit & 1}
        for group in split(len(sums) - 1)
    ]

"""Every roll's net, for every player, against an independent engine."""

import random
from collections import Counter

import pytest
from crapssim.rules import CraplessRules
from crapssim.table import TableUpdate

from tablectl.config.house.file import read_house
from tablectl.rules.craps.commands import SetBet
from tablectl.rules.craps.game import Craps
from tablectl.rules.refusal import Refusal
from tests.support.peer import peer_bet, peer_table

# crapssim's own house rules, where they differ from the presets'.
PEERS_RULES = """
    bets.hard_N = { works_on_come_out = true, stays_up = false }
    bets.big_N.stays_up = false
    bets.lay_N.works_on_come_out = false
    craps.pass_after_point = false
"""
HOUSES = {
    "us": "",
    "vegas": "",
    "crapless": "craps.odds = { 2 = 1, 12 = 1 }",
}
LEAST_ROLLS = 1000  # It goes on from there until every bet has been settled.
STAKE = 60  # every pay comes out whole, as crapssim does not round


def worth(player):
    return player.bankroll + sum(bet.amount for bet in player.bets)


@pytest.mark.parametrize(("preset", "rolls"), [("us", 1000), ("vegas", 12000), ("crapless", 7000)])
def test_each_roll_nets_the_same(preset, rolls):
    house = read_house(f'preset = "{preset}"{PEERS_RULES}{HOUSES[preset]}')
    shared = [name for name in house.bets if house.offers(name) and peer_bet(name, STAKE, 4)]
    peer = peer_table(1, CraplessRules() if house.craps.crapless else None)
    rng, game, settled = random.Random(preset), Craps(), Counter()
    for thrown in range(rolls):
        if thrown >= LEAST_ROLLS and settled.keys() >= set(shared):
            break
        for position, player in enumerate(peer.players, 1):
            for name in ["pass", "come", "dont_come", "hot_dice", *rng.sample(shared, 8)]:
                if name in game.state.bets.get(position, {}):
                    continue
                try:
                    event = game.decide(house, SetBet(position, name, STAKE * 100))
                except Refusal:
                    continue
                before, count = worth(player), len(player.bets)
                player.add_bet(peer_bet(name, STAKE, game.state.hand.point))
                if len(player.bets) > count:  # it drops a bet that it dislikes, silently
                    assert before - worth(player) == pytest.approx(event.commission / 100)
                    game = game.after(event)

        dice, before = (rng.randint(1, 6), rng.randint(1, 6)), list(map(worth, peer.players))
        event = game.roll(house, dice)
        game = game.after(event)
        TableUpdate().run(peer, dice)
        for position, player in enumerate(peer.players, 1):
            ours = sum(row.net for row in event.settlements if row.player == position)
            assert ours / 100 == pytest.approx(worth(player) - before[position - 1], abs=1e-3), (
                event
            )
            assert len(player.bets) == len(game.state.bets.get(position, {}))
        assert game.state.hand.point == peer.point.number
        settled.update(row.bet for row in event.settlements)
    assert settled.keys() >= set(shared)

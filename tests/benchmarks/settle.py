"""Settling a full table, 16 players with 10 bets each, against crapssim in the same run.

Both play the same rolls, and put the same bets back up between rolls, which is not timed. Our time
covers the whole event, with its areas and call, and applying it. It leaves out the journal, as
crapssim has none.

The house has 25 defined bets on its layout, and three of each player's bets are among them. Where
crapssim lacks such a bet, it is given its nearest.
"""

import random
import statistics
import sys
from pathlib import Path
from time import process_time

from crapssim.table import TableUpdate

from tablectl.config.house.file import load_rules
from tablectl.rules.craps.commands import SetBet
from tablectl.rules.craps.game import Craps
from tests.support.peer import peer_bet, peer_table

TARGET = 4
ROLLS, ROUNDS = 1000, 5
BETS = "pass field place_5 place_6 place_8 place_9 hard_6".split()  # noqa: SIM905
NEAREST = {"any_hard": "hard_8", "low_dice": "any_craps", "doubles": "eleven"}
HOUSE = load_rules(str(Path(__file__).parents[1] / "rules" / "salon.toml")).house


def one_round(seed):
    house, game, peer = HOUSE, Craps(), peer_table(16)
    rng, ours, theirs = random.Random(seed), 0.0, 0.0
    for _ in range(ROLLS):
        for position, player in enumerate(peer.players, 1):
            for name in *BETS, *NEAREST:
                if name not in game.state.bets.get(position, {}):
                    game = game.after(game.decide(house, SetBet(position, name, 3000)))
                if not player.already_placed(bet := peer_bet(NEAREST.get(name, name), 30, None)):
                    player.bets.append(bet)
            assert len(player.bets) == len(game.state.bets[position]) == 10
        dice = rng.randint(1, 6), rng.randint(1, 6)
        start = process_time()
        game = game.after(game.roll(house, dice))
        middle = process_time()
        TableUpdate().run(peer, dice)
        ours, theirs = ours + middle - start, theirs + process_time() - middle
    print(f"tablectl {ours / ROLLS * 1e6:.0f} µs a roll, crapssim {theirs / ROLLS * 1e6:.0f} µs")
    return theirs / ours


if __name__ == "__main__":
    ratio = statistics.median(map(one_round, range(ROUNDS)))
    print(f"median: {ratio:.1f} times as fast as crapssim (target {TARGET})")
    sys.exit(ratio < TARGET)

"""Seeded play in either game, with the slips and corrections of a bad night."""

PLAYERS = [1, 2, 3, 4]
BETS = [
    *("pass", "dont_pass", "come", "dont_come", "field", "horn", "hard_6", "any_seven"),
    *("place_6", "place_5", "buy_4", "buy_10", "lay_4", "lay_9"),
]
DECIDING = [[3, 3], [6, 6], [5, 6], [5, 6], [1, 2], [1, 2], [4, 4], [1, 3], [2, 5]]


def craps_move(rng, state):
    player = rng.choice(PLAYERS)
    up = sorted(state["bets"].get(str(player), ["place_6"]))
    stake = {"player": player, "bet": rng.choice(BETS), "amount": rng.choice([2000, 6000, 12_000])}
    return rng.choice(
        [
            *[("bet", stake)] * 6,
            ("bet", {"player": player, "bet": rng.choice(up), "amount": 0}),
            ("spread", {"player": player, "bet": "inside", "amount": rng.choice([4400, 11_000])}),
            ("working", {"player": player, "bet": rng.choice(up), "on": rng.random() < 0.3}),
            (rng.choice(["same_bet", "full_odds"]), {"player": player}),
            *[("roll", {"dice": [rng.randint(1, 6), rng.randint(1, 6)]})] * 4,
        ]
    )


def barbudi_move(rng, state):
    if state["phase"] == "choice":
        return "second_shot", {"agreed": rng.random() < 0.5}
    roll = "roll", {"dice": rng.choice(DECIDING)}
    if state["phase"] == "throwing":
        return roll
    if state["stake"] is None:
        return "stake", {"amount": 10_000, "two_shot": rng.random() < 0.4}
    if not state["wagers"]:
        return "cover", {"player": state["shooter"], "amount": rng.randint(1000, 9000)}
    one, other = rng.sample(PLAYERS, 2)
    side_bet = "side_bet", {"for_shooter": one, "for_fader": other, "amount": rng.randint(1, 5000)}
    wager = dict(state["wagers"][-1])
    wager |= {"side_bet": wager.pop("kind") == "side_bet", "was": wager["amount"], "amount": 777}
    return rng.choice([*[roll] * 5, *[side_bet] * 3, ("mend_wager", wager), ("decline", {})])


def next_command(rng, state):
    chance = rng.random()
    if state["to_remake"] and chance < 0.5:
        return "remake", {}
    if chance < 0.78 or not state["recent"]:
        return (craps_move if state["game"] == "craps" else barbudi_move)(rng, state)
    dice = rng.choice(DECIDING)
    older = rng.choice(state["recent"][-4:])["seq"]
    return rng.choice(
        [
            ("void", {}),
            ("correct", {"dice": dice}),
            ("amend", {"roll": older, "dice": dice}),
            ("amend", {"roll": older, "no_roll": True}),
            (rng.choice(["dice_out", "no_roll"]), {}),
        ]
    )

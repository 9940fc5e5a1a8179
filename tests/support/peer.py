"""crapssim, as an independent table to compare with."""

from crapssim import bet as theirs
from crapssim.strategy.tools import NullStrategy
from crapssim.table import Table

PLAIN = {
    "pass": theirs.PassLine,
    "dont_pass": theirs.DontPass,
    "come": theirs.Come,
    "dont_come": theirs.DontCome,
    "field": theirs.Field,
    "any_seven": theirs.Any7,
    "any_craps": theirs.AnyCraps,
    "two": theirs.Two,
    "three": theirs.Three,
    "eleven": theirs.Yo,
    "twelve": theirs.Boxcars,
    "horn": theirs.Horn,
    "world": theirs.World,
    "c_and_e": theirs.CAndE,
    "big_6": theirs.Big6,
    "big_8": theirs.Big8,
    "hot_dice": theirs.Fire,
    "small": theirs.Small,
    "tall": theirs.Tall,
    "all": theirs.All,
}
NUMBERED = {
    "put": theirs.Put,
    "place": theirs.Place,
    "buy": theirs.Buy,
    "lay": theirs.Lay,
    "hard": theirs.HardWay,
}


def peer_table(players, rules=None):
    table = Table(rules=rules)
    for _ in range(players):
        table.add_player(bankroll=10**9, strategy=NullStrategy())
    return table


def peer_bet(name, dollars, point):
    """None for a bet that crapssim does not have."""
    stem, _, number = name.rpartition("_")
    if name in PLAIN:
        return PLAIN[name](dollars)
    if stem == "put":
        # crapssim leaves a put bet off on a come-out unless it is told otherwise.
        return theirs.Put(int(number), dollars, always_working=True)
    if stem in NUMBERED:
        return NUMBERED[stem](int(number), dollars)
    if name.startswith("hop_"):
        return theirs.Hop((int(name[4]), int(name[6])), dollars)
    if number == "odds":
        return theirs.Odds(PLAIN[stem], point, dollars)
    if stem.endswith("_odds"):
        flat = (PLAIN | NUMBERED)[stem.removesuffix("_odds")]
        return theirs.Odds(flat, int(number), dollars)
    return None

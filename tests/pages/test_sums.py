"""Whatever is played, every sum on the screen is the ledger's."""

import random
from collections import Counter
from contextlib import closing
from functools import cache

import pytest
from playwright.sync_api import expect

from tablectl.journal.store import Journal
from tablectl.records.ledger import Ledger, gains, players_gains
from tablectl.table.money import Account
from tests.support.pages import make_patient, tap
from tests.support.random_play import PLAYERS, next_command

STEPS = 50
# This is quicker than `catch_up`, which looks only now and then.
SHOWS_SEQ = "(seq) => document.getElementById('view')?.dataset.seq === seq"
# It reads the words, as a dealer does, and takes in the lines on later pages too.
READ_SCREEN = """() => {
    const cents = (text) => Math.round(100 * Number(text.replace(/[^\\d.]/g, "")));
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shares = (list) => all(`#${list} .share:has(i)`).map((share) => [
        Number(share.firstChild.textContent),
        cents(share.lastChild.textContent),
        share.parentElement.querySelector(".bet")?.textContent ?? "",
    ]);
    const keys = (look) => all(`.positions small.${look}`).map((sum) => [
        parseInt(sum.parentElement.firstChild.textContent),
        cents(sum.textContent),
    ]);
    const [cut] = all("#cut");
    return {
        take: shares("take"),
        pay: shares("pay"),
        commission: shares("commission"),
        keys: { take: keys("take"), pay: keys("pay") },
        cut: cut ? cents(cut.lastChild.textContent) * (/back/.test(cut.textContent) ? -1 : 1) : 0,
    };
}"""


def nets(pay, take):
    total = Counter()
    for sign, rows in (1, pay), (-1, take):
        for player, cents, *_ in rows:
            total[player] += sign * cents
    return {player: cents for player, cents in total.items() if cents}


@cache
def in_the_ledger(path, seqs):
    """Each player's gain by these events, and the cut."""
    with closing(Journal(path, read_only=True)) as journal:
        ledger = Ledger(journal)
        transfers = [row for seq in seqs for row in ledger.posting(journal.event(seq)).transfers]
    gained = {player: cents for player, cents in players_gains(transfers).items() if cents}
    return gained, gains(transfers)[Account.CUT]


class Dealer:
    """Knows from the events alone which sums should be on the screen, and checks them."""

    def __init__(self, page, journal):
        self.page = page
        self.journal = journal
        self.paying = ()
        self.since = ()
        self.due = False
        self.checked = Counter()

    def follow(self, event, seqs):
        kind = event["type"]
        if kind in ("roll", "void", "correct", "amend") or "settlements" in event:
            self.paying = seqs
            self.since = ()
            self.due = True
            self.checked[kind] += bool(in_the_ledger(self.journal, seqs)[0])
            return
        self.since += seqs
        if kind not in ("bet", "spread", "working") and not event.get("remade"):
            self.due = False

    def check(self, game, *, recalled=False):
        shown = self.page.evaluate(READ_SCREEN)
        gained, cut = in_the_ledger(self.journal, self.paying if self.due or recalled else ())
        assert nets(shown["pay"], shown["take"]) == gained
        assert shown["cut"] == cut
        if game == "craps":
            assert nets(shown["keys"]["pay"], shown["keys"]["take"]) == gained
        refunds = [row for row in shown["commission"] if row[2].startswith("Give back")]
        charges = [row for row in shown["commission"] if row[2].startswith("Take")]
        assert nets(refunds, charges) == in_the_ledger(self.journal, self.since)[0]
        self.checked["commission"] += bool(charges)

    def check_recalled(self, game):
        if not in_the_ledger(self.journal, self.paying)[0]:
            return
        tap(self.page, "recall")
        expect(self.page.locator("#recalled")).to_contain_text(f"roll {self.paying[0]}.")
        self.check(game, recalled=True)
        tap(self.page, "now")
        self.checked["recalled"] += 1


@pytest.mark.parametrize(("game", "seed"), [("craps", 8), ("barbudi", 3)])
def test_every_sum_shown_is_the_ledgers(game, seed, table, view, tmp_path):
    rng = random.Random(seed)
    client = table(f'game = "{game}"\nrules = "us"')
    page = view("base")
    dealer = Dealer(page, tmp_path / "data" / "journal.sqlite")
    state = client.send("seat", players=PLAYERS)["state"]
    if game == "barbudi":
        state = client.send("mend_draw", players=PLAYERS, dice=[1, 6, 2, 3])["state"]
    for step in range(STEPS):
        cmd, fields = next_command(rng, state)
        reply = client.send(cmd, **fields)
        if reply["ok"]:
            dealer.follow(reply["event"], tuple(range(state["seq"] + 1, reply["state"]["seq"] + 1)))
        state = reply["state"]
        if step % 25 == 20:
            page.reload()
            make_patient(page)
        page.wait_for_function(SHOWS_SEQ, arg=str(state["seq"]))
        dealer.check(game)
        if cmd in ("dice_out", "no_roll", "decline") and not state["sheet"]:
            dealer.check_recalled(game)
    extra = "commission" if game == "craps" else "second_shot"
    assert set(+dealer.checked) >= {"roll", "void", "correct", "amend", "recalled", extra}

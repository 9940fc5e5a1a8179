"""A Barbudi round with many side bets."""

from functools import reduce

from tablectl.journal.data_folder import open_journal
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tests.support.tables import barbudi, cli, nets


def side_bets(desk, count):
    return [desk.do("side_bet", for_shooter=1, for_fader=2, amount=1000) for _ in range(count)]


def test_no_event_grows_with_the_wagers_before_it():
    desk = barbudi()
    events = side_bets(desk, 120)
    desk.do("seat", players=[1, 2, 3, 4, 5])
    desk.roll(13, 14)
    sizes = [len(text) for text in desk.journal.texts(events[19]["seq"], 1000)]
    assert len(events[19]["game"]["wagers"]) == 20
    assert max(sizes) < 700
    assert nets(desk.roll(66)) == {1: 120 * 9.5, 2: -1200}


def test_it_replays_voids_and_audits(tmp_path):
    with open_journal(tmp_path) as journal:
        desk = barbudi(journal=journal)
        side_bets(desk, 110)
        desk.roll(13, 66)
        desk.do("void")
        desk.do("correct", dice=[2, 5])
        assert len(desk.state["wagers"]) == 110
        assert journal.table_at(journal.seq) == desk.table == reduce(apply, journal.read(), Table())
    assert "Events that differ: none" in cli("audit", "--data", tmp_path).stdout

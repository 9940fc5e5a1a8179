from tablectl.journal.data_folder import open_journal
from tablectl.table.supervision import change
from tests.support.tables import Desk, nets


def test_undone_bets_come_with_refunds_and_whether_they_can_be_made_again():
    desk = Desk()
    desk.bet("pass", 10)
    desk.roll(22)
    desk.bet("pass_odds", 20)
    desk.bet("lay_10", 200, player=2)
    undone = desk.do("correct", dice=[5, 6], reason="miscalled")["undone"]
    assert [(u["command"]["bet"], u["refund"], u["legal"]) for u in undone] == [
        ("pass_odds", 0, False),
        ("lay_10", 500, True),
    ]
    assert desk.do(**undone[1]["command"])["commission"] == 500


def test_voids_go_back_through_corrections_and_across_restarts(tmp_path):
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal)
        desk.bet("pass", 10)
        start = desk.table.play
        desk.roll(22)
        desk.bet("field", 10)
        desk.roll(*[33] * 120)
        desk.roll(34)
        desk.do("correct", dice=[1, 3])
        recorded = journal.events(0, 999)
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal)
        voids = [desk.do("void") for _ in range(122)]
        assert [nets(void, "adjustments") for void in voids if void["adjustments"]] == [
            {1: -10},
            {1: 10},
        ]
        assert [u["command"]["bet"] for void in voids for u in void["undone"]] == ["field"]
        assert desk.table.play == start
        assert desk.refused("void")[0] == "not_now"
        assert journal.events(0, len(recorded)) == recorded


def test_a_void_that_names_its_roll_cannot_take_back_two():
    desk = Desk()
    seq = desk.roll(22, 34)["seq"]
    desk.do("void", roll=seq)
    assert desk.refused("void", roll=seq)[0] == "stale"
    assert desk.state["lamps"] == ["puck_on", "puck_4"]


def test_game_and_rules_change_only_with_nothing_at_stake():
    desk = Desk()
    desk.bet("field", 10, player=5)
    assert "bets are up" in desk.refused("change", game="barbudi")[1]
    desk.roll(22)
    assert "the point is 4" in desk.refused("change", rules="us")[1]
    desk.roll(22)
    event = desk.do("change", rules='preset = "us"\nbets.two.pays = "35:1"', reason="promotion")
    assert (event["warnings"], event["house"]["currency"]) == (["no_house_edge:two"], "$")
    assert desk.refused("void")[0] == "not_now"
    assert "craps.chip" in desk.refused("change", rules="craps.chip = 0")[1]
    desk.do("change", game="barbudi")
    assert (desk.state["game"], desk.state["players"], desk.state["currency"]) == (
        "barbudi",
        [5],
        "$",
    )


def test_the_table_can_show_any_pay_that_it_accepts():
    desk = Desk(rules='bets.two.pays = "999999999999.99:7"')
    desk.roll(11)
    assert "two" in [step["area"] for step in desk.state["work"] if step["do"] == "pay"]


def test_a_change_by_command_outlasts_a_restart_but_not_an_edit_of_the_config():
    desk = Desk()
    desk.do("change", game="barbudi")
    table = desk.table
    assert change.configured(table, "craps", table.house, "") is None
    assert change.configured(table, "craps", table.house, "us").game == "craps"

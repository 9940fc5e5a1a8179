import pytest

from tablectl.table.throws.observe import MOST_WAITING
from tablectl.vision.reading.dice import COCKED
from tests.support.tables import Desk, keyed_at


def test_a_proposal_moves_nothing_until_it_is_confirmed():
    desk = Desk()
    proposal = desk.see(3, 3)
    assert (desk.state["throw"], desk.state["point"], desk.state["lamps"]) == (
        "proposed",
        None,
        ["puck_off"],
    )
    event = desk.do("confirm", proposal=proposal["seq"])
    assert (event["dice"], event["source"], event["accepted"]) == ([3, 3], "camera", "confirmed")
    assert desk.state["lamps"] == ["puck_on", "puck_6", "big_6", "hard_6", "hop_3_3"]


@pytest.mark.parametrize(
    "again", [{"cmd": "confirm"}, {"cmd": "no_roll"}, {"cmd": "roll", "dice": [3, 3]}]
)
def test_a_late_or_double_press_cannot_answer_the_next_throw(again):
    desk = Desk()
    first = desk.see(3, 3)["seq"]
    desk.do("confirm", proposal=first)
    second = desk.see(3, 3)["seq"]
    assert desk.refused(**again, proposal=first)[0] == "stale"
    assert desk.state["proposal"]["seq"] == second


def test_throws_wait_their_turn_and_none_is_lost():
    desk = Desk()
    first, second = desk.see(2, 2)["seq"], desk.see(3, 4)["seq"]
    assert desk.refused("confirm", proposal=second)[0] == "not_now"
    outcomes = [desk.do("confirm", proposal=seq)["outcome"] for seq in (first, second)]
    assert outcomes == ["point_set", "seven_out"]


def test_a_keyed_roll_that_names_no_throw_answers_all_that_wait():
    desk = Desk()
    seqs = [desk.see(1, 2)["seq"] for _ in range(MOST_WAITING + 3)]
    assert desk.state["waiting"] == MOST_WAITING
    event = desk.roll(14)
    assert (event["answers"], event["score"], desk.state["waiting"]) == (seqs[3:], "misread", 0)


@pytest.mark.parametrize("accept", ["confirm", "auto"])
@pytest.mark.parametrize("reading", [{"faces": (3, 4), "doubt": COCKED}, {"faces": (3, 4, 5)}])
def test_an_unsure_reading_must_be_keyed(accept, reading):
    desk = Desk(accept=accept)
    event = desk.see(*reading["faces"], doubt=reading.get("doubt"))
    assert (desk.state["throw"], "dice" in event) == ("unsure", False)
    assert desk.refused("confirm", proposal=event["seq"])[0] == "not_now"
    assert desk.do("roll", dice=[2, 4], proposal=event["seq"])["score"] == "unsure"


def test_no_roll_is_recorded_and_the_game_does_not_move():
    desk = Desk()
    desk.roll(22)
    before = desk.table.play
    desk.do("no_roll", proposal=desk.see(3, 4)["seq"], reason="short")
    assert (desk.table.play, desk.state["last"]["reason"]) == (before, "short")


def test_auto_accepts_a_sure_reading_but_not_past_one_that_waits():
    desk = Desk(accept="auto")
    assert desk.see(2, 2)["accepted"] == "auto"
    desk.see(doubt=COCKED)
    assert desk.see(3, 4)["type"] == "proposal"
    assert desk.state["point"] == 4


def test_auto_needs_dice_out_for_a_sensor_that_cannot_see_a_throw():
    desk = Desk(accept="auto")
    desk.do("dice_out")
    assert desk.see(2, 2, saw_throw=False)["type"] == "roll"
    assert desk.see(3, 4, saw_throw=False)["type"] == "proposal"


def test_area_lamps_hold_until_the_dice_go_out():
    desk = Desk()
    desk.roll(22)
    desk.bet("field", 10)
    assert "field" in desk.state["lamps"]
    desk.do("dice_out")
    assert (desk.state["lamps"], desk.state["work"]) == (["puck_on", "puck_4"], [])


def test_shadow_only_scores():
    desk, scores = Desk(accept="shadow"), []
    for faces, doubt in ((2, 2), None), ((2, 3), None), ((), COCKED):
        desk.see(*faces, doubt=doubt)
        assert (desk.state["proposal"], desk.state["lamps"]) == (None, [])
        scores.append(desk.roll(22)["score"])
    assert scores == ["agreed", "misread", "unsure"]
    assert "score" not in desk.roll(22)


@pytest.mark.parametrize("accept", ["confirm", "auto"])
def test_a_throw_that_the_crew_keyed_first_is_not_counted_twice(accept):
    desk = Desk(accept=accept)
    keyed = keyed_at(1.1, desk.roll(42))
    assert desk.see(2, 4, keyed=keyed)["score"] == "agreed"
    assert (desk.state["point"], desk.state["waiting"]) == (6, 0)
    assert "4-2 was keyed" in desk.see(2, 5, keyed=keyed)["reason"]


def test_keying_an_older_throw_just_as_the_next_stops_neither_loses_nor_doubles_it():
    desk = Desk(accept="auto")
    desk.see(doubt=COCKED)
    assert desk.see(2, 4, keyed=keyed_at(1.1, desk.roll(24)))["type"] == "proposal"


def test_a_roll_keyed_before_the_throw_began_was_another_throw():
    desk = Desk(accept="auto")
    assert desk.see(2, 4, keyed=keyed_at(-0.1, desk.roll(24)))["outcome"] == "point_made"


def test_what_is_keyed_with_the_dice_in_the_air_puts_the_reading_to_the_crew():
    desk = Desk(accept="auto")
    assert "no roll was keyed" in desk.see(3, 4, keyed=keyed_at(0.4, desk.do("no_roll")))["reason"]
    assert "3-4 was keyed" in desk.see(3, 4, keyed=keyed_at(0.4, desk.roll(34)))["reason"]

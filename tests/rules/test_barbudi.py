from tests.support.tables import Desk, barbudi, nets


def roles(desk):
    return desk.state["shooter"], desk.state["fader"], desk.state["thrower"]


def test_the_cut_is_rounded_down_on_each_cover():
    desk = barbudi()
    desk.do("stake", amount=1000)
    for _ in range(2):
        desk.do("cover", player=4, amount=139)
    event = desk.roll(33)
    assert event["commission"] == 12
    assert nets(event) == {3: -2.78, 4: 2.66}


def test_the_display_prompts_covers_in_turn():
    desk = barbudi()
    desk.do("stake", amount=400)
    prompted = []
    for _ in range(4):
        prompted.append(desk.state["to_cover"])
        desk.do("cover", player=prompted[-1], amount=100)
    assert (prompted, desk.state["to_cover"]) == ([4, 1, 2, 4], None)


def test_a_double_settles_a_two_shot_game_whole():
    desk = barbudi()
    desk.do("stake", amount=10000, two_shot=True)
    desk.do("cover", player=4, amount=10000)
    assert nets(desk.roll(44)) == {4: -100, 3: 95}
    assert roles(desk) == (3, 2, 3)


def test_a_missed_blank_is_put_right_in_one_step():
    desk = barbudi()
    event = desk.do("turn", thrower=3, reason="missed a blank")
    assert (event["was"], event["reason"]) == (4, "missed a blank")
    assert desk.refused("stake", amount=100)[0] == "not_now"
    assert "shooter (4) or the fader (3)" in desk.refused("turn", thrower=1)[1]
    assert desk.roll(66)["outcome"] == "fader_wins"


def test_a_missed_blank_found_after_the_round_is_put_right_in_one_step():
    desk = barbudi()
    desk.do("side_bet", for_shooter=1, for_fader=2, amount=2000)
    desk.roll(66)
    event = desk.do("correct", dice=[6, 6], thrower=3, reason="missed a blank")
    assert (event["outcome"], nets(event, "adjustments")) == ("fader_wins", {1: -39, 2: 39})
    assert desk.do("correct", dice=[5, 5])["outcome"] == "fader_wins"


def test_voiding_a_half_takes_back_what_stopping_paid():
    desk = barbudi()
    desk.do("stake", amount=10000, two_shot=True)
    desk.do("cover", player=4, amount=10000)
    before = desk.table.play
    desk.roll(12)
    desk.do("second_shot", agreed=False)
    assert nets(desk.do("void"), "adjustments") == {3: -47.5, 4: 50}
    assert desk.table.play == before


def test_players_join_and_leave_between_rounds():
    desk = barbudi(players=(2, 4, 6, 8))
    desk.roll(34)
    assert "between rounds" in desk.refused("seat", players=[2, 4, 6, 7, 8])[1]
    desk.roll(12)
    desk.do("seat", players=[2, 4, 6, 7, 8])
    assert roles(desk) == (8, 6, 8)
    desk.do("seat", players=[2, 4, 7, 8])
    assert roles(desk) == (8, 7, 8)
    desk.do("seat", players=[2, 4, 7])
    assert roles(desk) == (7, 4, 7)
    desk.do("stake", amount=100)
    assert desk.refused("seat", players=[2, 7])[0] == "not_now"
    desk.do("decline")
    desk.do("seat", players=[2])
    assert roles(desk) == (None, None, None)


def test_the_draw_carries_on_when_the_players_change():
    desk = Desk("barbudi")
    desk.do("seat", players=[1, 2, 3])
    desk.do("draw", player=1, die=5)
    desk.do("seat", players=[1, 2, 4])
    desk.do("draw", player=2, die=3)
    assert desk.state["to_draw"] == [4]
    desk.do("seat", players=[1, 2])
    assert roles(desk) == (1, 2, 1)


def test_the_draw_can_be_read_as_a_single_die():
    desk = Desk("barbudi")
    desk.do("seat", players=[1, 2])
    assert desk.see(3, 4)["status"] == "unsure"
    desk.do("no_roll")
    for die in 2, 5:
        desk.do("confirm", proposal=desk.see(die)["seq"])
    assert roles(desk) == (2, 1, 2)


def test_sure_blanks_stand_by_themselves_under_confirm():
    desk = barbudi()
    assert desk.see(3, 4)["type"] == "roll"
    assert desk.see(6, 6)["type"] == "proposal"
    assert desk.see(3, 4)["type"] == "proposal"  # never ahead of a throw that waits


def test_lamps_show_whose_throw_and_who_won():
    desk = barbudi()
    assert desk.state["lamps"] == ["shooter_throws"]
    desk.roll(34)
    assert desk.state["lamps"] == ["fader_throws"]
    desk.roll(56)
    assert desk.state["lamps"] == ["shooter_throws", "fader_wins"]
    desk.do("void")
    assert desk.state["lamps"] == ["fader_throws"]


def test_each_game_refuses_the_others_commands():
    assert "playing Barbudi" in barbudi().refused("pass_dice")[1]
    assert "playing craps" in Desk().refused("decline")[1]

"""Nobody may stop at half once the second throw is known."""

from tests.support.tables import barbudi


def at_the_choice_with_a_throw_waiting():
    desk = barbudi()
    shooter = desk.table.game.view().shooter
    desk.do("stake", amount=1000, two_shot=True)
    desk.do("cover", player=shooter, amount=1000)
    desk.do("roll", dice=[5, 6])
    desk.see(1, 1)
    return desk


def test_a_stop_waits_for_the_throw_to_be_called_off():
    desk = at_the_choice_with_a_throw_waiting()
    assert desk.refused("second_shot", agreed=False)[0] == "no_more_bets"
    desk.do("no_roll")
    assert desk.do("second_shot", agreed=False)["winner"] == "shooter"


def test_going_on_lets_the_throw_count():
    desk = at_the_choice_with_a_throw_waiting()
    desk.do("second_shot", agreed=True)
    assert desk.do("confirm", proposal=desk.table.proposal.seq)["split"]

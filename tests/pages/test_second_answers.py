"""What the station does about second answers, late bets and older rolls."""

from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.support.overflow import overflowing
from tests.support.pages import catch_up, key_roll, shows, type_on_pad
from tests.support.programs import eventually
from tests.support.supervisors import PIN, with_supervisor


def test_a_second_answer_is_acknowledged_offered_as_a_correction_or_made_a_new_roll(table, view):
    client = table(same_throw_s=60)
    one = view("stick")
    other = view("stick")
    key_roll(one, 34)
    shows(other, total="7")
    key_roll(other, 43)
    shows(other, answered="Already done: stick came first, with 3-4")
    expect(other.locator("#put-right")).to_have_count(0)

    key_roll(other, 24)
    shows(other, answered="with 3-4, and this says 2-4", put_right="Correct to 2-4")
    assert overflowing(other) == []
    other.click("#put-right")
    other.click("text=Miskeyed")
    other.click("#commit")
    shows(one, banner="CORRECTED FROM 3-4")

    key_roll(one, 55)
    one.click("#new-throw")
    shows(other, total="10")
    assert [roll["type"] for roll in client.send("rolls")["rolls"]] == ["roll", "correct", "roll"]


def test_a_confirmation_between_two_typed_digits_leaves_the_keyboard_in_step(table, view, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(sections='[serial]\nport = "x"', hardware=hardware, same_throw_s=60)
    stick = view("stick")
    client.device("serial", ok=True)
    hardware.bridge.throw([5, 4])
    shows(stick, banner="PROVISIONAL")
    stick.keyboard.type("5")
    catch_up(stick, client.send("confirm", proposal=client.latest("state")["proposal"]["seq"]))
    stick.keyboard.type("4")
    shows(stick, answered="Already done")
    hardware.bridge.throw([3, 3])
    shows(stick, banner="PROVISIONAL")
    stick.keyboard.type("33")
    shows(stick, total="6")
    assert [roll["dice"] for roll in client.send("rolls")["rolls"]] == [[3, 3], [4, 5]]


def test_a_late_bet_an_amendment_and_an_adjustment(table, view, stack, tmp_path):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(with_supervisor(tmp_path), '[serial]\nport = "x"', hardware)
    base = view("base")
    box = view("box")
    client.device("serial", ok=True)
    hardware.bridge.throw([2, 2])
    shows(base, banner="PROVISIONAL")
    for press in "#tab-bets", "#position-4", "#zone-field":
        base.click(press)
    type_on_pad(base, 10)
    base.click("#set")
    base.click("#late")
    sign(base)
    assert eventually(lambda: client.events("bet"))[0]["late"]

    miskeyed = client.send("roll", dice=[2, 2])["event"]["seq"]
    client.send("roll", dice=[3, 4])
    for press in f"#amend-{miskeyed}", "#right-first-2", "#right-second-3":
        box.click(press)
    shows(box, take="4€20")
    box.click("text=Miskeyed")
    box.click("#commit")
    sign(box)
    shows(base, banner="AMENDED", call="was 2-3, not 2-2", take="4€20")
    shows(box, **{f"roll_{miskeyed}": "amended by"})

    for press in "#adjust", "#player-4", "#direction-take", "text=Paid wrongly":
        box.click(press)
    type_on_pad(box, 5)
    box.click("#commit")
    sign(box)
    (adjusted,) = eventually(lambda: client.events("adjust"))
    assert adjusted["adjustments"] == [{"player": 4, "net": -500}]


def sign(page):
    expect(page.locator("#sign")).to_be_visible()
    type_on_pad(page, PIN)
    page.click("#sign")

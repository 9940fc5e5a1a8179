import pytest
from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.support.pages import catch_up, key_roll, shows, type_on_pad
from tests.support.programs import eventually
from tests.support.supervisors import PIN, with_supervisor

PUCK_OFF, PUCK_6 = 5, 6
LAMPS = f"[lamps.pins]\npuck_off = {PUCK_OFF}\npuck_6 = {PUCK_6}\n"
SENSORS = {"camera": '[camera]\ndevice = "x"\npreview = true\n', "serial": '[serial]\nport = "x"\n'}
MARKUP = "<b>miscalled</b>"


@pytest.mark.parametrize("sensors", [["camera"], ["serial"], ["camera", "serial"]], ids="+".join)
def test_a_hand_with_an_unsure_reading_and_a_correction(sensors, table, view, stack, tmp_path):
    hardware, filmed = stack.enter_context(SimulatedHardware(1)), "camera" in sensors
    client = table(
        with_supervisor(tmp_path), LAMPS + "".join(SENSORS[name] for name in sensors), hardware
    )
    stick, box = view("stick"), view("box")
    for name in sensors:
        shows(box, devices=f"✓ {name}")
    throw = hardware.throw if filmed else hardware.bridge.throw
    client.send("bet", player=2, bet="pass", amount=1000)

    throw([3, 3])
    shows(stick, banner="PROVISIONAL", simulation="SIMULATION")
    expect(stick.locator("#dice .pip")).to_have_count(6)
    eventually(lambda: hardware.level(PUCK_OFF) and not hardware.level(PUCK_6))
    stick.click("#confirm")
    shows(stick, call="Six, the hard way, mark the six", puck="ON6", pay="Hard 610 for 1")
    eventually(lambda: hardware.level(PUCK_6) and not hardware.level(PUCK_OFF))
    shows(box, rolls=f"{'+'.join(sensors)}, confirmed at stick")

    if filmed:
        expect(stick.locator("#camera img")).to_be_visible()
        hardware.perform(hardware.film.rake())
    throw([3, 4], cocked=True)
    shows(stick, banner="UNSURE", doubt="cocked")
    expect(stick.locator("#confirm")).to_be_disabled()
    expect(stick.locator("#picture img")).to_be_visible(visible=filmed)
    key_roll(stick, 34)
    shows(stick, banner="SEVEN OUT", puck="OFF")

    shows(box, rolls="keyed at stick · sensor unsure")
    if filmed:
        box.locator(".look").first.click()
        expect(box.locator("#shown img")).to_be_visible()
        box.click("#close")
    for press in "#correct", "#right-first-2", "#right-second-4":
        box.click(press)
    shows(box, pay="2€20")
    expect(box.locator("#commit")).to_be_disabled()
    box.fill("#reason", MARKUP)
    box.click("#commit")
    type_on_pad(box, "111111")
    box.click("#sign")
    shows(box, notice="no supervisor's PIN")
    assert not client.events("correct")
    type_on_pad(box, PIN)
    box.click("#sign")
    shows(stick, banner="CORRECTED FROM 3-4", pay="2€20")
    shows(box, rolls=f"night boss at stick · {MARKUP}")
    expect(box.locator("#rolls .voided")).to_contain_text("VOID: was seven out")


def test_the_stick_by_keyboard(table, view):
    client, stick = table(), view("stick")
    for keys, call in (
        ("34", "Seven"),
        ("8", "No roll: off table"),
        (["5", "Backspace", "2", "2"], "Four"),
        ("+", "No more bets"),
    ):
        # The new state comes just before the reply, and until then Dice out is too soon.
        expect(stick.locator("body.busy")).to_have_count(0)
        for key in keys:
            stick.keyboard.press(key)
        shows(stick, call=call)
    assert [
        event["dice"]
        for event in eventually(lambda: client.events("dice_out") and client.events("roll"))
    ] == [[3, 4], [2, 2]]


def test_the_base_dealer_with_no_bets_keyed_in(table, view):
    client, base = table(), view("base")
    client.send("roll", dice=[2, 2])
    client.send("roll", dice=[2, 4])
    shows(base, take="Field", pay="Place 67:6", move="Come to the 6", ladder="€12€14€18€21")
    expect(base.locator(".work h3")).to_have_text(["▼ TAKE", "▲ PAY", "► MOVE"])
    expect(base.locator("#zone-box-6")).to_have_attribute("data-lit", "win")
    expect(base.locator("#zone-field")).to_have_attribute("data-lit", "lose")
    shows(base, zone_box_4="ON")
    base.click("#odd")
    type_on_pad(base, 25)
    shows(base, quote="7:6€29€24 or €30 would pay evenly")


def test_bets_by_position(table, view):
    client, base, box = table(), view("base"), view("box")
    for press in "#tab-bets", "#position-4", "#zone-box-6", "#pad-6", "#set":
        base.click(press)
    shows(base, notice="Place 6 takes at least €10")
    base.click("#pad-back")
    type_on_pad(base, "12.0")
    for press in "#set", "#zone-box-6", "#press", "#zone-box-6", "#call-on":
        base.click(press)
    eventually(lambda: client.events("working"))
    client.send("roll", dice=[2, 4])
    shows(base, pay="Place 64€28", position_4="€28", zone_box_6="24")
    base.click("#zone-box-6")
    base.click("#take-down")
    eventually(lambda: client.latest("state")["bets"] == {})

    catch_up(box, client.send("rolls"))
    box.click("#void")
    shows(box, take="4€28", move="Place 6 is now4€24")
    box.click("text=Keyed twice")
    box.click("#commit")
    shows(base, banner="VOID", zone_box_6="24")
    box.click("#remake")
    eventually(lambda: [event["amount"] for event in client.events("bet")] == [1200, 2400, 0, 0])


def page_back_through(box, newest_first):
    rows = box.locator("#rolls li")
    expect(rows.first).to_have_id(f"roll-{newest_first[0]}")
    page_size = rows.count()  # The first page is now whole, and no more rolls are coming.
    assert page_size < len(newest_first)
    for top in newest_first[page_size::page_size]:
        box.click("#older")
        expect(rows.first).to_have_id(f"roll-{top}")
    expect(rows.last).to_have_id(f"roll-{newest_first[-1]}")
    expect(box.locator("#older")).to_be_disabled()


def test_the_box_runs_the_table_and_the_players_only_watch(table, view):
    client, box, players = table(), view("box"), view("players")
    box.click("#session-key")
    box.fill("#crew", f"{MARKUP}, stick")
    for press in (
        "#commit",
        "#seating",
        "#sit-3",
        "#sit-9",
        "#commit",
        "#shooter",
        "#commit",
        "#dice-change",
    ):
        box.click(press)
    box.fill("#dice-set", "b2")
    box.click("#commit")
    shows(box, session=f"{MARKUP}, stick", devices="dice B2", who="9")
    throws = [[1, 2]] * 38 + [[2, 2], [3, 4], [4, 4], [4, 4], [5, 5]]
    rolls = [client.send("roll", dice=dice)["event"]["seq"] for dice in throws]

    shows(
        players, hand="3rolls", points="Hot Dice points: 1", limits="€10 \u2013 €5,000", puck="ON10"
    )
    expect(players.locator(".hand").last.locator("b")).to_have_text(["8", "8", "10"])
    expect(players.locator(".hand li")).to_have_count(20)
    expect(players.locator("button:visible")).to_have_count(0)
    shows(box, devices="check them")
    page_back_through(box, rolls[::-1])
    box.click("#session-key")
    shows(box, warnings="A point is on")
    box.click("#commit")
    shows(box, session="No session is open")

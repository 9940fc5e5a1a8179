"""What a base dealer must be shown in order to pay, and how quickly bets are keyed."""

from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.support.pages import catch_up, key_roll, shows, tap
from tests.support.programs import eventually

MOST_TOUCHES = 35
TOUCH_AT_ONCE = "(ids) => ids.forEach((id) => document.getElementById(id).click())"
READ_PAGE = """() => [...document.querySelectorAll("#work li")]
    .filter((line) => line.checkVisibility())
    .map((line) => ({
        size: parseFloat(getComputedStyle(line).fontSize),
        list: line.closest(".list").querySelector("h3").checkVisibility() && line.parentElement.id,
        sums: line.querySelectorAll("i").length,
        inside: line.getBoundingClientRect().bottom
            <= document.querySelector(".page-key").getBoundingClientRect().top + 1,
    }))"""


def test_each_sum_is_shown_and_can_be_called_back(table, view):
    client = table('rules = "us"')
    base = view("base")
    client.send("roll", dice=[2, 2])
    client.send("bet", player=1, bet="lay_10", amount=4000)
    client.send("bet", player=2, bet="buy_5", amount=10_000)
    shows(base, commission="Take: Lay 101$1Take: Buy 52$5")

    client.send("bet", player=1, bet="field", amount=40_000)
    client.send("bet", player=1, bet="big_6", amount=1000)
    client.send("bet", player=3, bet="place_6", amount=1200)
    client.send("working", player=3, bet="place_6", on=False)
    base.click("#position-2")
    client.send("roll", dice=[2, 4])
    shows(base, take="Field1$400", pay="Big 61$10", leave="Place 63$12")
    shows(base, position_1="\u2212$400$10")
    expect(base.locator("#pay")).not_to_contain_text("Place 6")
    expect(base.locator("#commission")).to_have_count(0)

    for cmd, banner in ("dice_out", "DICE ARE OUT"), ("no_roll", "NO ROLL"):
        client.send(cmd)
        shows(base, banner=banner, work="Nothing to take or pay")
        base.click("#recall")
        shows(base, recalled="EARLIER", total="6", take="Field1$400", position_1="$10")
        base.click("#now")
    base.click("#recall")
    shows(base, recalled="EARLIER")
    client.send("roll", dice=[3, 4])
    shows(base, banner="SEVEN OUT", leave="Place 63$12")
    expect(base.locator("#recalled")).to_have_count(0)
    expect(base.locator("#take")).not_to_contain_text("Place 6")

    client.send("void")
    client.send("bet", player=4, bet="come", amount=1000)
    client.send("bet", player=4, bet="field", amount=1000)
    client.send("roll", dice=[4, 5])
    client.send("correct", dice=[3, 5])
    shows(base, take="Keyed bets, in all4$20", pay="Place 87:6", move="Come to the 8")
    shows(base, take="Take back: Place 97:5", move="Move back: Come, from the 9")
    shows(base, move="Come 8 is now4$10Come 9 is now4$0")
    client.send("void")
    shows(base, take="Take back: Place 87:6", pay="Give back: Field", move="Come is now4$10")


def test_two_throws_that_wait_are_never_mixed(table, view, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(sections='[serial]\nport = "x"', hardware=hardware)
    base = view("base")
    client.device("serial", ok=True)
    client.send("bet", player=1, bet="pass", amount=1000)
    hardware.bridge.throw([5, 6])
    shows(base, banner="PROVISIONAL")
    hardware.bridge.throw([2, 2])
    shows(base, banner="PROVISIONAL +1 WAITING", call="5 and 6", work="Nothing to take or pay")
    first, second = eventually(lambda: client.events("proposal")[1:] and client.events("proposal"))
    client.send("confirm", proposal=first["seq"])
    shows(base, banner="WINNER +1 WAITING", total="11", pay="Pass1€10")
    client.send("confirm", proposal=second["seq"])
    shows(base, banner="POINT SET", total="4")
    base.click("#recall")
    shows(base, banner="WINNER", total="11", pay="Pass1€10")


def test_a_full_tables_seven_out_is_read_in_pages(table, view):
    client = table('rules = "us"')
    base = view("base")
    base.set_viewport_size({"width": 800, "height": 480})
    client.send("roll", dice=[2, 2])
    for player in range(1, 17):
        client.send("bet", player=player, bet="pass", amount=30_000 * player)
        client.send("bet", player=player, bet="come", amount=2500)
        client.send("spread", player=player, bet="inside", amount=4400)
    reply = client.send("roll", dice=[3, 4])
    catch_up(base, reply)
    key = base.locator("#work .page-key")
    expect(key).to_be_visible()
    pages = int(key.get_attribute("data-page").split("/")[1])
    lines = []
    for page in range(1, pages + 1):
        expect(key).to_have_attribute("data-page", f"{page}/{pages}")
        lines += base.evaluate(READ_PAGE)
        key.dispatch_event("click")
    assert all(line["size"] >= 16 and line["inside"] and line["list"] for line in lines)
    assert sum(line["sums"] for line in lines) == len(reply["event"]["settlements"]) == 96


def test_fourteen_ordinary_stakes_take_few_touches(table, view):
    client = table()
    base = view("base")
    touches = []

    def touch(*keys):
        for key in keys:
            tap(base, key)
            touches.append(key)
            expect(base.locator("body")).not_to_have_class("busy")

    def stakes():
        return client.send("rolls")["state"]["bets"]

    touch("tab-bets", "position-1", "chip-0", "zone-pass", "position-2", "zone-pass")
    touch("position-3", "chip-2", "zone-dont-pass", "position-4", "zone-pass")
    catch_up(base, client.send("roll", dice=[2, 2]))
    touch("position-1", "full-odds", "chip-0", "zone-box-6", "zone-box-8")
    touch("position-2", "full-odds", "zone-come", "zone-field", "zone-hard", "bet-hard_8")
    touch("position-3", "full-odds", "position-4", "chip-2", "zone-box-6", "zone-box-9")
    assert stakes() == {
        "1": {"pass": 1000, "pass_odds": 2000, "place_6": 1200, "place_8": 1200},
        "2": {"pass": 1000, "pass_odds": 2000, "come": 1000, "field": 1000, "hard_8": 1000},
        "3": {"dont_pass": 2500, "dont_pass_odds": 10_000},
        "4": {"pass": 2500, "place_6": 3000, "place_9": 2500},
    }
    assert len(touches) <= MOST_TOUCHES

    catch_up(base, client.send("roll", dice=[3, 3]))
    touch("position-2", "same-bet", "position-1", "chip-press", "zone-box-6")
    touch("position-5", "chip-0", "spread-inside", "position-6", "spread-across")
    touch("position-7", "chip-pad", "zone-box-6")
    touch("pad-5", "pad-point", "pad-5", "set")
    shows(base, notice="try €10.")
    touch(*["pad-back"] * 3, "pad-4", "pad-2", "set", "chip-last", "zone-box-8")
    up = stakes()
    assert (up["2"]["field"], up["2"]["come"], up["1"]["place_6"]) == (1000, 1000, 2400)
    assert (sum(up["5"].values()), sum(up["6"].values())) == (4400, 6400)
    assert up["7"] == {"place_6": 4200, "place_8": 4200}

    base.evaluate(TOUCH_AT_ONCE, ["zone-field", "zone-field", "zone-come"])
    shows(base, zone_field="42", zone_come="42")


def test_two_stations_that_answer_seconds_apart_make_one_roll(table, view):
    """The pauses are the crew's. The table's own window is long, so a slow machine is no matter."""
    client = table(same_throw_s=60)
    one = view("stick")
    other = view("stick")
    for pause_ms, dice in (500, 22), (3000, 33):
        reply = client.send("dice_out")
        catch_up(one, reply)
        key_roll(one, dice)
        shows(other, total=str(dice // 10 * 2))
        other.wait_for_timeout(pause_ms)
        key_roll(other, dice)
        shows(other, answered=f"Already done: stick came first, with {dice // 10}-")
    assert [roll["dice"] for roll in client.send("rolls")["rolls"]] == [[3, 3], [2, 2]]

from playwright.sync_api import expect

from tests.support.pages import catch_up, shows, type_on_pad

POINTS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)


def test_a_crapless_layout_and_a_spread_keyed_on_it(table, view):
    client = table('rules = "crapless"')
    base = view("base")
    catch_up(base, client.send("roll", dice=[6, 6]))
    shows(base, zone_box_12="ON")
    boxes = [base.locator(f"#zone-box-{point}").bounding_box() for point in POINTS]
    assert len({box["y"] for box in boxes}) == 1
    assert sorted(boxes, key=lambda box: box["x"]) == boxes

    for press in "#tab-bets", "#position-2", "#zone-box-2", "#bet-extremes", "#skip-point":
        base.click(press)
    type_on_pad(base, 36)
    base.click("#set")
    shows(base, zone_box_2="12", zone_box_3="12", zone_box_11="12")
    expect(base.locator("#zone-box-12 .chip")).to_have_count(0)

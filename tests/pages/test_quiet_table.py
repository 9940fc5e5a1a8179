"""What the station does for a table at which nobody keys a bet, and Barbudi's quick keys."""

from playwright.sync_api import expect

from tests.support.pages import catch_up, shows, tap, type_on_pad
from tests.support.programs import eventually
from tests.support.supervisors import PIN, with_supervisor

COUNT_PRESSES = "window.clicks = 0; addEventListener('click', () => (window.clicks += 1), true)"


def test_every_screen_says_that_a_six_pays_small(table, view):
    client = table('rules = "us"')
    for dice in [1, 1], [1, 2], [1, 3], [1, 4]:
        client.send("roll", dice=dice)
    for name in "stick", "base", "players?overlay":
        page = view(name)
        expect(page.locator("#bonus .due")).to_have_text("6 pays Small")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgba(0, 0, 0, 0)"

    page = view("players")
    expect(page.locator("#bonus-small .next")).to_have_text("6")
    expect(page.locator("#totals .latest")).to_have_text("5")
    catch_up(page, client.send("roll", dice=[3, 4]))
    expect(page.locator("#bonus-small .made")).to_have_count(0)
    shows(page, longest="5")


def sign(page):
    page.click("#commit")
    type_on_pad(page, PIN)
    page.click("#sign")


def test_the_box_sets_limits_counts_chips_and_changes_the_crew(table, view, tmp_path):
    client = table(with_supervisor(tmp_path))
    client.send("open_session", crew=["Red"])
    client.send("seat", players=[1])
    client.send("roll", dice=[2, 2])
    page = view("box")

    page.click("#limits-key")
    type_on_pad(page, 25)
    page.click("#keep-seated")
    sign(page)
    (limits,) = eventually(lambda: client.events("limits"))
    assert (limits["minimum"], limits["kept"], limits["supervisor"]) == (
        2500,
        {"1": 1000},
        "night boss",
    )

    page.click("#count-key")
    page.click("#count-opening")
    for value, number in (500, 400), (2500, 20):
        page.click(f"#value-{value}")
        type_on_pad(page, number)
    shows(page, counted="€2,500")
    sign(page)
    (slip,) = eventually(lambda: client.events("count"))
    assert slip["denominations"] == [[500, 400], [2500, 20]]

    page.click("#count-key")
    expect(page.locator("#count-opening")).to_be_disabled()
    page.click(f"#mend-{slip['seq']}")
    page.click("#value-0")
    type_on_pad(page, 7000)
    sign(page)
    standing = [{"seq": slip["seq"], "kind": "opening", "amount": 700_000}]
    eventually(lambda: client.latest("state")["counts"] == standing)

    page.click("#crew-key")
    page.fill("#crew", "Green, Blue")
    page.click("#commit")
    shows(page, session="Green, Blue")
    page.click("#session-key")
    shows(page, warnings="no closing count")


def test_a_round_takes_twelve_presses_and_the_same_again_two(table, view):
    client = table('game = "barbudi"')
    seats = [1, 2, 3, 4, 5, 6]
    client.send("seat", players=seats)
    client.send("mend_draw", players=seats, dice=[1, 1, 1, 1, 1, 6])
    page = view("stick")
    page.evaluate(COUNT_PRESSES)

    page.click("#do-book")
    page.click("#covered-10000")
    side_bets = (1, 2, 2000), (3, 4, 5000), (2, 3, 1000)
    for booked, (first, second, cents) in enumerate(side_bets, 2):
        expect(page.locator("#booked li")).to_have_count(booked)
        for key in f"who-{first}", f"who-{second}", f"side-{cents}":
            page.click(f"#{key}")
    expect(page.locator("#booked li")).to_have_count(5)
    page.click("#close")
    assert page.evaluate("clicks") == 12
    wagers = client.send("rolls")["state"]["wagers"]
    made = [(row["for_shooter"], row["for_fader"], row["amount"]) for row in wagers]
    assert made == [(6, 5, 10_000), *side_bets]

    catch_up(page, client.send("roll", dice=[6, 6]))
    page.click("#do-same-again")
    expect(page.locator("#booked li")).to_have_count(5)
    page.click("#commit")
    eventually(lambda: client.latest("state")["wagers"] == wagers)
    assert page.evaluate("clicks") == 12 + 2

    catch_up(page, client.send("roll", dice=[6, 6]))
    for key in "to-box", "seating", "sit-4", "commit":
        tap(page, key)
    shows(page, payments="Player 4 →")
    page.click("#commit")
    eventually(lambda: "4" not in client.latest("state")["tabs"])


def test_a_station_keeps_its_screen_awake(table, station, page):
    table()
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.locked = kind)")
    page.goto(station.address)
    page.wait_for_function("() => window.locked === 'screen'")

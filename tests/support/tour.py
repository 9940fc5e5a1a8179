"""Walks through every view and dialog, at each size and in each language."""

from playwright.sync_api import expect

from tablectl.language.catalogue import languages
from tablectl.sim.hardware import SimulatedHardware
from tests.support.overflow import SHORT_PHONE, SIZES
from tests.support.pages import catch_up, open_patiently, tap
from tests.support.programs import eventually

BOX_DIALOGS = ("correct", "adjust", "seating", "shooter", "dice-change", "session-key")
HIGH_STAKES = "[craps]\nchip = 0.5\nmaximum = 50000"
CLOSE_DIALOGS = """async () => {
    for (let key; (key = document.getElementById("close")); await null) key.click();
}"""
LONG_SUM = 1_234_550
STAKES = {
    1: {
        **dict.fromkeys(["place_5", "place_8", "lay_4", "lay_9", "hard_4", "dont_come"], 1250),
        **dict.fromkeys(["place_6", "lay_10", "big_6"], 125_050),
        **dict.fromkeys(["place_9", "pass", "field", "twelve"], LONG_SUM),
    },
    2: {"field": 3000, "hard_4": 3000, "any_seven": 1250},
    16: {"come": LONG_SUM, "any_craps": LONG_SUM},
}


def craps_scenes(client, dice):
    """Each scene is a reply, and the stops to make: a view, and the buttons to press in it."""
    assert client.send("change", rules=HIGH_STAKES)["ok"]
    for faces in [[5, 5], [3, 4]] * 8 + [[3, 4], [2, 3], [4, 1], [2, 2]]:
        client.send("roll", dice=faces)
    reply = client.send("roll", dice=[3, 3])
    yield "ladder", reply, [("base",), ("base", "zone-box-6")]
    for player, stakes in STAKES.items():
        for bet, amount in stakes.items():
            assert client.send("bet", player=player, bet=bet, amount=amount)["ok"]
    reply = client.send("working", player=1, bet="place_8", on=False)
    keying = ("base", "position-2", "position-1")
    yield "keying", reply, [keying, ("base", "zone-box-8"), ("base", "undo-slip")]
    roll = client.send("roll", dice=[6, 6])["event"]["seq"]
    reply = client.send("adjust", player=16, net=-LONG_SUM, reason="Ruling", roll=roll)
    views = [("stick",), ("base",), ("box",), ("players",)]
    dialogs = [("box", dialog) for dialog in (*BOX_DIALOGS, "this-screen")]
    notes = [("box", "note", "reason-keys"), ("box", "note", "which-roll")]
    yield "roll", reply, [*views, *dialogs, *notes]
    client.send("open_session", crew=["Red"])
    reply = client.send("count", kind="fill", amount=LONG_SUM)
    mending = ("box", "count-key", f"mend-{reply['event']['seq']}")
    yield "money", reply, [("box", "limits-key"), ("box", "count-key"), mending]
    reply = client.send("void", reason="Keyed twice")
    yield "void", reply, [("base",), ("box",), ("players",)]
    reply = client.send("amend", roll=reply["state"]["standing"] - 1, dice=[5, 6], reason="Misread")
    yield "amend", reply, [("base",)]
    yield "unsure", _cocked_throw(client, dice), [("stick",)]


def barbudi_scenes(client, dice):
    client.send("seat", players=[1, 4, 7, 10, 13, 16])
    for player in 1, 4, 7, 10, 13, 16:
        client.send("draw", player=player, die=6 if player == 4 else 1)
    for _ in range(19):
        client.send("roll", dice=[1, 3])
    client.send("roll", dice=[1, 1])
    state = client.send("stake", amount=2 * LONG_SUM, two_shot=True)["state"]
    client.send("cover", player=state["shooter"], amount=LONG_SUM)
    reply = client.send("side_bet", for_shooter=10, for_fader=13, amount=LONG_SUM)
    dialogs = [("stick", dialog) for dialog in ("do-cover", "do-side-bet", "undo-slip")]
    yield "betting", reply, [("stick",), ("players",), *dialogs]
    yield "booking", reply, [("stick", "do-book", "who-1", "who-7")]
    yield "half", client.send("roll", dice=[5, 6]), [("stick",), ("players",)]
    client.send("second_shot", agreed=True)
    yield (
        "ended",
        client.send("roll", dice=[6, 6]),
        [("stick",), ("box",), ("players",), ("stick", "do-tabs"), ("stick", "do-book")],
    )
    yield "unsure", _cocked_throw(client, dice), [("stick",)]


def _cocked_throw(client, dice):
    client.device("serial", ok=True)
    dice.throw([2, 2], cocked=True)
    eventually(lambda: client.latest("state")["proposal"])
    return {"state": client.latest("state")}


SCENES = {"craps": craps_scenes, "barbudi": barbudi_scenes}


def tour(game, start_table, stack, new_page, address):
    """Yields the page at each stop, with the stop's name, the size and the language."""
    hardware = stack.enter_context(SimulatedHardware(1))
    client = start_table(f'game = "{game}"', '[serial]\nport = "x"', hardware)
    pages = {code: open_patiently(new_page(), f"{address}?lang={code}") for code in languages()}
    for scene, reply, stops in SCENES[game](client, hardware.bridge):
        for language, page in pages.items():
            catch_up(page, reply)
            for width, height in *SIZES, SHORT_PHONE:
                page.set_viewport_size({"width": width, "height": height})
                for stop in _worth_making(stops, (width, height)):
                    _go_to(page, *stop)
                    yield page, f"{game} {scene} {' '.join(stop)}", f"{width}x{height}", language
                    page.evaluate(CLOSE_DIALOGS)


def _worth_making(stops, size):
    """On a short phone the crew's views scroll further, and only the players' display cannot."""
    return [stop for stop in stops if size != SHORT_PHONE or stop == ("players",)]


def _go_to(page, view, *presses):
    for press in f"to-{view}", *presses:
        tap(page, press)
    if view == "box" and not presses:
        expect(page.locator("#rolls li").first).to_be_visible()
    if "which-roll" in presses:
        expect(page.locator(".about button").first).to_be_visible()

"""Walks through every view and dialog, at each size and in each language."""

from playwright.sync_api import expect

from tablectl.language.catalogue import languages
from tablectl.sim.hardware import SimulatedHardware
from tests.support.overflow import SIZES
from tests.support.pages import catch_up, open_patiently, tap
from tests.support.programs import eventually

BOX_DIALOGS = ("correct", "adjust", "seating", "shooter", "dice-change", "session-key")


def craps_scenes(client, dice):
    """Each scene is a reply, and the stops to make: a view, and the buttons to press in it."""
    for faces in [[1, 2]] * 16 + [[3, 4], [2, 3], [4, 1], [2, 2]]:
        client.send("roll", dice=faces)
    reply = client.send("roll", dice=[3, 3])
    yield "ladder", reply, [("base",), ("base", "zone-box-6")]
    for player, bet in enumerate(["pass_odds", "place_6", "dont_come", "field", "hard_4"], 1):
        client.send("bet", player=player, bet=bet, amount=3000)
    reply = client.send("roll", dice=[6, 6])
    views = [("stick",), ("base",), ("box",), ("players",)]
    dialogs = [("box", dialog) for dialog in (*BOX_DIALOGS, "this-screen")]
    yield "roll", reply, [*views, *dialogs, ("box", "note", "reason-keys")]
    reply = client.send("void", reason="Keyed twice")
    yield "void", reply, [("base",), ("players",), ("base", "position-1", "position-2")]
    yield "unsure", _cocked_throw(client, dice), [("stick",)]


def barbudi_scenes(client, dice):
    client.send("seat", players=[1, 4, 7, 10, 13, 16])
    for player in 1, 4, 7, 10, 13, 16:
        client.send("draw", player=player, die=6 if player == 4 else 1)
    for _ in range(19):
        client.send("roll", dice=[1, 3])
    client.send("roll", dice=[1, 1])
    state = client.send("stake", amount=125_000, two_shot=True)["state"]
    client.send("cover", player=state["shooter"], amount=62_550)
    reply = client.send("side_bet", for_shooter=10, for_fader=13, amount=2000)
    dialogs = [("stick", dialog) for dialog in ("do-cover", "do-side-bet")]
    yield "betting", reply, [("stick",), ("players",), *dialogs]
    yield "half", client.send("roll", dice=[5, 6]), [("stick",), ("players",)]
    client.send("second_shot", agreed=True)
    yield "ended", client.send("roll", dice=[6, 6]), [("stick",), ("box",), ("players",)]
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
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                for stop in _worth_making(stops, width):
                    _go_to(page, *stop)
                    yield page, f"{game} {scene} {' '.join(stop)}", f"{width}x{height}", language
                    page.evaluate("document.getElementById('close')?.click()")


def _worth_making(stops, width):
    """A dialog on the largest screen is only an enlargement of the one at 800 by 480."""
    return [stop for stop in stops if len(stop) == 1 or width <= 800]


def _go_to(page, view, *presses):
    for press in f"to-{view}", *presses:
        tap(page, press)
    if view == "box" and not presses:
        expect(page.locator("#rolls li").first).to_be_visible()

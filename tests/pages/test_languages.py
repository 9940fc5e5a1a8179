"""Each screen has its own language, for its own words and for the table's."""

from playwright.sync_api import expect

from tablectl.sim.hardware import SimulatedHardware
from tests.support.pages import catch_up, make_patient, shows, tap

# This machine has no voices, so the page is given two, and what it says is written down.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
    { name: "remote", lang: "fr-FR", localService: false },
    { name: "local", lang: "fr-FR", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => spoken.push(`${voice.name}: ${text}`);
"""
AS_WORDED = """async ([reply, layout]) => {
    const { translateNews } = await import("/logic/translation.js");
    return translateNews({ replies: [reply] }, { layout }).replies[0].message;
}"""


def test_an_italian_screen_words_calls_doubts_health_money_and_refusals(table, view, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    client = table(sections='[serial]\nport = "x"', hardware=hardware)
    page = view("box?lang=it")
    client.send("roll", dice=[2, 3])
    shows(page, call="Cinque, il punto è cinque", devices="registro in funzione")

    refusal = client.send("bet", player=1, bet="place_6", amount=500)
    assert refusal["message"] == "Place 6 takes at least €10; this is €5."
    assert refusal["wording"] == {
        "code": "craps.too_low",
        "values": {
            "bet": "Place 6",
            "bet_name": "place_6",
            "least": {"cents": 1000},
            "stake": {"cents": 500},
        },
    }
    said = page.evaluate(AS_WORDED, [refusal, client.latest("layout")]).replace("\xa0", " ")
    assert said == "Piazzato 6: il minimo è 10 €; questa è 5 €."
    for press in "game-change", "commit":
        tap(page, press)
    shows(page, notice="Gioco e regole cambiano solo senza nulla in gioco, e il punto è 5.")

    for press in "close", "adjust", "player-3", "direction-pay", "pad-1", "pad-2":
        tap(page, press)
    page.keyboard.type(",50")
    shows(page, typed="12,50 €", pad_comma=",")
    page.click("text=Pagato male")
    tap(page, "commit")
    expect(page.locator(".dialog")).to_have_count(0)
    (adjusted,) = client.send("events", after=refusal["state"]["seq"])["events"]
    assert (adjusted["adjustments"][0]["net"], adjusted["reason"]) == (1250, "Paid wrongly")

    tap(page, "to-stick")
    client.device("serial", ok=True)
    hardware.bridge.throw([2, 2], cocked=True)
    shows(page, doubt="è in bilico")


def test_a_screen_picks_its_language_and_may_speak_the_call(table, station, page):
    client = table()
    page.add_init_script(VOICES)
    page.goto(f"{station.address}?lang=klingon")
    make_patient(page)
    shows(page, dice_out="Dice out")
    tap(page, "this-screen")
    page.click("#language-fr")
    shows(page, dice_out="Dés en jeu")
    page.goto(station.address)
    make_patient(page)
    catch_up(page, client.send("roll", dice=[2, 2]))
    tap(page, "this-screen")
    shows(page, translator="Traduit par un modèle")
    tap(page, "speak")
    catch_up(page, client.send("roll", dice=[3, 4]))
    assert page.evaluate("spoken") == [
        "local: Annoncer chaque coup à voix haute",
        "local: Sept perdant, la ligne perd, payez les contre",
    ]

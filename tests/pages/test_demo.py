import re
from threading import Thread
from unittest.mock import MagicMock

from playwright.sync_api import expect

from tablectl.mqtt.link import Broker
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tablectl.records.scoring.scores import Scorer
from tablectl.sim.crew import Crew
from tablectl.wire.events import decode_event
from tests.support.pages import catch_up, key_roll, open_patiently, shows, tap
from tests.support.programs import eventually


def send_to(demo, **command):
    """Sends it from a station of its own."""
    port = eventually(lambda: re.search(r"MQTT: +127\.0\.0\.1:(\d+),", demo.output()))[1]
    with sender(Broker("127.0.0.1", int(port)), Topics("demo"), "test") as station:
        return station.send(command, patience=60)


def test_a_visitor_takes_over(programs, page):
    demo = programs.serve("demo", "--seed", 1, "--port", 0, "--pause", 0.5)
    open_patiently(page, demo.address)
    expect(page.locator("#recent li").first).to_be_visible()
    page.click("#demo-pause")
    expect(page.locator("#demo-play")).to_be_visible()
    expect(page.locator("#demo-cock")).to_be_enabled()
    catch_up(page, send_to(demo, cmd="no_roll"))
    shows(page, banner="NO ROLL")
    tap(page, "demo-cock")
    shows(page, banner="UNSURE")
    page.click("#demo-barbudi")
    shows(page, thrower="DRAWS")
    page.click("#demo-craps")
    shows(page, puck="OFF")
    tap(page, "demo-throw")
    page.click("#confirm")
    expect(page.locator("#recent li")).to_have_count(1)
    page.click("#demo-unplug")
    shows(page, health="camera: the simulated camera is unplugged")
    key_roll(page, 12)
    page.click("#demo-plug")
    shows(page, health="Live")
    page.click("#demo-barbudi")
    page.click("#demo-play")
    shows(page, money="Covers")


def test_each_button_does_what_it_says_in_barbudi(programs, page):
    demo = programs.serve("demo", "--seed", 1, "--port", 0, "--pause", 0)
    open_patiently(page, demo.address)
    tap(page, "demo-pause")
    tap(page, "demo-barbudi")
    shows(page, thrower="DRAWS")
    tap(page, "demo-cock")
    shows(page, banner="UNSURE")
    # The cocked die is called off, so that the new throw is the one on show.
    tap(page, "demo-throw")
    expect(page.locator("#banner")).to_have_text("PROVISIONAL")
    tap(page, "demo-unplug")
    expect(page.locator("#demo-throw")).to_be_disabled()
    tap(page, "demo-craps")
    shows(page, puck="OFF")


def test_no_button_makes_the_report_blame_the_camera(programs, page):
    demo = programs.serve("demo", "--seed", 1, "--port", 0, "--pause", 0)
    open_patiently(page, demo.address)
    tap(page, "demo-pause")
    tap(page, "demo-throw")
    tap(page, "demo-throw")
    tap(page, "demo-unplug")
    shows(page, health="unplugged")
    send_to(demo, cmd="no_roll", reason="short")
    while not send_to(demo, cmd="roll", dice=[2, 2])["state"]["point"]:
        pass
    tap(page, "demo-plug")
    shows(page, health="Live")
    tap(page, "demo-barbudi")
    shows(page, thrower="DRAWS")
    scorer = Scorer()
    for event in send_to(demo, cmd="events", after=0)["events"]:
        scorer.add(decode_event(event))
    scores = {throw.score for throw in scorer.scores()}
    assert "dismissed" in scores
    assert not scores & {"missed", "invented", "misread"}


def test_the_crew_throws_nothing_once_taken_over_and_makes_way_for_a_visitors_throw(table, stack):
    client = table('game = "barbudi"')
    hardware = MagicMock()

    def send(command):
        return client.send(**command)

    # It pauses for so long after the first draw that the visitor is sure to take over there.
    crew = Crew(hardware, 1, 36_000, send, answers_throws=True)
    playing = Thread(target=crew.play, daemon=True)
    playing.start()
    stack.callback(playing.join)
    stack.callback(crew.stop)
    eventually(lambda: client.events("mend_draw"))
    crew.do("pause")
    eventually(lambda: not crew.shown()["doing"])
    hardware.throw.assert_not_called()

    client.send("new_draw")
    for player in 2, 4, 7, 10, 13, 15:
        client.send("draw", player=player, die=6 if player == 4 else 1)
    client.send("stake", amount=1000, two_shot=True)
    client.send("cover", player=4, amount=1000)
    assert client.send("roll", dice=[5, 6])["state"]["phase"] == "choice"
    crew.do("throw")
    eventually(lambda: hardware.throw.called)
    assert client.send("roll", dice=hardware.throw.call_args.args[0])["ok"]

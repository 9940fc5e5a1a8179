"""What Done writes, and that nothing else writes anything."""

import codecs
import errno
import tomllib
from decimal import Decimal

import numpy as np
import pytest

from tablectl.config.editing import edited
from tablectl.config.files import read_toml
from tablectl.config.profile.file import load_profile, save_profile
from tablectl.config.table.file import load_config
from tablectl.safe_files import Replacement
from tablectl.sim.hardware import SimulatedHardware
from tablectl.vision.view.profile import Profile
from tests.support.programs import eventually
from tests.support.setting_up import KEY
from tests.support.streams import MjpegCamera
from tests.support.tables import cli

CLOTH = np.random.default_rng(1).integers(60, 160, (240, 320, 3), np.uint8)
SQUARE = [[0.25, 0.25], [0.75, 0.25], [0.75, 0.75], [0.25, 0.75]]


def comments(text):
    return [line.partition("#")[2] for line in text.splitlines() if "#" in line]


def test_every_comment_of_the_example_outlasts_an_edit():
    example = cli("config").stdout
    edits = {"rules": "us", "camera.device": 1, "lamps.chain.driver": "wled", "serial.port": "x"}
    text = edited(example, edits)
    assert comments(text) == comments(example)
    expected = tomllib.loads(example) | {"rules": "us", "camera": {"device": 1}}
    expected |= {"serial": {"port": "x"}}
    expected["lamps"]["chain"] = {"driver": "wled"}
    assert tomllib.loads(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[CRAPS]\nMinimum = 5 # Tuesdays",
        "craps.minimum = 5\nname = 'x'\n",
        "craps.odds = 2\nname = 'x'\ncraps.chip = 1\n",
        "craps = { minimum = 5 }\n",
        "craps = { chip = 1 }\n",
        "[craps.odds]\n4 = 3\n[barbudi]\n[craps]\nchip = 1\n",
        "[craps.odds]\n4 = 3\n",
    ],
)
def test_a_key_is_set_however_its_section_was_written(text):
    after = edited(text, {"craps.minimum": Decimal("2.50"), "currency": 'C"$\n'})
    expected = read_toml(text) | {"currency": 'C"$\n'}
    expected["craps"] = expected.get("craps", {}) | {"minimum": Decimal("2.50")}
    assert read_toml(after) == expected
    assert comments(after) == comments(text)


def test_a_file_from_windows_keeps_its_form_its_link_and_its_access(table, tmp_path):
    real = tmp_path / "salon.toml"
    real.write_bytes(
        codecs.BOM_UTF8 + b"# Salon\r\nPRESET = 'US'\r\n[Craps]\r\nMinimum = 5 # low\r\n"
    )
    real.chmod(0o640)
    (table.folder / "rules.toml").symlink_to(real)
    table = table('rules = "rules.toml"').open()
    assert table.look("house")["house"]["preset"] == "us"
    assert table.change("house", minimum=2500)[1:] == ["rules.toml: craps.minimum = 25"]
    table.done()
    assert real.read_bytes() == (
        codecs.BOM_UTF8 + b"# Salon\r\nPRESET = 'US'\r\n[Craps]\r\nMinimum = 25 # low\r\n"
    )
    assert real.stat().st_mode & 0o777 == 0o640
    eventually(lambda: table.client.latest("layout")["minimum"] == 2500)
    assert table.open().change("house", minimum=2500) == []


def test_a_new_rules_file_takes_nobodys_name_and_the_game_in_play_stays(table):
    (table.folder / "house.toml").write_text("someone's notes")
    table = table()
    table.send("change", game="barbudi")
    table.open().change("house", currency="C$", maximum=50_000, language="fr")
    table.done()
    state = table.send("rolls")["state"]
    assert (state["game"], state["currency"], state["language"]) == ("barbudi", "C$", "fr")
    assert table.files()["house.toml"] == b"someone's notes"
    assert tomllib.loads(table.files()["house-2.toml"].decode())["barbudi"] == {"maximum": 500}


REFUSED = [
    ("house", {"minimum": 10**8}, "minimum"),
    ("house", {"currency": "far too long"}, "currency"),
    ("house", {"currency": "a://\n"}, "currency"),
    ("house", {"preset": "config.toml"}, "preset: must be one of"),
    ("house", {"language": "xx"}, "station.language"),
    ("house", {"minimum": "5"}, "`minimum`"),
    ("house", {"colour": "red"}, "`colour`"),
    ("camera", {"source": "ftp://crew:sesame@127.0.0.1/"}, "starts with http"),
    ("camera", {"source": " "}, "camera.device"),
    ("throws_from", {"side": "left"}, "needs either device"),
    ("zones", {"area": SQUARE, "ignored": []}, "camera's picture"),
    ("chain", {"driver": "wled"}, "needs a host"),
    ("chain", {"driver": "wled", "host": "127.0.0.1:web"}, "http_port"),
    ("chain", {"driver": "neon"}, "driver: must be one of"),
    ("map", {"runs": [{"lamps": ["field"], "leds": 1}]}, "driver"),
    ("pin", {"name": "boss", "pin": "12345"}, "`pin`"),
    ("pin", {"name": "boss", "pin": None}, "no supervisor"),
    ("teach", {"action": "learn"}, "no camera"),
    ("camera", {"source": "http://crew:***@127.0.0.1/"}, "in full"),
    ("reboot", {}, "`step` must be one of"),
]


def test_a_refused_step_names_its_cause_and_leaves_every_file_as_it_was(table):
    table = table().open()
    before = table.files()
    for step, values, cause in REFUSED:
        reply = table.step(step, **values)
        assert reply.get("reason") == "invalid", (step, values)
        assert cause in reply["message"] and "sesame" not in reply["message"]
        assert table.change("changes") == []
    table.done()
    assert table.files() == before
    assert table.client.events("settings") == []


def test_a_change_that_would_stop_the_table_from_starting_is_refused(table):
    (table.folder / "lamps.txt").write_text("field 3 # by the rail\n")
    chain = '[lamps.chain]\ndriver = "sk9822"\nmap = "lamps.txt"\nmax_milliamps = 100'
    table = table(sections=chain).open()
    before = table.files()
    for lamp, leds, cause in ("fild", 1, "lamps.txt: line 3: fild"), ("field", 900, "max_milli"):
        assert cause in table.step("map", runs=[{"lamps": [lamp], "leds": leds}])["message"]
    assert table.files() == before
    table.change("map", runs=[{"lamps": [], "leds": 2}, {"lamps": ["come", "pass"], "leds": 1}])
    assert table.look("lamps")["lamps"]["leds"] == [[], [], ["come", "pass"]]
    table.done()
    assert table.files()["lamps.txt"].startswith(b"# by the rail\n")


def test_nothing_changes_if_the_journal_cannot_record_it(table, monkeypatch):
    table = table().open()
    before = table.config.read_bytes()
    table.change("house", accept="auto")
    with monkeypatch.context() as patch:
        patch.setattr("tablectl.journal.store.FORMAT", None)
        assert table.step("done")["reason"] == "journal_failed"
    assert table.config.read_bytes() == before


@pytest.mark.parametrize("failing", ["house.toml", "config.toml"])
def test_a_draft_whose_files_cannot_be_written_is_not_on_record(table, monkeypatch, failing):
    table = table().open()
    before = table.files()
    commit = Replacement.commit

    def commit_or_fail(replacement):
        if replacement.path.name == failing:
            raise PermissionError(errno.EACCES, "Permission denied")
        commit(replacement)

    monkeypatch.setattr(Replacement, "commit", commit_or_fail)
    table.change("house", minimum=2500)
    refusal = table.step("done")
    assert f"{failing}: Permission denied" in refusal["message"]
    assert refusal["state"]["rules"] == "european"
    assert table.send("events", after=0)["events"][-1]["type"] == "open_setup"
    assert table.files() == before


@pytest.mark.parametrize(
    ("rules", "name"),
    [("vegas", "vegas"), ('preset = "vegas"\n[craps]\nmaximum = 700', "vegas, amended")],
)
def test_the_house_tab_goes_by_the_rules_in_force(table, rules, name):
    table = table()
    assert table.send("change", rules=rules)["state"]["rules"] == name
    shown = table.open().look("house")["house"]
    assert (shown["preset"], shown["currency"]) == ("vegas", "$")
    table.change("house", minimum=2500)
    table.change("house", accept="auto")
    assert table.done()["state"]["rules"] == "vegas, amended"
    now = table.open().look("house")["house"]
    assert now == shown | {"minimum": 2500, "accept": "auto"}
    # The config still names this one, and that must not make the choice look like no change.
    table.change("house", preset="european")
    assert table.done()["state"]["rules"] == "european"


def test_zones_go_in_the_profile_and_a_cameras_password_only_in_the_config(table, stack, caplog):
    camera = stack.enter_context(MjpegCamera([CLOTH], "crew:sesame"))
    save_profile(Profile(empty=CLOTH[:100], edge=20), table.folder / "old.json")
    table = table(sections='[camera]\nvideo = "gone.mp4"\nprofile = "old.json"').open()
    changes = table.change("camera", source=f"http://crew:sesame@{camera.host}/")
    assert f'config.toml: camera.device = "http://{camera.host}"' in changes
    eventually(lambda: "calibrate again" in table.look("camera")["camera"]["health"]["detail"])
    line = [[0, 0], [0.5, 0.5], [1, 1]]
    assert "too small" in table.step("zones", area=line, ignored=[])["message"]
    table.change("zones", area=None, ignored=[SQUARE])
    eventually(lambda: table.look("camera")["camera"]["health"]["ok"])
    assert table.look("camera")["camera"]["ignored"] == [SQUARE]
    eventually(lambda: not table.look("doctor")["doctor"]["running"])
    lines = table.look("doctor")["doctor"]["lines"]
    assert any(line["part"] == "camera" and "320×240" in line["detail"] for line in lines)
    table.done()
    profile = load_profile(table.folder / "old.json")
    assert (profile.in_play(160, 120), profile.in_play(10, 10), profile.edge) == (False, True, None)
    assert "sesame" in table.config.read_text()
    assert "sesame" not in str(table.client.heard) + caplog.text


def test_pins_are_given_and_taken_but_never_the_last(table):
    table = table().open()
    assert table.change("pin", name="Day boss", pin="246810") == [
        "supervisors.json: Day boss has a new PIN",
        'config.toml: supervisors = "supervisors.json"',
    ]
    assert "cannot be used" in table.step("pin", name="Other", pin="246810")["message"]
    assert "last PIN must stay" in table.step("pin", name="DAY BOSS", pin=None)["message"]
    table.change("pin", name="Night boss", pin="135791")
    table.change("pin", name="day boss", pin=None)
    assert table.look("pins")["supervisors"] == ["Night boss"]
    table.done()
    assert table.send("open_setup", key=KEY, pin="246810")["reason"] == "wrong_pin"
    assert table.send("note", text="Hello", pin="135791")["event"]["supervisor"] == "Night boss"
    assert "135791" not in str(table.client.heard)


def test_a_driver_is_swapped_without_the_keys_that_only_the_old_one_took(table, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    chain = '[lamps.chain]\ndriver = "ws2812"\nmap = "craps"\nbrightness = 20'
    table = table(sections=chain, hardware=hardware).open()
    table.change("chain", driver="tpic6b595", leds=16)
    assert table.look("lamps", lit=9)["lamps"]["health"]["ok"]
    table.done()
    assert tomllib.loads(table.config.read_text())["lamps"] == {
        "chain": {"driver": "tpic6b595", "map": "craps"}
    }
    assert table.open().change("chain", driver=None) == ["config.toml: lamps.chain.off = true"]
    table.done()
    assert load_config(str(table.config)).lamps is None


def test_a_new_strip_is_never_left_with_a_map_that_nobody_made(table, stack):
    table = table(hardware=stack.enter_context(SimulatedHardware(1))).open()
    table.change("chain", driver="sk9822", leds=4)
    assert "No LED has an area yet" in table.step("done")["message"]
    assert table.change("chain", driver=None) == []


def test_no_camera_keeps_all_that_was_known_of_it(table):
    section = '[camera] # over the east end\nvideo = "a.mp4"\nthrows_from = "left" # by the bar\n'
    table = table(sections=section).open()
    before = table.config.read_text()
    table.change("camera", source=None)
    table.done()
    assert load_config(str(table.config)).camera is None
    assert comments(table.config.read_text()) == comments(before)
    table.open().change("camera", source="module 1")
    table.done()
    camera = load_config(str(table.config)).camera
    assert (camera.module, camera.throws_from) == (1, "left")


def test_after_clear_all_a_camera_of_any_size_will_do(table, stack):
    camera = stack.enter_context(MjpegCamera([CLOTH]))
    drawn = Profile(size=(1920, 1080), area=((0, 0), (900, 0), (900, 900)))
    save_profile(drawn, table.folder / "old.json")
    table = table(sections='[camera]\nvideo = "gone.mp4"\nprofile = "old.json"').open()
    table.change("zones", area=None, ignored=[])
    table.change("camera", source=f"{camera.host}/vidoe")
    assert table.look("camera")["camera"]["source"] == f"http://{camera.host}/vidoe"
    table.change("camera", source=f"{camera.host}/video")
    eventually(lambda: table.look("camera")["camera"]["health"]["ok"])


def test_work_that_was_done_by_hand_meanwhile_is_not_lost(table):
    (table.folder / "lamps.txt").write_text("field 3\n")
    table = table(sections='[lamps.chain]\ndriver = "sk9822"\nmap = "lamps.txt"').open()
    table.change("house", accept="auto")
    table.config.write_text(table.config.read_text() + "\nbrightness = 9\n")
    table.done()
    config = load_config(str(table.config))
    assert (config.accept, config.lamps.chain.brightness) == ("auto", 9)

    table.open().change("map", runs=[{"lamps": ["pass"], "leds": 1}])
    (table.folder / "lamps.txt").write_text("come 3\n")
    assert "someone has changed" in table.step("done")["message"]

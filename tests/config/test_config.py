import pytest

from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config, load_config, overridden
from tests.support.tables import cli

CHAIN = '[lamps.chain]\ndriver = "WS2812"\nmap = "Craps"\n'


def load(tmp_path, content):
    path = tmp_path / "table.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(str(path))


def test_the_example_loads_and_its_commented_defaults_are_the_defaults(tmp_path):
    example = cli("config").stdout
    lines = [
        line[2:] if line[:2] == "# " and line.split()[2:3] == ["="] and line[2] != " " else line
        for line in example.splitlines()
    ]
    assert lines != example.splitlines()
    assert load(tmp_path, example) == load(tmp_path, "\n".join(lines))


def test_the_example_mentions_every_key():
    example, schema = cli("config").stdout, Config.model_json_schema()
    for section in schema, *schema["$defs"].values():
        for key in section.get("properties", ()):
            assert f"{key} = " in example or f"{key}]" in example


def test_a_file_as_windows_saves_it(tmp_path):
    clean = load(tmp_path, 'accept = "auto"\n[lamps.pins]\npuck_on = 5\n')
    assert load(tmp_path, '\ufeff\r\nAccept = "AUTO"\r\n\r\n[Lamps.Pins]\r\nPUCK_ON = 5') == clean


def test_a_camera_setting_may_be_whole_or_not(tmp_path):
    camera = load(tmp_path, "[camera]\nmodule = 0\nexposure_ms = 8.3\nfocus = 2").camera
    assert (camera.exposure_ms, camera.focus) == (8.3, 2)


def test_relative_paths_start_from_the_file(tmp_path):
    (tmp_path / "house.toml").touch()
    config = load(tmp_path, 'data = "d"\nrules = "house.toml"')
    assert (config.data, config.rules) == (tmp_path / "d", str(tmp_path / "house.toml"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('accept = "yes"', "accept: must be 'confirm', 'auto' or 'shadow'; found \"yes\""),
        ('[camera]\nmodule = 0\ndevice = "a"', "camera: needs either device"),
        ("[camera]\nmodule = 0\nexposure_ms = 40", "camera: exposure_ms can be at most 33.3"),
        ("[second_camera]\nmodule = 0", "second_camera: needs a [camera] as well"),
        ("[camera]\nmodule = 0\n[second_camera]\nmodule = 0", "second_camera: has the same module"),
        (CHAIN + "[lamps.pins]\nfield = 10", "field and SPI's data share GPIO 10"),
        (CHAIN + "[buttons]\nconfirm = 8", "SPI's select and the confirm button share GPIO 8"),
        ("[buttons]\nconfirm = 4\nno_roll = 4", "the confirm button and the no_roll button"),
        (CHAIN + "enable_pin = 4", "enable_pin has no effect with a ws2812"),
        (CHAIN + "bright = 4", "lamps.chain.bright: is not known here; the nearest are brightness"),
        (
            CHAIN.replace("Craps", "crap"),
            "lamps.chain.map: must be craps, barbudi, crapless, us, vegas or a map file",
        ),
        (CHAIN + 'colour_order = "rgg"', "colour_order: must have r, g and b once each"),
        (CHAIN.replace("WS2812", "apa102") + 'colour_order = "rgbw"', "has no white LED"),
        (CHAIN + 'colours.win = "gren"', 'colours.win: must be like "#ffd700", or one of white'),
        (CHAIN + 'colours.win = "#000000"', "colours.win: cannot be black"),
        (CHAIN + 'host = "a"', "host has no effect with a ws2812"),
        (CHAIN.replace("WS2812", "wled"), "a wled needs a host"),
        (CHAIN.replace("WS2812", "wled") + 'host = "http://a/"', "host: must be only a name"),
        ('[lamps.pins]\n"pass + feild" = 4', "feild is not known here"),
        ('[own_sensors]\nnames = "tray"', "own_sensors.names: must be a list of 1 to 4 names"),
        ('[own_sensors]\nnames = ["a/#"]', "names: must each be up to 32 small letters"),
        ('[own_sensors]\nnames = ["camera"]', "camera is taken"),
        ('[own_sensors]\nnames = ["a", "a"]', "a is taken"),
        ('[broker]\nhost = "a"\nwebsocket_port = 9001', "is for the embedded broker"),
        ("[broker]\nwebsocket_port = 1883", "websocket_port must differ from port"),
        ("[buttons]", "buttons: needs a pin"),
        ("acept = 1", "acept: is not known here; the nearest are accept"),
        ("[serial]\nprot = 1", "serial.prot: is not known here; allowed are port, baud"),
        ("[serial]\nbaud = 9600", "serial.port: is required"),
        ('[broker]\nport = "1883"', "broker.port: must be a whole number"),
        ("[broker]\nport = 70000", "broker.port: must be from 1 to 65535"),
        ('[broker]\nusername = "a"', "broker: username needs a host"),
        ("[camera]", "camera: needs either device"),
        ("camera = true", "camera: must be a section"),
        ("[lamps.pins]\nfield = 40", "lamps.pins.field: must be from 2 to 27"),
        ("[lamps.pins]\nfeild = 4", "feild is not known here; the nearest are field"),
        ("[lamps.pins]\nfield = 4\npass = 4", "field and pass share GPIO 4"),
        ('table = "a/#"', "table: must be 1 to 64 letters"),
        ('rules = "macau"', "rules: must be crapless, european, us, vegas or a rules file"),
        ('[station]\nlanguage = "de"', "station.language: must be 'en' or 'fr' or 'it'"),
        ("version = 3", "version: must be 1 or 2"),
        ("[broker]\ntls = true", "broker: tls needs a host"),
        ('[broker]\nhost = "a"\nca_file = "b"', "broker: ca_file needs tls = true"),
        ('[station]\nkey_file = "b"', "station: needs both certificate_file and key_file"),
        ("table = t1", "not valid TOML: Invalid value (at line 1"),
        ('table = "t1"'.encode("utf-16"), "save it as UTF-8"),
        ("#" * 60_000, "longer than the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_the_file_the_key_and_what_is_allowed(tmp_path, content, words):
    with pytest.raises(SettingsError) as error:
        load(tmp_path, content)
    assert all(
        line.startswith(f"{tmp_path}/table.toml: ") for line in str(error.value).splitlines()
    )
    assert words in str(error.value)


def test_flags_override_the_file_and_keep_its_account(tmp_path):
    config = load(tmp_path, '[broker]\nhost = "a"\nusername = "u"\npassword_file = "p"')
    broker = overridden(config, broker="[::1]:99", table=None).broker
    assert (broker.host, broker.port, broker.password_file) == ("::1", 99, tmp_path / "p")


@pytest.mark.parametrize(
    "flag", [{"broker": "host"}, {"broker": "h:0"}, {"table": "+"}, {"data": ""}]
)
def test_a_bad_flag_is_named(flag):
    with pytest.raises(SettingsError, match=f"^--{next(iter(flag))}"):
        overridden(Config(), **flag)

import pytest

from tests.support.tables import cli


def listing(tmp_path, content, driver="ws2812", command="lamps"):
    (tmp_path / "map.txt").write_bytes(content.encode())
    (tmp_path / "c.toml").write_text(f'[lamps.chain]\ndriver = "{driver}"\nmap = "map.txt"')
    return cli(command, *["--config"] * (command == "lamps"), tmp_path / "c.toml")


def test_a_map_as_typed_or_as_a_spreadsheet_saves_it(tmp_path):
    clean = listing(tmp_path, "pass\nskip 2\nfield 1\n").stdout
    assert clean.split() == [
        "LEDs",
        "1",
        "to",
        "3",
        "pass",
        "LEDs",
        "4",
        "to",
        "5",
        "-",
        "LED",
        "6",
        "field",
    ]
    assert (
        listing(
            tmp_path, '\ufeffVersion 1\r\n\r\n"PASS",\r\n Skip;2 # the corner\r\nField\t1'
        ).stdout
        == clean
    )


def test_registers_are_listed_by_chip(tmp_path):
    assert listing(tmp_path, "skip 9\nfield", "74HC595").stdout.endswith(
        "chip 2, output 1        field\n"
    )


def test_a_ready_map_can_be_printed_and_used_as_a_file(tmp_path):
    assert "seat_16" in listing(tmp_path, cli("lamps", "--map", "Barbudi").stdout).stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("pass\nfeild", "line 2: feild is not known here; the nearest are field"),
        ("pass 0", "line 1: must be a lamp"),
        ("pass line 3", "line 1: must be a lamp"),
        ("pass 999999999", "limit is 2000 LEDs"),
        ("# nothing\nskip 3", "names no lamps"),
        ("version 2\npass", "needs a later tablectl"),
    ],
)
def test_a_bad_map_is_a_config_error(tmp_path, content, words):
    result = listing(tmp_path, content, command="config")
    assert result.exit_code == 2
    assert "map.txt: " in result.stderr
    assert words in result.stderr

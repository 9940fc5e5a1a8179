"""Every language has every sentence."""

import json
import re
from pathlib import Path
from string import Formatter

import pytest

import tablectl
from tablectl.config.house.file import read_house
from tablectl.language import catalogue
from tablectl.language.catalogue import ENGLISH, languages, sentences, written_in
from tablectl.language.message import Message
from tablectl.language.wording import wording_of
from tablectl.rules.craps.bets import every_built_in
from tablectl.rules.layout import layout
from tablectl.rules.money import show_money
from tablectl.table.events import Rolled
from tablectl.table.showing.calls import call_code
from tablectl.table.state import Table
from tablectl.wire.codec import to_text

TRANSLATIONS = [language for language in languages() if language != ENGLISH]


def blanks(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_the_languages_that_ship_say_that_a_model_translated_them():
    assert languages() == {"en": "English", "fr": "Français", "it": "Italiano"}
    assert "modello" in sentences("about", "it")["translator"]
    assert "modèle" in sentences("about", "fr")["translator"]


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_no_sentence_is_missing_or_left_over(language):
    wanted = written_in(ENGLISH).keys()
    written = written_in(language).keys()
    assert sorted(wanted - written) == [], f"these are missing from {language}"
    assert sorted(written - wanted) == [], f"these are in {language}, and not in English"


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_the_same_blanks(language):
    english = written_in(ENGLISH)
    written = written_in(language)
    shared = written.keys() & english.keys()
    assert sorted(code for code in shared if blanks(written[code]) != blanks(english[code])) == []


def test_english_fills_a_gap(monkeypatch):
    def with_a_gap(subject, language):
        gap = {"cocked": ""} if (subject, language) == ("doubts", "it") else {}
        return sentences(subject, language) | gap

    monkeypatch.setattr(catalogue, "sentences", with_a_gap)
    italian = catalogue.whole_catalogue("it")
    assert italian["doubts.cocked"] == "a die looks cocked"
    assert italian["doubts.covered"] == "un dado è in parte coperto"


def test_each_built_in_bet_has_its_label_in_the_catalogue():
    for name, bet in every_built_in().items():
        family = re.sub(r"(_\d+)+$", "", name)
        assert sentences("bets").get(family) == re.sub(r" [\d-]+$", "", bet.label), name


def test_each_usual_reason_is_in_the_catalogue():
    script = Path(tablectl.__file__).parent / "station/page/logic/reasons.js"
    text = script.read_text("utf-8")
    codes = dict(re.findall(r'\["([^"]+)", "reasons\.(\w+)"\]', text))
    assert set(re.findall(r'reason: "([^"]+)"', text)) == codes.keys()
    assert set(codes.values()) == sentences("reasons").keys()


def test_a_screen_is_sent_the_code_of_each_word_that_the_house_has_not_chosen():
    house = read_house(
        'preset = "crapless"\n[bets.pass]\nlabel = "Field"\n[calls]\ncome_out_5 = "Fever"'
    )
    printed = layout(house)
    zones = {zone.name: zone.code for zone in printed.zones if zone.code}
    assert zones.keys() == {"box-6", "box-9", "one-roll", "side"}
    assert set(zones.values()) <= written_in(ENGLISH).keys()
    assert (printed.bets["place_11"].code, printed.bets["pass"].code) == ("bets.place", None)
    table = Table(house=house)
    rolls = [Rolled(result=table.game.roll(house, dice), answer=None) for dice in [(1, 1), (2, 3)]]
    assert [call_code(house, roll) for roll in rolls] == ["calls.crapless.come_out_2", None]


def test_a_wording_keeps_its_cents_lists_and_inner_messages():
    inner = Message("common.dice", dice=(3, 4))
    message = Message("common.verbatim", text=(show_money(1250, "€"), inner, "€5"))
    assert json.loads(to_text(wording_of(message)))["values"] == {
        "text": [{"cents": 1250}, {"code": "common.dice", "values": {"dice": [3, 4]}}, "€5"]
    }

import json
import re
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from tests.support.tables import cli

TEXT = Path(__file__).with_name("scenarios.txt").read_text()
SCENARIOS = dict(re.findall(r"^== (.*)\n((?:[^=\n].*\n)+)", TEXT, re.MULTILINE))
ARGUMENTS = {
    "bet": "player bet amount",
    "working": "player bet on",
    "draw": "player die",
    "stake": "amount two_shot",
    "cover": "player amount",
    "side_bet": "for_shooter for_fader amount",
    "second_shot": "agreed",
}
WORDS = {"on": True, "off": False, "yes": True, "no": False, "two_shot": True, "none": None}


def value(word, key=""):
    if key == "amount":
        return int(Decimal(word) * 100)
    return int(word) if word.isdigit() else WORDS.get(word, word)


def expand(verb, words):
    numbers = [value(word) for word in words]
    if verb == "points":
        return [{"cmd": "roll", "dice": [n // 2, n - n // 2]} for n in numbers for _ in range(2)]
    if verb == "start":
        shooter, *seats = numbers
        draws = [{"cmd": "draw", "player": p, "die": 1 + 5 * (p == shooter)} for p in seats]
        return [{"cmd": "seat", "players": seats}, *draws]
    if verb in ("seat", "roll", "correct"):
        return [{"cmd": verb, "players" if verb == "seat" else "dice": numbers}]
    named = zip(ARGUMENTS.get(verb, "").split(), words, strict=False)
    return [{"cmd": verb} | {key: value(word, key) for key, word in named}]


def amounts(reply, kind):
    event, found = reply["event"] if reply["ok"] else {}, Counter()
    if kind == "bets":
        return {f"{p}:{b}": up[b] for p, up in reply["state"]["bets"].items() for b in up}
    for row in event["adjustments" if kind == "adjusts" else "settlements"]:
        found[f"{row['player']}:{row['bet']}" if kind == "pays" else str(row["player"])] += row[
            "net"
        ]
    return dict(found)


def check(reply, kind, words):
    event = reply.get("event", {})
    if kind in ("pays", "nets", "adjusts", "bets"):
        wanted = {words[n]: value(words[n + 1], "amount") for n in range(0, len(words), 2)}
        assert amounts(reply, kind) == wanted
    elif kind == "refused":
        assert reply["reason"] == words[0]
        assert reply["message"]
    elif kind == "area":
        area = event["areas"].get(words[0], {"result": "none"})
        assert [area["result"], area.get("pays")][: len(words) - 1] == words[1:]
    elif kind == "commission":
        assert event["commission"] == value(words[0], "amount")
    elif kind == "warns":
        assert event["warnings"] == words
    else:
        assert (event if kind == "outcome" else reply["state"])[kind] == value(words[0])


def test_the_file_was_understood():
    assert len(SCENARIOS) == TEXT.count("\n== ") >= 29


@pytest.mark.parametrize("title", SCENARIOS)
def test_scenario(title):
    lines, expectations = [], []
    for line in SCENARIOS[title].splitlines():
        (verb, *words), *checks = (part.split() for part in line.split("|"))
        sent = [" ".join(words)] if verb == "raw" else list(map(json.dumps, expand(verb, words)))
        lines += sent
        expectations += [{}] * (len(sent) - 1) + [
            {kind: rest for kind, *rest in checks} | {"": checks}
        ]
    result = cli("play", *title.partition("[")[2].rstrip("]").split(), stdin="\n".join(lines))
    replies = map(json.loads, result.stdout.splitlines())
    for line, reply, expected in zip(lines, replies, expectations, strict=True):
        assert reply["ok"] == ("refused" not in expected), (line, reply.get("message"))
        if (
            reply["ok"]
            and reply["event"]["type"] == "roll"
            and not expected.keys() & {"pays", "nets"}
        ):
            assert reply["event"]["settlements"] == [], line
        for kind, *words in expected.get("", []):
            check(reply, kind, words)

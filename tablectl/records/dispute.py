"""Everything on record about one roll, in one file."""

import json
from collections import Counter
from collections.abc import Iterator

from tablectl.journal.films import Films
from tablectl.journal.pictures import Pictures
from tablectl.journal.store import Journal
from tablectl.records import charts
from tablectl.records.audit import differences
from tablectl.records.film import filmed
from tablectl.records.page import Child, document, el, facts, grid, section
from tablectl.records.span import NotInJournalError, taken_back
from tablectl.records.words import bet_label, by_whom, faces, local_time, moment, tell
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.table.money import entries
from tablectl.table.sessions import rules_hash
from tablectl.table.showing import work
from tablectl.table.state import Table
from tablectl.wire.codec import Json

AROUND = 6  # events on either side
NEARBY = 200  # within which a reading and its answer lie


def packet(journal: Journal, pictures: Pictures, films: Films, seq: int, table_name: str) -> bytes:
    roll = _original(journal, seq)
    before, later = journal.table_at(roll["seq"] - 1), list(_taken_back(journal, roll))
    readings, session, house = _readings(journal, roll), before.session or {}, before.house
    events = sorted([roll, *readings, *later], key=lambda event: event["seq"])
    stopped = _stopped_half(journal, (roll, *later)[-1])
    return document(
        f"{'No-roll' if roll['type'] == 'no_roll' else 'Roll'} {roll['seq']} at {table_name}",
        el("p.verdict" + ".bad" * bool(later), _standing(roll, later)),
        _throw(roll),
        facts(
            ("Time", f"{local_time(roll)} {moment(roll):%Z}"),
            ("Accepted", by_whom(roll)),
            ("Before it", _position(before)),
            ("Session", session and f"{session['seq']}, with {', '.join(session['crew'])}"),
            ("Dice", before.dice_set),
            ("Rules", house.name),
        ),
        section("What the sensors saw", _seen(roll, readings, pictures, films)),
        section(
            "Money",
            _money(house, roll),
            stopped and [el("h3", tell(stopped, "")), _money(house, stopped)],
        ),
        (_correction(journal, house, event) for event in later),
        later and section("In the end", _totals(house, [roll, *later])),
        section("Before and after", _around(journal, roll["seq"], house)),
        section("The record", _proof(journal, before, events)),
        script="film.js",
    )


def _original(journal: Journal, seq: int) -> Json:
    """The number of its reading, void or correction will do too."""
    if not 1 <= seq <= journal.seq:
        raise NotInJournalError(f"there is no event {seq}; the journal ends at {journal.seq}")
    event = journal.event(seq)
    if "status" in event and "roll" not in event:
        answers = (
            e
            for e in journal.events(seq, NEARBY)
            if "accepted" in e and seq in (*e["answers"], e.get("reading"))
        )
        event = next(answers, event)
    while earlier := event.get("voids") or event.get("roll"):
        event = journal.event(earlier)
    if event["type"] not in ("roll", "no_roll"):
        raise NotInJournalError(
            f"event {seq} is not a roll, but: {tell(event, '')}. `tablectl journal list --rolls` "
            "gives their numbers"
        )
    return event


def _taken_back(journal: Journal, event: Json) -> Iterator[Json]:
    struck = taken_back(journal)
    while event["seq"] in struck:
        yield (event := struck[event["seq"]])


def _readings(journal: Journal, roll: Json) -> list[Json]:
    named = {*roll["answers"], *([roll["reading"]] if "reading" in roll else [])}
    late = [
        event for event in journal.events(roll["seq"], NEARBY) if event.get("roll") == roll["seq"]
    ]
    return [*map(journal.event, sorted(named)), *late]


def _stopped_half(journal: Journal, roll: Json) -> Json | None:
    """A first half moves no money until the players choose."""
    after = journal.events(roll["seq"], NEARBY) if roll.get("outcome", "").endswith("half") else []
    choice = next((e for e in after if e["type"] in ("second_shot", "roll", "void", "correct")), {})
    return choice if choice.get("agreed") is False and "commission" not in roll else None


def _standing(roll: Json, later: list[Json]) -> str:
    if roll["type"] == "no_roll":
        return "The crew called no roll" + (f": {roll['reason']}." if roll["reason"] else ".")
    if not later:
        return f"This roll stands, as {faces(roll['dice'])}."
    end = f"corrected to {faces(later[-1]['dice'])}" if "dice" in later[-1] else "made void"
    return f"This roll was called as {faces(roll['dice'])}, and then {end}."


def _throw(event: Json) -> Child:
    return (
        el("p.throw", map(charts.die, event["dice"]), f"“{event['call']}”")
        if "dice" in event
        else None
    )


def _position(table: Table) -> str:
    game = table.game
    if isinstance(game, Craps):
        point = f"the point was {game.hand.point}" if game.hand.point else "a come-out"
        return point + (f"; player {game.shooter} was shooting" if game.shooter else "")
    return (
        f"player {game.thrower} was to throw; the shooter was {game.shooter}, and the fader "
        f"{game.fader}"
    )


def _seen(roll: Json, readings: list[Json], pictures: Pictures, films: Films) -> Iterator[Child]:
    if not (seen := [roll] if roll["accepted"] == "auto" else readings):
        yield el("p", "No sensor reported this throw.")
    for event in seen:
        said = (
            f"{event['source']} reads {faces(event['dice'])}" if event is roll else tell(event, "")
        )
        yield el("p", f"Event {event['seq']}, {local_time(event)}: ", el("b", said))
        if jpeg := pictures.payload(event["seq"])["jpeg"]:
            yield el("img", src=f"data:image/jpeg;base64,{jpeg}", alt="The throw")
        elif "camera" in event["source"]:
            yield el("p.note", "Its picture is no longer kept.")
        if "camera" in event["source"]:
            yield filmed(films, event["seq"])


def _money(house: House, event: Json) -> Iterator[Child]:
    rows = [
        (
            e.player,
            bet_label(e.what),
            house.money(e.stake) if e.stake else "",
            _signed(house, e.net),
        )
        for e in entries(event)
    ]
    yield (
        grid(["Player", "Bet", "Stake", "Result"], rows, 2)
        if rows
        else el("p", "It moved no money that was keyed in.")
    )
    if event.get("commission") and "adjustments" not in event:
        yield el("p", f"The house's cut was {house.money(event['commission'])}.")
    steps = work.steps(house, event)
    yield facts(
        *(
            (
                title,
                ", ".join(
                    f"{s['label']} at {s['pays']}" if "pays" in s else s["label"]
                    for s in steps
                    if s["do"] == verb
                ),
            )
            for verb, title in (
                ("pay", "Areas that won"),
                ("take", "Areas that lost"),
                ("push", "Stand-offs"),
                ("move", "Moved"),
            )
        )
    )


def _signed(house: House, cents: int) -> str:
    return "+" * (cents > 0) + house.money(cents)


def _correction(journal: Journal, house: House, event: Json) -> Child:
    undone = "; ".join(tell(journal.event(u["seq"]), house.currency) for u in event["undone"])
    return section(
        f"{'Corrected' if 'dice' in event else 'Made void'}, by event {event['seq']}",
        _throw(event),
        facts(
            ("Time", local_time(event)),
            ("By", by_whom(event)),
            ("Reason", event["reason"] or "none given"),
            ("Undone", undone),
        ),
        _money(house, event),
    )


def _totals(house: House, events: list[Json]) -> Child:
    nets = Counter[int]()
    for entry in (entry for event in events for entry in entries(event)):
        if entry.what != "commission":  # only a refund, of a bet made after the roll
            nets[entry.player] += entry.net
    rows = [(player, _signed(house, net)) for player, net in sorted(nets.items())]
    return (
        grid(["Player", "Result, with every correction"], rows, 1)
        if rows
        else el("p", "No money that was keyed in moved.")
    )


def _around(journal: Journal, seq: int, house: House) -> Child:
    events = journal.events(max(0, seq - AROUND - 1), 2 * AROUND + 1)
    rows = [
        (
            e["seq"],
            el("time", local_time(e)),
            el("b" if e["seq"] == seq else "span", tell(e, house.currency)),
        )
        for e in events
    ]
    return grid(["Event", "Time", "What"], rows)


def _proof(journal: Journal, before: Table, events: list[Json]) -> Iterator[Child]:
    found = [d for e in events for d in differences(journal, journal.table_at(e["seq"] - 1), e)]
    again = "; ".join(map(str, found)) or "the same results"
    yield facts(
        ("Decided again", again),
        ("Journal's head", f"{journal.seq}:{journal.head}"),
        ("Software", (before.session or {}).get("software")),
        ("Rules", rules_hash(before.house)),
    )
    for event in events:
        summary = el("summary", f"Event {event['seq']}, with hash {journal.hash_at(event['seq'])}")
        yield el("details", summary, el("pre", json.dumps(event)))

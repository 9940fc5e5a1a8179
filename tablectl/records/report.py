"""The shift report."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from tablectl.records import charts
from tablectl.records.page import Child, document, el, facts, grid, section
from tablectl.records.scores import MEANINGS
from tablectl.records.shift import Shift
from tablectl.records.words import faces, local_time, moment, tell
from tablectl.rules.money import show_money
from tablectl.table import dice_watch

LONGEST_HAND_SHOWN = 25
MOST_LISTED = 200
TAKINGS = {"craps": "House result", "barbudi": "Cut"}


def report(shift: Shift, table_name: str, head: str) -> bytes:
    first, last = shift.first, shift.last
    opened = [event for event in shift.noted if event["type"] == "open_session"]
    return document(
        f"Shift report: {table_name}",
        facts(
            ("From", f"{local_time(first)} to {local_time(last)} {moment(last):%Z}"),
            ("Events", f"{first['seq']} to {last['seq']}"),
            ("Crew", ", ".join(dict.fromkeys(name for event in opened for name in event["crew"]))),
            ("Rules", shift.table.house.name),
        ),
        el(
            "div.tiles",
            (el("p", el("b", figure), words) for words, figure in headlines(shift).items()),
        ),
        _pace(shift),
        _hands(shift),
        _money(shift),
        _sensors(shift),
        _dice(shift),
        _exceptions(shift),
        section(
            "The record",
            facts(
                ("Chain", f"{last['seq']}:{head}"),
                ("Software", opened[-1]["software"] if opened else None),
                ("Rules", opened[-1]["rules_hash"] if opened else None),
            ),
        ),
    )


def headlines(shift: Shift) -> dict[str, str]:
    rolls = shift.hours.total()
    hours = (moment(shift.last) - moment(shift.first)) / timedelta(hours=1)
    figures = {
        "rolls": f"{rolls:,}",
        "rolls an hour": f"{rolls / hours:,.0f}" if hours > 0.02 else "n/a",
    }
    figures |= {"hands": f"{len(shift.hands):,}"} if shift.hands or not shift.rounds else {}
    figures |= {"rounds": f"{shift.rounds:,}"} if shift.rounds else {}
    for (game, currency), running in shift.takings.items():
        words = TAKINGS[game].lower()
        figures[f"{words} in {currency}" if words in figures else words] = show_money(
            running[-1], currency
        )
    return figures | {
        "no-rolls": f"{shift.no_rolls.total():,}",
        "overrides": f"{shift.overrides:,}",
    }


def _pace(shift: Shift) -> Child:
    if not shift.hours:
        return None
    start, hours = min(shift.hours), (max(shift.hours) - min(shift.hours)) // timedelta(hours=1)
    if hours > 8 * 24:
        days = Counter[str]()
        for hour, rolls in sorted(shift.hours.items()):
            days[f"{hour:%y-%m-%d}"] += rolls
        return section("Rolls a day", charts.bars("Rolls a day", list(days.items())))
    each = [(start + timedelta(hours=n)).astimezone() for n in range(hours + 1)]
    label = "%a %H:00" if hours > 23 else "%H:00"
    return section(
        "Rolls an hour",
        charts.bars("Rolls an hour", [(f"{h:{label}}", shift.hours[h]) for h in each]),
    )


def _hands(shift: Shift) -> Child:
    if not (hands := shift.hands):
        return None
    lengths, top = (
        Counter(min(n, LONGEST_HAND_SHOWN) for n in hands),
        min(max(hands), LONGEST_HAND_SHOWN),
    )
    counts = [(f"{n}{'+' * (n == LONGEST_HAND_SHOWN)}", lengths[n]) for n in range(2, top + 1)]
    said = (
        f"The mean was {sum(hands) / len(hands):.1f} rolls, and the longest {max(hands)}. Fair "
        "dice average 8.5."
    )
    return section("Hands, by length", charts.bars("Hands by length", counts), el("p.note", said))


def _money(shift: Shift) -> Iterator[Child]:
    for (game, currency), running in shift.takings.items():
        chart = charts.line(TAKINGS[game], running, partial(show_money, currency=currency))
        yield section(
            TAKINGS[game], chart, el("p.note", "The running total, on the bets that were keyed in.")
        )
    if not shift.takings:
        yield section(
            "Money", el("p.note", "No bets were keyed in, so there is no result to give.")
        )


def sensors_verdict(shift: Shift) -> str:
    wrong = len(shift.wrong)
    checked = shift.score_counts["read"] + wrong
    if wrong:
        return (
            f"{wrong:,} of {checked:,} sure readings were wrong. Do not let readings stand by "
            "themselves."
        )
    if checked < 30:
        return f"Only {checked} sure readings were checked by the crew: too few to judge."
    return (
        f"None of {checked:,} sure readings was wrong, so with 95% confidence fewer than 1 in "
        f"{checked // 3:,} is."
    )


def _sensors(shift: Shift) -> Child:
    if not (counts := shift.score_counts):
        return None
    rows = [
        (name, words, f"{counts[name]:,}", f"{counts[name] / counts.total():.1%}")
        for name, words in MEANINGS.items()
    ]
    wrong = shift.wrong[:MOST_LISTED]
    listed = [
        (s.seq, s.score, faces(s.read or []), faces(s.truth or []) or "no roll") for s in wrong
    ]
    return section(
        "The sensors against the crew",
        el("p.verdict" + ".bad" * bool(wrong), sensors_verdict(shift)),
        charts.bars("The sensors' score", [(name, counts[name]) for name in MEANINGS]),
        grid(["Score", "Meaning", "Throws", "Share"], rows, 2),
        [el("h3", "Wrong readings"), grid(["Event", "Score", "Read", "The crew said"], listed)]
        if wrong
        else None,
    )


def _dice(shift: Shift) -> Iterator[Child]:
    for name in sorted(shift.dice_sets & shift.table.tallies.keys()):
        counts = shift.table.tallies[name]
        verdict = dice_watch.verdict(counts)
        said = f"Check these dice: {verdict['alarm']}." if verdict["alarm"] else "No sign of bias."
        note = (
            f"All {sum(counts):,} faces that this set has shown. The evidence is "
            f"{verdict['evidence']:,.1f}, and the alarm is at {dice_watch.ALARM_AT}."
        )
        yield section(
            f"Dice {name}".strip(),
            el("p.verdict" + ".bad" * bool(verdict["alarm"]), said),
            charts.bars(
                "Faces", [(str(face), n) for face, n in enumerate(counts, 1)], sum(counts) / 6
            ),
            el("p.note", note),
        )


def _exceptions(shift: Shift) -> Iterator[Child]:
    if shift.no_rolls:
        yield section(
            "No-rolls", grid(["Reason", "Times"], shift.no_rolls.most_common(MOST_LISTED), 1)
        )
    rows = [
        (
            e["seq"],
            el("time", local_time(e)),
            "Keyed over a sure reading: " * ("score" in e) + tell(e, ""),
        )
        for e in shift.noted[-MOST_LISTED:]
    ]
    more = (
        f"The last {MOST_LISTED} of {len(shift.noted):,}."
        if len(shift.noted) > MOST_LISTED
        else None
    )
    if rows:
        yield section(
            "Overrides and changes", grid(["Event", "Time", "What"], rows), el("p.note", more)
        )

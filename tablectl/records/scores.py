"""The sensors' readings against the crew's last word on each throw."""

from collections.abc import Iterator
from typing import NamedTuple

from tablectl.wire.codec import Json

MEANINGS = {
    "read": "sure, and the crew's roll was the same",
    "unchecked": "sure, and it stood by itself",
    "unsure": "put to the crew, who keyed the roll",
    "missed": "the crew keyed a roll that no sensor reported",
    "dismissed": "unsure with no roll to match, or called no roll for a reason",
    "misread": "sure, and the crew's roll differed, or they called it cocked",
    "invented": "sure, and there was no such roll",
}
WRONG = ("misread", "invented")


class Scored(NamedTuple):
    seq: int  # of the reading
    score: str
    read: list[int] | None
    truth: list[int] | None


class Scorer:
    def __init__(self, taken_back: dict[int, Json]) -> None:
        self._taken_back = taken_back
        self._readings: dict[int, list[int] | None] = {}  # None if unsure
        self._rolls: dict[int, Json] = {}
        self._answer_to: dict[int, int] = {}

    def add(self, event: Json) -> None:
        seq, accepted = event["seq"], event.get("accepted")
        if accepted:
            dice = [event["die"]] if "die" in event else event.get("dice")
            self._rolls[seq] = {
                "dice": dice,
                "reason": event.get("reason", ""),
                "auto": accepted == "auto",
            }
            if accepted == "auto":
                self._readings[seq], self._answer_to[seq] = dice, seq
            elif accepted == "confirmed" or "reading" in event:
                self._answer_to[event.get("reading") or event["answers"][0]] = seq
        elif "status" in event and event.get("score") not in ("late", "not_out"):
            self._readings[seq] = event.get("dice")
            if "roll" in event:
                self._answer_to[seq] = event["roll"]

    def scored(self) -> Iterator[Scored]:
        """Nothing if no sensor spoke. Readings since the crew's last word may yet be answered."""
        last_word, answers = max(self._rolls, default=0), set(self._answer_to.values())
        for seq, read in self._readings.items():
            if (roll := self._answer_to.get(seq)) in self._rolls:
                assert roll
                yield Scored(seq, self._score(read, roll), read, self._truth(roll))
            elif roll is None and seq < last_word:
                yield Scored(seq, "invented" if read else "dismissed", read, None)
        for roll in self._rolls if self._readings else ():
            if roll not in answers and (truth := self._truth(roll)):
                yield Scored(roll, "missed", None, truth)

    def _truth(self, roll: int) -> list[int] | None:
        dice: list[int] | None = self._rolls[roll]["dice"]
        while later := self._taken_back.get(roll):
            roll, dice = later["seq"], later.get("dice")
        return dice

    def _score(self, read: list[int] | None, roll: int) -> str:
        truth, answer = self._truth(roll), self._rolls[roll]
        if read is None:
            return "unsure" if truth else "dismissed"
        if truth and sorted(read) != sorted(truth):
            return "misread"
        if truth:
            return "unchecked" if answer["auto"] else "read"
        reason = self._taken_back.get(roll, answer)["reason"].lower()
        if "cocked" in reason:
            return "misread"
        return "dismissed" if reason and answer["dice"] is None else "invented"

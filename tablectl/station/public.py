"""What a read-only station passes on. Anyone may read its feed, so the crew's notes are cut."""

from collections.abc import Mapping

TOPICS = ("state", "status", "layout")
# The words that the crew types, wherever they lie in the state, and who signed for them.
PRIVATE_WORDS = ("reason", "text", "supervisor")
STATUS_SHOWN = ("version", "online", "beat")


def for_the_public(topic: str, payload: Mapping[str, object]) -> Mapping[str, object]:
    if topic == "status":
        return {key: payload[key] for key in STATUS_SHOWN if key in payload}
    if topic != "state":
        return payload
    state = {key: _without_words(value) for key, value in payload.items()}
    unwatched = {"faces": [], "evidence": 0, "alarm": None}
    return state | {"session": None, "dice_watch": unwatched}


def _without_words(value: object) -> object:
    if isinstance(value, list):
        return [_without_words(item) for item in value]
    if isinstance(value, dict):
        return {
            key: "" if key in PRIVATE_WORDS else _without_words(item) for key, item in value.items()
        }
    return value

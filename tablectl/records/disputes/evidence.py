"""What each sensor saw of a disputed throw: its reading, and a camera's picture and film."""

from dataclasses import dataclass

from tablectl.journal.films import Films, Footage, UnreadableFilmError
from tablectl.journal.pictures import Pictures
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.disputes.dispute import Dispute
from tablectl.table.events import Acceptance, Event, dice_of
from tablectl.table.showing.words import event_line

# A reading's source names every sensor that had a part in it.
CAMERA = "camera"


@dataclass(frozen=True)
class StoredFilm:
    # There is none if the film was never made, or has been deleted to make room.
    cameras: list[Footage]
    why_unreadable: str | None = None

    @property
    def numbers_its_cameras(self) -> bool:
        return any(footage.camera != 1 for footage in self.cameras)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    event: Event
    said: str
    picture: bytes | None
    # This is None if no camera had a part in the reading.
    film: StoredFilm | None


def evidence_for(dispute: Dispute, pictures: Pictures, films: Films) -> list[Evidence]:
    def gather(event: Event, source: str, said: str) -> Evidence:
        film = _film(films, event.seq) if CAMERA in source else None
        return Evidence(event=event, said=said, picture=pictures.jpeg(event.seq), film=film)

    roll = dispute.roll
    if roll.answer.accepted is Acceptance.AUTO:
        # A reading that stood by itself has no event but its roll.
        source = roll.answer.source
        said = say(Message("events.reading", source=source, dice=dice_of(roll)))
        return [gather(roll, source, said)]
    return [gather(event, event.sighting.source, event_line(event)) for event in dispute.readings]


def _film(films: Films, seq: int) -> StoredFilm:
    try:
        return StoredFilm(films.footage(seq))
    except UnreadableFilmError as error:
        return StoredFilm([], why_unreadable=str(error))

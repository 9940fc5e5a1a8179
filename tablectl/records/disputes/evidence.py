"""What each sensor saw of a disputed throw: its reading, and a camera's picture and film."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tablectl.journal.evidence.films import FilmFrame, Films, Footage, UnreadableFilmError, unzipped
from tablectl.journal.evidence.pictures import Pictures
from tablectl.journal.store import Journal
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.disputes.dispute import Dispute
from tablectl.table.events import Acceptance, Event, EvidenceKind, dice_of
from tablectl.table.showing.words import event_line

# A reading's source names every sensor that had a part in it.
CAMERA = "camera"
# A file is written within seconds of its reading, and so within this many events.
SEALED_WITHIN = 500


class Sealing(StrEnum):
    """How a file stands against the hash that the chain has for it."""

    PROVED = "proved"
    ALTERED = "altered"
    # It is from before files were sealed, or the table was cut off before it could seal it.
    UNSEALED = "unsealed"


class FileProof(NamedTuple):
    sealing: Sealing
    sha256: str
    sealed_by: int | None


@dataclass(frozen=True)
class StoredFilm:
    # There is none if the film was never made, or has been deleted to make room.
    cameras: list[Footage]
    proof: FileProof | None = None
    why_unreadable: str | None = None

    @property
    def numbers_its_cameras(self) -> bool:
        return any(footage.camera != 1 for footage in self.cameras)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    event: Event
    said: str
    picture: bytes | None
    picture_proof: FileProof | None
    # This is None if no camera had a part in the reading.
    film: StoredFilm | None

    @property
    def sealed_by(self) -> set[int]:
        proofs = (self.picture_proof, self.film and self.film.proof)
        return {proof.sealed_by for proof in proofs if proof and proof.sealed_by}


def evidence_for(journal: Journal, dispute: Dispute, data: Path) -> list[Evidence]:
    def gather(event: Event, source: str, said: str) -> Evidence:
        picture = Pictures(data).jpeg(event.seq)
        proof = _proof(journal, event.seq, EvidenceKind.PICTURE, picture) if picture else None
        film = _film(journal, Films(data), event.seq) if CAMERA in source else None
        return Evidence(event=event, said=said, picture=picture, picture_proof=proof, film=film)

    roll = dispute.roll
    if roll.answer.accepted is Acceptance.AUTO:
        # A reading that stood by itself has no event but its roll.
        source = roll.answer.source
        said = say(Message("events.reading", source=source, dice=dice_of(roll)))
        return [gather(roll, source, said)]
    return [gather(event, event.sighting.source, event_line(event)) for event in dispute.readings]


def _film(journal: Journal, films: Films, seq: int) -> StoredFilm:
    proof = None
    try:
        data = films.file(seq)
        if data is None:
            return StoredFilm([])
        proof = _proof(journal, seq, EvidenceKind.FILM, data)
        return StoredFilm([_with_whole_frames(footage) for footage in unzipped(data)], proof)
    except UnreadableFilmError as error:
        return StoredFilm([], proof, why_unreadable=str(error))


def _with_whole_frames(footage: Footage) -> Footage:
    if not any(frame.changed for frame in footage.film):
        return footage
    # OpenCV is slow to import, and a table with no camera has no use for it.
    from tablectl.vision.pictures.compact_film import whole_frames
    from tablectl.vision.pictures.frames import DamagedFrame

    try:
        jpegs = list(whole_frames((frame.jpeg, frame.changed) for frame in footage.film))
    except DamagedFrame:
        raise UnreadableFilmError("its file is damaged") from None
    times = (frame.seconds_before for frame in footage.film)
    return footage._replace(film=list(map(FilmFrame, times, jpegs)))


def _proof(journal: Journal, seq: int, kind: EvidenceKind, data: bytes) -> FileProof:
    digest = sha256(data).hexdigest()
    for later in range(seq + 1, min(seq + SEALED_WITHIN, journal.seq) + 1):
        for seal in journal.event(later).seals:
            if (seal.seq, seal.kind) == (seq, kind):
                sealing = Sealing.PROVED if seal.sha256 == digest else Sealing.ALTERED
                return FileProof(sealing, digest, later)
    return FileProof(Sealing.UNSEALED, digest, None)

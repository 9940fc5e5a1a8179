"""What has come to rest after a flight, and whether it makes a throw."""

from collections.abc import Sequence

from tablectl.vision.frames import Frame
from tablectl.vision.nets import Picture
from tablectl.vision.plane import Plane
from tablectl.vision.reader import Die
from tablectl.vision.recogniser import Recogniser, Sighting, same_size
from tablectl.vision.throw import Throw, too_few_dice
from tablectl.vision.tracks import Track

# Runs, in dice's edges. A pushed die slides on a little, and a thrown one may stop short.
MOVED_RUN, LEAST_FROM_HAND, LEAST_RUN, SURE_RUN = 0.25, 1.0, 2.5, 4.5
SPECK = 26  # pixels: a box any narrower holds no die
SIZES_DIFFER = 1.3  # dice thrown together are of one set
ROLLED_SIZES_DIFFER = 1.45  # what was seen to roll there is no print


class Landing:
    def __init__(
        self, recogniser: Recogniser, before: Sequence[Picture], plane: Plane | None
    ) -> None:
        self._recogniser, self.before, self._plane = recogniser, before, plane
        self._most_dice = 0

    def look(self, shot: Frame, resting: Sequence[Track], wanted: int) -> Throw | None:
        """None unless at least one die was thrown to where it lies."""
        frame = shot.whole()
        if not (tracks := self._arrivals(frame, resting)):
            return None
        runs = [track.run / die.spot.edge for die, track in tracks.items()]
        # A doubtful thing that never flew, such as print under a passing hand, is not remembered.
        real = [die for die, t in tracks.items() if not die.doubt or far_enough(t, die.spot.edge)]
        self._most_dice = max(self._most_dice, len(real))
        most = max(self._most_dice, len(tracks))
        sighting = self._recogniser.judge(list(tracks), frame, self._plane, table=True)
        doubt = sighting.doubt
        rolled = [_rolled(track, die.spot.edge) for die, track in tracks.items()]
        alike = ROLLED_SIZES_DIFFER if all(rolled) else SIZES_DIFFER
        if most > wanted:  # even if a hand now hides all but the right number
            doubt = f"{most} dice landed in view, not {wanted}"
        elif not same_size(*(die.spot.edge for die in tracks), within=alike):
            doubt = "the dice differ in size, so one may be a chip or print"
        elif min(runs) < MOVED_RUN:
            doubt = "a die was touched"
        elif max(runs) < SURE_RUN:
            doubt = doubt or "the dice went only a short way, and may not have been thrown"
        elif not any(rolled):
            doubt = doubt or "the dice were not seen to roll there"
        too_few = not doubt and len(tracks) < wanted
        began = min(track.began for track in tracks.values())
        rested = max(track.moved_at for track in tracks.values())
        doubt = too_few_dice(len(tracks), wanted) if too_few else doubt
        return Throw(Sighting(sighting.dice, doubt), began, rested, shot, too_few)

    def _arrivals(self, frame: Picture, resting: Sequence[Track]) -> dict[Die, Track]:
        resting = [track for track in resting if min(track.box.width, track.box.height) >= SPECK]
        tracks = {}
        for die in self._recogniser.dice_in(frame, [track.box for track in resting], self.before):
            under = [track for track in resting if track.box.holds(die.spot.x, die.spot.y)]
            track = max(under, key=lambda track: track.run, default=None)
            if track and (track.run > MOVED_RUN * die.spot.edge or not die.doubt):
                tracks[die] = track
        thrown = [
            die.spot.edge for die, track in tracks.items() if far_enough(track, die.spot.edge)
        ]
        return {  # print that a hand has just uncovered is seldom of the dice's size
            die: track
            for die, track in tracks.items()
            if thrown and (track.run or same_size(die.spot.edge, thrown[0], within=SIZES_DIFFER))
        }


def far_enough(track: Track, edge: float) -> bool:
    return track.whole_run >= edge * (LEAST_FROM_HAND if track.from_hand else LEAST_RUN)


def _rolled(track: Track, edge: float) -> bool:
    return track.is_what_flew(edge) and far_enough(track, edge)

"""What the recogniser makes of a finder's and a reader's answers. Both are scripted here."""

import numpy as np

from tablectl.language.message import Message
from tablectl.vision.pictures.picture import Spot
from tablectl.vision.reading.dice import MAY_BE_A_DIE, UNCLEAR, Candidate, Die
from tablectl.vision.reading.recogniser import Recogniser

PICTURE = np.full((720, 1280, 3), 120, np.uint8)


def die(x, y, edge, face, dieness=1.0, doubt=None, tilt=(0, 0)):
    return Die(Spot(x, y, edge), face, tilt, 0.04, dieness, doubt)


class Scripted:
    """It sights these spots, and reads whichever die is at about the place and size asked."""

    def __init__(self, dice, sights=None):
        self.dice = dice
        self.sights = sights or [one.spot for one in dice]

    def search(self, picture, box, edge):
        return [Candidate(spot, 0.99 - n / 100) for n, spot in enumerate(self.sights)]

    def read(self, picture, spot, squeeze=None, way_up=0.0):
        near = (one for one in self.dice if spot.apart(one.spot) < 0.2)
        sized = (one for one in near if 0.8 < one.spot.edge / spot.edge < 1.25)
        return next(sized, die(spot.x, spot.y, spot.edge, 1, dieness=0, doubt=MAY_BE_A_DIE))


def read(dice, sights=None, wanted=None):
    model = Scripted(dice, sights)
    return Recogniser(finder=model, reader=model).read(PICTURE, wanted)


def test_a_die_that_is_sighted_only_as_part_of_its_neighbour_is_not_left_out():
    dice = [die(600, 300, 30, 5), die(630, 300, 30, 2)]
    sighting = read(dice, sights=[dice[0].spot, Spot(617, 300, 40)])
    assert (sighting.faces, sighting.doubt) == ((2, 5), None)


def test_a_sheet_that_is_taken_for_a_die_does_not_hide_the_dice_on_it():
    sighting = read([die(640, 360, 600, 2), die(500, 250, 60, 3), die(780, 470, 60, 6)])
    assert sighting.doubt == Message("doubts.sizes_differ")


def test_a_pip_that_is_taken_for_a_die_is_not_counted():
    sighting = read([die(400, 360, 120, 4), die(700, 360, 120, 5), die(430, 390, 20, 2)])
    assert (sighting.faces, sighting.doubt) == ((4, 5), None)


def test_a_faint_thing_just_like_the_dice_spoils_a_still_unless_all_the_dice_are_there():
    dice = [die(400, 360, 30, 4), die(700, 360, 30, 5), die(550, 300, 30, 1, 0.3, MAY_BE_A_DIE)]
    assert read(dice).doubt == MAY_BE_A_DIE
    assert read(dice, wanted=2).doubt is None
    assert read(dice[1:], wanted=2).doubt == MAY_BE_A_DIE


def test_a_die_low_in_an_overhead_picture_is_read_again_the_other_way_up():
    above = [die(200, 100, 30, 1, tilt=(-0.55, -0.33)), die(1100, 360, 30, 2, tilt=(0.6, 0))]
    by_its_side = die(640, 700, 30, 6, doubt=UNCLEAR, tilt=(0, -0.8))
    by_its_top = die(640, 700, 30, 3, tilt=(0, 0.5))

    class WayUpMatters(Scripted):
        def read(self, picture, spot, squeeze=None, way_up=0.0):
            is_turned = spot == by_its_top.spot and abs(way_up) > 2.5
            return by_its_top if is_turned else super().read(picture, spot)

    model = WayUpMatters([*above, by_its_side])
    sighting = Recogniser(finder=model, reader=model).read(PICTURE)
    assert (sighting.faces, sighting.doubt) == ((1, 2, 3), None)

"""Everything else that happens on a table. None of it is a roll."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tablectl.sim.paint import Floats
from tablectl_calibration.films import moves
from tablectl_calibration.films.limbs import HumanHand, Limb
from tablectl_calibration.films.pieces import DIE_EDGE
from tablectl_calibration.films.scene import TableKind
from tablectl_calibration.films.stage import DICE_IN_A_SET, PUCK, UP, FilmStage, heading
from tablectl_calibration.films.throws import CLOSE_UPS, CRAPS, settle

DIE_MIDDLE = UP * DIE_EDGE / 2


def raked(stage: FilmStage, arrival: float | None = None) -> None:
    """The stick sweeps the dice together and draws them to the table's centre.

    It may be told when to reach the first die, and then sets out in good time.
    """
    rng, world = stage.rng, stage.world
    dice = sorted(stage.dice_out(), key=lambda die: stage.position(die)[0])
    near = [die for die in dice if not _beyond_view(stage, die)]
    if near:
        first = stage.position(near[0])
        approach = rng.uniform(0.5, 0.8)
        start = world.now if arrival is None else arrival - approach
        stick = stage.new_stick(start, stage.table_centre(first) + 0.1 * UP)
        stick.move(first + 0.03 * UP, approach)
        stick.move(first, 0.12)
        caught = {near[0]: (stick.end, np.zeros(3))}
        for count, die in enumerate(near[1:], 1):
            position = stage.position(die)
            gap = position - stick.last_point
            if np.linalg.norm(gap) > 3 * DIE_EDGE:
                sideways = np.cross(UP, stick.forward(position)) * moves.TIDY * count
                stick.move(
                    max(position + sideways, position - sideways, key=stage.scene.table.room_at)
                )
            caught[die] = (stick.end, position - stick.last_point)
        centre = stage.table_centre(stick.last_point)
        distance = float(np.linalg.norm(centre - stick.last_point))
        stick.move(centre, 0.25 + distance / rng.uniform(0.8, 1.6))
        for die, (since, offset) in caught.items():
            world.drag(die, since, stick.end, moves.following(stick, offset))
        world.run_until(stick.end)
    _put_away(stage, dice)


def picked_up(stage: FilmStage) -> None:
    dice = stage.dice_out()
    seen = [die for die in dice if stage.scene.camera.sees(stage.position(die), -0.03)]
    if seen:
        hand = stage.new_hand(stage.world.now, stage.position(seen[0]))
        stage.world.run_until(moves.take_away(stage, hand, [[die] for die in seen]))
    _put_away(stage, dice)


def offered(stage: FilmStage) -> None:
    """The stick pushes the whole set to the shooter, who takes two."""
    spot = _slide_out(stage, list(range(DICE_IN_A_SET)))
    stage.wait(stage.rng.uniform(0.2, 0.7))
    hand = stage.new_hand(stage.world.now, spot, _towards_shooter(stage))
    stage.world.run_until(moves.take_away(stage, hand, [[0], [1]]))


def placed(stage: FilmStage) -> None:
    hand = _set_dice(stage, ahead=stage.rng.uniform(0.01, 0.03))
    stage.world.run_until(stage.withdraw(hand) + stage.rng.uniform(0.4, 0.8))


def uncovered(stage: FilmStage) -> None:
    """The dice come in hidden under a hand, which lies flat on them and then lifts."""
    hand = _set_dice(stage, ahead=-0.045)
    hand.pause(stage.rng.uniform(0.3, 0.9), grip=0.1)
    hand.move(hand.last_point + 0.04 * UP, 0.15)
    stage.world.run_until(stage.withdraw(hand) + stage.rng.uniform(0.4, 0.8))


def pushed(stage: FilmStage) -> None:
    """The stick or the fingertips slide the dice, and may stop short so that they glide on."""
    if stage.scene.kind is TableKind.CRAPS and stage.rng.random() < 0.6:
        _slide_out(stage, stage.dice, glide=stage.rng.random() < 0.5)
    else:
        hand = _set_dice(stage, ahead=0.035)
        hand.pause(stage.rng.uniform(0.1, 0.6))
        stage.world.run_until(hand.end)
        load = moves.as_they_lie(stage, stage.dice, hand.last_point)
        onward = hand.last_point + 0.12 * hand.forward(hand.last_point)
        _push(stage, hand, load, stage.clear_spot(0.06, onward, 0.15) + DIE_MIDDLE, glide=False)
        stage.world.run_until(stage.withdraw(hand))
    stage.wait(stage.rng.uniform(0.4, 0.8))


def paid(stage: FilmStage) -> None:
    """A dealer takes a losing bet, and sets chips beside a winning one."""
    rng, world = stage.rng, stage.world
    dealer = heading(np.pi / 2 + rng.normal(0, 0.2))
    chips = stage.chips_out()
    beside = None
    if chips:
        loser, beside = (stage.position(chip) for chip in rng.choice(chips, 2))
        heap = [
            chip for chip in chips if np.linalg.norm((stage.position(chip) - loser)[:2]) < 0.035
        ]
        hand = stage.new_hand(world.now, loser, dealer)
        world.run_until(moves.take_away(stage, hand, [heap]) - 0.4)
    spot = stage.clear_spot(0.023, beside, 0.07)
    world.run_until(moves.place_bet(stage, world.now, spot, dealer))


def tossed_chips(stage: FilmStage) -> None:
    count = int(stage.rng.choice([1, 2, 2, 3]))
    stage.world.run_until(moves.toss_chips(stage, stage.world.now, count) + 1.6)


def puck_moved(stage: FilmStage) -> None:
    here = stage.position(PUCK)
    hand = stage.new_hand(stage.world.now, here, heading(np.pi / 2))
    hand.move(here, grip=0.2)
    hand.pause(0.15, grip=0.6)
    load = moves.as_they_lie(stage, [PUCK], here)
    moves.set_down(stage, hand, load, stage.clear_spot(0.045) + here * UP)
    stage.world.run_until(stage.withdraw(hand))


def warm_up(stage: FilmStage) -> None:
    """The shooter at this end knocks the dice against his own wall, and picks them up again."""
    rng, world = stage.rng, stage.world
    spot = _shooters_spot(stage)
    hand = stage.new_hand(world.now, spot, _towards_shooter(stage))
    hand.move(spot + UP * rng.uniform(0.04, 0.09))
    at_wall = heading(np.pi + rng.normal(0, 0.25))
    load = moves.dice_load(stage, stage.dice, at_wall, loose=True)
    velocity = at_wall * rng.uniform(0.7, 1.6)
    release = moves.swing(stage, hand, load, hand.start, velocity, reach=0.08, spin=12)
    stage.withdraw(hand)
    world.run_until(release + 0.1)
    settle(stage, stage.dice)
    world.run_until(max(hand.end, world.now + rng.uniform(0.1, 0.6)))
    world.run_until(moves.take_away(stage, hand, [[die] for die in stage.dice]))


def outgoing(stage: FilmStage) -> None:
    """The shooter at this end is given the dice, sets them, and throws them to the far end."""
    rng, world = stage.rng, stage.world
    _slide_out(stage, stage.dice)
    grip = stage.position(0)
    hand = stage.new_hand(world.now, grip, _towards_shooter(stage))
    hand.move(grip, grip=0.5)
    held = hand.pause(rng.uniform(0.2, 0.5), grip=1)
    hand.move(grip + UP * rng.uniform(0.06, 0.15), 0.3)
    landing = np.array([stage.scene.view_end + rng.uniform(0.1, 1.5), 0, 0])
    velocity = moves.ballistic(hand.last_point, landing, rng.uniform(0.05, 0.35))
    load = moves.as_they_lie(stage, stage.dice, grip)
    moves.swing(stage, hand, load, held, velocity, reach=0.35, spin=15)
    world.run_until(stage.withdraw(hand) + 0.3)
    _put_away(stage, [die for die in stage.dice if _beyond_view(stage, die)])


def _beyond_view(stage: FilmStage, die: int) -> bool:
    return bool(stage.position(die)[0] > stage.scene.view_end + 0.1)


def _put_away(stage: FilmStage, dice: list[int]) -> None:
    for die in dice:
        stage.world.store(die, stage.world.now)
    stage.wait(0.05)


def _towards_shooter(stage: FilmStage) -> Floats:
    return heading(np.pi + stage.rng.normal(0, 0.4))


def _shooters_spot(stage: FilmStage) -> Floats:
    return stage.clear_spot(0.06, np.array([0.2, 0, 0]), 0.13)


def _set_dice(stage: FilmStage, ahead: float) -> HumanHand:
    spot = stage.clear_spot(0.05)
    hand = stage.new_hand(stage.world.now, spot)
    forward = hand.forward(spot)
    load = moves.dice_load(stage, stage.dice, forward, ahead=ahead)
    moves.set_down(stage, hand, load, spot - ahead * forward + DIE_MIDDLE)
    return hand


def _slide_out(stage: FilmStage, dice: list[int], glide: bool = False) -> Floats:
    """The stick brings dice from the table's centre to the shooter, and leaves. Say where."""
    spot: Floats = _shooters_spot(stage) + DIE_MIDDLE
    stick = stage.new_stick(stage.world.now, stage.table_centre(spot))
    centre = stick.last_point
    ahead = 0.03 if len(dice) <= 2 else 0.03 + moves.TIDY
    load = moves.dice_load(stage, dice, stick.forward(spot), ahead=ahead)
    moves.let_go(stage, stick, load, stick.start)
    _push(stage, stick, load, spot - ahead * stick.forward(spot), glide)
    stage.world.run_until(stick.move(centre + 0.12 * UP))
    return spot


def _push(stage: FilmStage, limb: Limb, load: moves.Load, to: Floats, glide: bool) -> None:
    """With `glide` the stroke ends in a shove, and the dice run on when the limb slows."""
    start = limb.end
    distance = float(np.linalg.norm(to - limb.last_point))
    way = (to - limb.last_point) / distance
    seconds = 0.25 + distance / stage.rng.uniform(0.5, 1.2)
    end = limb.move(to - 0.13 * way if glide else to, seconds)
    if glide:
        shove = stage.rng.uniform(0.12, 0.18)
        end = limb.move(limb.last_point + 0.07 * way, shove) - shove / 2
    for die, pose in load.items():
        stage.world.drag(die, start, end, moves.following(limb, pose[:3]))
    limb.pause(0.1)


@dataclass(frozen=True)
class Handling:
    play: Callable[[FilmStage], None]
    kinds: tuple[TableKind, ...]
    brings_dice: bool = True  # If so, any dice on the cloth must be cleared first.


HANDLINGS = {
    "raked": Handling(raked, CRAPS, brings_dice=False),
    "picked-up": Handling(picked_up, CLOSE_UPS, brings_dice=False),
    "offered": Handling(offered, CRAPS),
    "placed": Handling(placed, CRAPS + CLOSE_UPS),
    "pushed": Handling(pushed, CRAPS + CLOSE_UPS),
    "uncovered": Handling(uncovered, CRAPS + CLOSE_UPS),
    "paid": Handling(paid, CRAPS, brings_dice=False),
    "tossed-chips": Handling(tossed_chips, CRAPS + CLOSE_UPS, brings_dice=False),
    "puck": Handling(puck_moved, CRAPS, brings_dice=False),
    "warm-up": Handling(warm_up, CRAPS),
    "outgoing": Handling(outgoing, CRAPS),
}

"""A table and its pieces, as a MuJoCo model."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import mujoco
import numpy as np

from tablectl.sim.paint import Floats
from tablectl_calibration.films.pieces import DIE_EDGE, DiePiece, Piece
from tablectl_calibration.films.table import TableShape

STEP_S = 0.0005
# A piece sleeps when it is slower than this, in metres a second. A die must also have all but
# stopped turning, or one that teeters on an edge would fall asleep there.
STILL, DICE_STILLER_BY = 0.003, 50
WALL_THICKNESS = 0.06
# Thin cylinders chatter when they are stacked, and prisms do not.
DISC_SIDES = 12

# A contact is a spring and a damper, and that of the higher priority is used. A die keeps about
# half of its speed off the cloth, and more off the rubber wall. Clay chips hardly bounce.
DEAD = 'solref="-1e6 -1400" friction="0.4"'
LIVELY = 'solref="-1e6 -400" solimp="0.5 0.95 0.0004" friction="0.6" priority="1"'
RUBBER = 'solref="-1e6 -300" solimp="0.5 0.95 0.0004" friction="0.6" priority="2"'


def build_model(
    table: TableShape, pieces: Sequence[Piece], poses: Sequence[Floats]
) -> mujoco.MjModel:
    """Pieces begin asleep, and cost almost nothing until something touches them."""
    shapes = sorted({(p.radius, p.height) for p in pieces if not isinstance(p, DiePiece)})
    meshes = [f'<mesh name="{shape}" vertex="{_prism(*shape)}"/>' for shape in shapes]
    bodies = [_body(piece, pose) for piece, pose in zip(pieces, poses, strict=True)]
    model = mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <compiler angle="radian"/>
          <size memory="16M"/>
          <!-- Without such stiff friction, a die that leans on a chip creeps off it. -->
          <option cone="elliptic" impratio="100" timestep="{STEP_S}"
                  iterations="20" tolerance="1e-6" sleep_tolerance="{STILL}">
            <flag sleep="enable"/>
          </option>
          <asset>{"".join(meshes)}</asset>
          <worldbody>
            <geom type="plane" size="1 1 1" {DEAD}/>
            {"".join(_walls(table))}
            {"".join(bodies)}
          </worldbody>
        </mujoco>""")
    dice = [isinstance(piece, DiePiece) for piece in pieces]
    model.dof_length.reshape(-1, 6)[dice] *= DICE_STILLER_BY
    return model


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.7f}" for value in values)


def _prism(radius: float, height: float) -> str:
    angles = np.linspace(0, 2 * np.pi, DISC_SIDES, endpoint=False)
    ends = (-height / 2, height / 2)
    corners = [(radius * np.cos(a), radius * np.sin(a), z) for a in angles for z in ends]
    return _numbers(np.ravel(corners))


def _body(piece: Piece, pose: Floats) -> str:
    if isinstance(piece, DiePiece):
        shape = f'type="box" size="{_numbers([DIE_EDGE / 2] * 3)}" {LIVELY}'
    else:
        shape = f'type="mesh" mesh="{(piece.radius, piece.height)}" {DEAD}'
    place = f'pos="{_numbers(pose[:3])}" quat="{_numbers(pose[3:])}"'
    return f'<body sleep="init" {place}><freejoint/><geom {shape} mass="{piece.mass}"/></body>'


def _walls(table: TableShape) -> list[str]:
    if not table.wall:
        return []
    outline = table.outline()
    walls = []
    for start, end in pairwise([*outline, outline[0]]):
        length = np.linalg.norm(end - start)
        along_x, along_y = (end - start) / length
        middle = (start + end) / 2 + np.array([along_y, -along_x]) * WALL_THICKNESS / 2
        # The boxes overlap and reach below the cloth, so that nothing is wedged into a seam.
        size = _numbers([length / 2 + 0.01, WALL_THICKNESS / 2, table.wall])
        place = f'pos="{_numbers([*middle, 0])}" euler="0 0 {np.arctan2(along_y, along_x)}"'
        walls.append(f'<geom type="box" size="{size}" {place} {RUBBER}/>')
    return walls

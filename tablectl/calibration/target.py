"""The printed target, and a lens's distortion from pictures of it."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Picture
from tablectl.vision.view.lens import Lens

BOARD = cv2.aruco.CharucoBoard(
    (7, 5), 1.0, 0.72, cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
)
PAGE = (3300, 2400)  # This fits A4 and Letter, at about 300 dots an inch.
LEAST_CORNERS = 12


class TargetView(NamedTuple):
    on_board: Picture
    in_picture: Picture


class LensFit(NamedTuple):
    lens: Lens
    error: float  # This is the root mean square, in pixels.
    reach: float  # The target was seen this share of the way out to the corners.


def printable() -> Picture:
    return BOARD.generateImage(PAGE, marginSize=150)


def find_target(picture: Picture) -> TargetView | None:
    corners, corner_ids, _, _ = cv2.aruco.CharucoDetector(BOARD).detectBoard(picture)
    if corner_ids is None or len(corner_ids) < LEAST_CORNERS:
        return None
    all_corners = np.asarray(BOARD.getChessboardCorners(), np.float32).reshape(-1, 3)
    on_board = all_corners[corner_ids.ravel().astype(int)]
    return TargetView(on_board, np.asarray(corners, np.float32).reshape(-1, 2))


def fit_lens(views: Sequence[TargetView], width: int, height: int) -> LensFit:
    """A target that lies flat cannot tell the focal length, and the distortion does not need it."""
    centre = ((width - 1) / 2, (height - 1) / 2)
    guess = np.array([[width, 0, centre[0]], [0, width, centre[1]], [0, 0, 1]], float)
    fixed = (
        cv2.CALIB_USE_INTRINSIC_GUESS
        | cv2.CALIB_FIX_ASPECT_RATIO
        | cv2.CALIB_FIX_PRINCIPAL_POINT
        | cv2.CALIB_ZERO_TANGENT_DIST
        | cv2.CALIB_FIX_K3
    )
    boards, seen = zip(*views, strict=True)
    error, matrix, distortion, _, _ = cv2.calibrateCamera(
        boards, seen, (width, height), guess, np.zeros(5), flags=fixed
    )
    k1, k2 = distortion.ravel()[:2].tolist()
    reach = np.linalg.norm(np.vstack(seen) - centre, axis=1).max() / np.hypot(*centre)
    return LensFit(Lens(float(matrix[0, 0]), centre, (k1, k2)), error, float(reach))

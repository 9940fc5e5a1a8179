"""What can be known of a blob only from the blobs of the glance before."""

from collections.abc import Sequence

from tablectl.vision.watching.blobs import Blob

LARGEST_LOOSE = 0.4  # These two are shares of the view's length.
FINGERS = 0.04  # What lingers at the border, and is longer, reaches in from outside.
LINGERS = 3  # It is in glances.
LONGEST_STRIDE = 6  # A blob may go this many of its own lengths from one glance to the next.


def relate(blob: Blob, earlier: Sequence[Blob], then: float, now: float, view: int) -> None:
    """`then` and `now` are the times of the two glances, and `view` is the view's length."""
    met = [one for one in earlier if one.box.meets(blob.box)]
    if blob.at_border:
        blob.stirs_at_border = max((one.stirs_at_border for one in met), default=0) + blob.moving
    lingers = blob.stirs_at_border >= LINGERS and blob.length > FINGERS * view
    blob.reaching = lingers or blob.length > LARGEST_LOOSE * view
    same = [one for one in met if not one.reaching and one.covers(blob)]
    blob.fresh = not same
    if blob.moving:
        blob.still_since = now
        blob.moves = _moves(blob, earlier)
    else:
        blob.still_since = min((one.still_since for one in same), default=then)
        blob.moves = max((one.moves for one in same), default=0)


def _moves(blob: Blob, earlier: Sequence[Blob]) -> int:
    """This is only rough. It saves looking closely at what never went anywhere."""
    if blob.reaching or not blob.is_solid:
        return 0
    limbs = [one for one in earlier if one.reaching and one.area > 2 * blob.area]
    if blob.fresh and any(limb.covers(blob) for limb in limbs):
        return 0  # It has been left behind, and has yet to show that it can move.
    most = 0
    for one in earlier:
        if one.moves > most and _may_become(one, blob):
            most = one.moves
    return most + 1


def _may_become(earlier: Blob, blob: Blob) -> bool:
    if earlier.covers(blob) or blob.covers(earlier):
        return True
    near = earlier.box.gap(blob.x, blob.y) < LONGEST_STRIDE * blob.length
    return earlier.moving and near and 1 / 3 < earlier.area / blob.area < 3

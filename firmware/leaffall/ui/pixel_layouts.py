"""What each pixel of a WS2812 chain shows: a frame's bit index, or None if it stays dark."""

from ..annotations import Sequence, TypeAlias
from ..settings import Settings
from ..settings.pins import LED_BITS

Layout: TypeAlias = "Sequence[int | None]"  # in chain order

MATRIX_SIZE = 8

# The matrix as the players see it. Leaves are spaced, so that they can be counted. The die is at
# the left: under the tree, leaves would look like pips, and on the right a two or a three would
# continue a diagonal of leaves. No trunk is lit, because it would look like a third column of pips.
__ = None
MATRIX_ROWS: Sequence[Layout] = (
    (__, __, __, 12, __, 13, __, __),
    (__, __,  9, __, 10, __, 11, __),
    (__,  5, __,  6, __,  7, __,  8),
    (__, __,  2, __,  3, __,  4, __),
    (__, __, __,  0, __,  1, __, __),
    (15, __, 16, __, __, __, __, __),
    (17, 14, 17, __, __, __, 18, 19),
    (16, __, 15, __, __, __, 20, 21),
)  # fmt: skip


def build_layout(settings: Settings) -> Layout:
    return to_chain_order(MATRIX_ROWS, settings) if settings.build == "matrix" else LED_BITS


def to_chain_order(rows: Sequence[Layout], settings: Settings) -> Layout:
    """Flatten `rows`, which are upright and top first, for the matrix that `settings` describes."""
    if settings.matrix_mirrored:
        rows = [list(reversed(row)) for row in rows]
    for _ in range(settings.matrix_rotation // 90):
        rows = list(zip(*rows))[::-1]  # anticlockwise, which cancels the panel's clockwise turn
    layout: list[int | None] = []
    for index, row in enumerate(rows):
        is_reversed = index % 2 and settings.matrix_row_order == "serpentine"
        layout.extend(reversed(row) if is_reversed else row)
    return layout

"""Follows the guide's calibration steps as a user does, from the panel's pixels alone."""

from .matrix_panel import SIZE

TOP, LEFT = ["########"] + ["........"] * 7, ["#......."] * 8
EDGES = [TOP, TOP[::-1], LEFT, [".......#"] * 8]
WAIT_TIMEOUT_MS, GLANCE_MS = 40_000, 100


class CalibrationDriver:
    """`read_data` returns the bytes of the last refresh."""

    def __init__(self, board, panel, read_data, reaction_ms=400, press_count=1):
        self._board, self._panel, self._read_data = board, panel, read_data
        self._reaction_ms, self._press_count = reaction_ms, press_count

    @property
    def colours(self):
        return self._panel.decode_colours(self._read_data())

    @property
    def picture(self):
        return self._panel.render_text(self.colours)

    def answer_colours(self, pixel_count=SIZE * SIZE):
        for channel in "rg":
            self._press_when(lambda c=channel: self.colours[:pixel_count] == [c] * pixel_count)

    def answer_orientation(self):
        for pictures in (EDGES, [TOP], [LEFT]):
            self._press_when(lambda expected=pictures: self.picture in expected)

    def hold_until_blue(self):
        self._board.set_contact("roll", True)
        self._wait_until(lambda: self.colours[0] == "b")
        self._board.run(self._reaction_ms)
        self._board.set_contact("roll", False)
        self._board.run(200)

    def _wait_until(self, condition):
        self._board.run_until(condition, WAIT_TIMEOUT_MS, GLANCE_MS)

    def _press_when(self, condition):
        self._wait_until(condition)
        self._board.run(self._reaction_ms)
        for _ in range(self._press_count):
            self._board.press("roll", then_ms=200, bounces_ms=(1, 0.5))

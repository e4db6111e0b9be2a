import json

from leaffall_desktop.build import build_board_files

from ..support.calibration_driver import CalibrationDriver
from ..support.emulator import EmulatedPico
from ..support.matrix_panel import FIRST_ROLL_PICTURE, NEW_GAME_PICTURE, MatrixPanel
from ..support.strip import decode_refreshes

PANEL = MatrixPanel(runs_in_columns=True)
SETTINGS = {"build": "matrix", "matrix_rotation": 90, "matrix_mirrored": True, "hamster_die": [5]}


def test_data_line_shows_the_game_and_the_irq_feedback(power_on):
    pico = power_on({"settings.json": json.dumps(SETTINGS).encode()})
    assert PANEL.decode_pictures(pico)[:2] == [["........"] * 8, NEW_GAME_PICTURE]

    # Only the hard IRQ handler responds to a spike. This one comes during a refresh, so the handler
    # runs as that ends, and its data would be lost if it did not wait for the pixels to latch.
    edge_count = len(pico.edges)
    pico.run_until(lambda: len(pico.edges) > edge_count, 5000, step_ms=0.5)
    finished_count = len(PANEL.decode_pictures(pico))
    pico.press("roll", ms=0.1, then_ms=50)
    interrupted, feedback, *_, restored = PANEL.decode_pictures(pico)[finished_count:]
    assert [row[:3] for row in feedback[5:]] == ["#.#", "###", "#.#"]
    assert restored == interrupted

    pico.press("roll", then_ms=1400)
    assert FIRST_ROLL_PICTURE in PANEL.decode_pictures(pico)


def test_calibration_is_stored_in_a_padded_settings_file(uf2):
    settings = b'{"build": "matrix", "brightness": 30}'.ljust(2048)
    pico = EmulatedPico(uf2, build_board_files() | {"settings.json": settings})

    def read_data():
        return [level for pixel in decode_refreshes(pico.edges[-9000:])[-1][1] for level in pixel]

    pico.run(20)
    pico.press("roll", ms=1800)
    driver = CalibrationDriver(pico, MatrixPanel(channel_order="rgb"), read_data)
    driver.answer_colours()
    driver.answer_orientation()
    pico.run(1500)
    driver.hold_until_blue()
    expected = {"build": "matrix", "brightness": 30, "pixel_order": "rgb"}
    assert json.loads(pico.files["settings.json"]) == expected

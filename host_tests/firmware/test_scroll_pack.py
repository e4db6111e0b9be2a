import json
from pathlib import Path

import pytest

from leaffall.ui.panel import TREE

from ..support.scroll_pack import BUTTON_GPIOS, NEW_GAME_PICTURE, get_register_offset

DARK_PICTURE = ["." * 17] * 7
FACES = {
    1: ["...", ".#.", "..."],
    2: ["#..", "...", "..#"],
    3: ["#..", ".#.", "..#"],
    4: ["#.#", "...", "#.#"],
    5: ["#.#", ".#.", "#.#"],
    6: ["#.#", "#.#", "#.#"],
}
ERROR_MESSAGE = "The Scroll Pack does not answer at I2C address 0x74"


@pytest.fixture
def boot_scroll(boot_board):
    def boot_scroll(settings=None, **options):
        Path("settings.json").write_text(json.dumps({"build": "scroll"} | (settings or {})))
        return boot_board(**{"has_pack": True} | options)

    return boot_scroll


def press_button(board, letter, then_ms=2000):
    board.set_grounded(BUTTON_GPIOS[letter], True)
    board.run(100)
    board.set_grounded(BUTTON_GPIOS[letter], False)
    board.run(then_ms)


def read_face(board):
    return [row[11:16:2] for row in board.pack.picture[1:6:2]]


def count_leaves(board):
    return "".join(row[:9] for row in board.pack.picture[:6]).count("#")


def test_new_game_replaces_another_programs_registers(boot_scroll):
    assert boot_scroll().pack.picture == NEW_GAME_PICTURE


@pytest.mark.parametrize("settings", [None, "{}", '{"pins": {"roll": 27, "hooray": 15}}', "{"])
def test_board_without_a_build_finds_the_pack_and_drives_none_of_its_pins(boot_board, settings):
    if settings:
        Path("settings.json").write_text(settings)
    board = boot_board(has_pack=True)
    press_button(board, "Y", then_ms=9000)
    assert (read_face(board) in FACES.values(), count_leaves(board)) == (True, 13)
    assert not board.output_gpios


@pytest.mark.parametrize(
    ("settings", "options"),
    [("{}", {}), ("{}", {"is_sda_low": True}), ('{"build": "classic"}', {"has_pack": True})],
)
def test_classic_board_stays_classic(boot_board, settings, options):
    Path("settings.json").write_text(settings)
    assert boot_board(**options).get_lit_leds() & TREE == TREE


def test_no_led_is_enabled_that_the_pack_lacks(boot_scroll):
    board = boot_scroll()
    board.set_grounded(BUTTON_GPIOS["Y"], True)
    enable_bits = int.from_bytes(board.pack.pages[0][:18], "little")
    fitted_bits = sum(1 << get_register_offset(x, y) for x in range(17) for y in range(7))
    assert enable_bits
    assert not enable_bits & ~fitted_bits


@pytest.mark.parametrize("face", FACES)
def test_y_rolls_and_x_undoes(boot_scroll, face):
    board = boot_scroll({"hamster_die": [face]})
    press_button(board, "Y")
    assert (read_face(board), count_leaves(board)) == (FACES[face], 13)
    press_button(board, "X")
    assert board.pack.picture == NEW_GAME_PICTURE


def test_b_counts_a_tile_and_a_does_nothing(boot_scroll):
    board = boot_scroll()
    press_button(board, "Y")
    save = board.files["saves/game"]
    press_button(board, "A")
    assert board.files["saves/game"] == save
    press_button(board, "B", then_ms=0)
    board.run_until(lambda: count_leaves(board) == 1, 3000)


@pytest.mark.parametrize("brightness", [10, 50, 100])
def test_brightness_separates_the_parts(boot_scroll, brightness):
    board = boot_scroll({"brightness": brightness, "hamster_die": [1]})
    press_button(board, "Y")
    rows = board.pack.levels
    outline, leaf, player, pip = rows[0][10], rows[4][3], rows[6][0], rows[3][13]
    assert min(leaf / outline / 2.5, player / leaf, pip / player) >= 1.5
    assert pip <= 54 * brightness / 50  # the maker calls 54 eye-friendly


def test_standby_shuts_the_chip_down_and_a_press_shows_the_game(boot_scroll):
    board = boot_scroll({"standby_minutes": 1})
    board.run(59_000)
    assert not board.pack.is_shut_down
    board.run(2000)
    assert board.pack.is_shut_down
    assert board.asleep
    press_button(board, "Y", then_ms=100)
    assert board.pack.picture == NEW_GAME_PICTURE


def test_ctrl_c_shuts_the_chip_down(boot_scroll):
    board = boot_scroll()
    with pytest.raises(KeyboardInterrupt):
        board.send_ctrl_c()
    assert board.pack.is_shut_down


@pytest.mark.parametrize("write_number", [1, 2])
def test_spike_between_the_shutdown_writes_leaves_the_chip_intact(boot_scroll, write_number):
    board = boot_scroll({"standby_minutes": 1})
    board.run(59_900)
    write_count = 0

    def send_spike():
        nonlocal write_count
        write_count += 1
        if write_count == write_number:
            functions = bytes(board.pack.pages[0x0B])
            board.set_grounded(BUTTON_GPIOS["Y"], True)
            board.set_grounded(BUTTON_GPIOS["Y"], False)
            assert board.pack.pages[0x0B] == functions

    board.on_i2c_write = send_spike
    board.run(1000)
    assert write_count >= write_number
    assert (board.pack.picture, "saves/crash.txt" in board.files) == (DARK_PICTURE, False)


def test_missing_pack_is_named_at_power_on_and_at_ctrl_c(boot_scroll, capsys):
    board = boot_scroll(has_pack=False)
    board.run(10_000)
    assert capsys.readouterr().out.count(ERROR_MESSAGE) == 1
    with pytest.raises(KeyboardInterrupt):
        board.send_ctrl_c()
    assert ERROR_MESSAGE in capsys.readouterr().out


def test_game_continues_over_a_loose_contact(boot_scroll, capsys):
    board = boot_scroll({"hamster_die": [4]})
    board.pack.is_connected = False
    press_button(board, "Y")
    assert ERROR_MESSAGE in capsys.readouterr().out
    board.pack = type(board.pack)()  # it has lost power too
    board.run(4000)
    assert (read_face(board), "saves/crash.txt" in board.files) == (FACES[4], False)


@pytest.mark.parametrize("letter", ["Y", "X", "B"])
def test_picture_is_back_at_the_next_press_after_an_unnoticed_loss_of_power(boot_scroll, letter):
    board = boot_scroll()
    board.run(1000)
    board.pack.lose_power()
    assert board.pack.picture == DARK_PICTURE
    press_button(board, letter, then_ms=0)
    assert count_leaves(board) >= 12


@pytest.mark.parametrize("has_pack", [True, False])
def test_self_test_names_the_buttons_or_the_missing_pack(boot_scroll, capsys, has_pack):
    from leaffall.hardware import boot

    passed, stdout = [], ""
    board = boot_scroll(
        usb=True, has_pack=has_pack, program=lambda: passed.append(boot.run_self_test())
    )
    while board.running:
        board.run(500)
        stdout += capsys.readouterr().out
        if stdout.endswith("): press it now\n"):
            press_button(board, stdout.rpartition("(button ")[2][0], then_ms=0)
    stdout += capsys.readouterr().out
    assert passed == [has_pack]
    assert ("hooray (button B): works" in stdout) == has_pack
    assert (ERROR_MESSAGE in stdout, "FAILED: the Scroll Pack." in stdout) == (not has_pack,) * 2

"""Whole games and power cuts on the fake board, driven only through its pins."""

import random

import pytest

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.saving.envelope import decode_save
from leaffall.settings import Settings
from leaffall.ui.panel import (
    DIE,
    PIP_MASKS,
    PLAYERS,
    TREE,
    get_leaves_mask,
    get_player_mask,
    get_players_mask,
)
from leaffall_desktop.output import write_files

from ..support.app_driver import (
    build_save_files,
    get_idle_frame,
    read_saved_state,
)
from ..support.board_driver import PINS
from .test_save_formats import FIXTURES

BOUNCES_MS = (0.4, 1.2, 0.6)
TURN_MS = 2700  # covers the ROLL lockout and the next player's ready blink


@pytest.fixture
def power_on(boot_board, tmp_path):
    """Return a function that boots with the files of the previous boot, and `files`."""
    random.seed(1)

    def power_on(files=None):
        write_files(tmp_path, files or {})
        return boot_board()

    return power_on


def test_hamster_clan_plays_from_first_boot_to_winter_and_restarts(power_on):
    board = power_on()
    initial_frame = get_leaves_mask(14) | get_players_mask(2)
    assert board.get_lit_leds() == initial_frame
    faces = set()
    for turn in range(26):
        board.press("roll", then_ms=TURN_MS, bounces_ms=BOUNCES_MS)
        assert board.get_lit_leds() & ~DIE == get_leaves_mask(13 - turn // 2) | get_player_mask(
            turn % 2 + 1
        )
        faces.add(PIP_MASKS.index(board.get_lit_leds() & DIE))
    assert len(faces) > 3
    assert 0 not in faces
    board.press("roll", then_ms=5000)
    assert (board.get_lit_leds(), read_saved_state(board).game.outcome) == (DIE, WINTER)
    board.press("roll", then_ms=1000)
    assert board.get_lit_leds() == initial_frame
    assert any(gpio == PINS["buzzer"] for _, gpio, _ in board.edges)
    assert "saves/crash.txt" not in board.files


def test_format_1_save_loads_and_its_undone_roll_repeats_after_a_power_cut(power_on):
    expected = decode_save(FIXTURES["format-1-full"]).apply_house_rules(Settings())
    board = power_on({"saves/game": FIXTURES["format-1-full"]})
    assert board.get_lit_leds() == get_idle_frame(expected)
    board.press("back", then_ms=500)
    board = power_on()
    board.press("roll", then_ms=500)
    state = read_saved_state(board)
    assert (state.game, state.history) == (expected.game, expected.history)


def test_restore_brings_the_game_back_across_a_power_cut(power_on):
    board = power_on()
    for button in "roll", "roll", "hooray":
        board.press(button, then_ms=7000)
    expected_leds, expected = board.get_lit_leds(), read_saved_state(board)
    for button in "back", "back", "roll":
        board.press(button, then_ms=400)
    board = power_on()
    assert read_saved_state(board).game.stored == 0
    board.set_contact("hooray", True, BOUNCES_MS)
    board.press("back", 1200, bounces_ms=BOUNCES_MS)
    board.set_contact("hooray", False, BOUNCES_MS)
    board.run(600)
    assert (board.get_lit_leds(), read_saved_state(board).snapshot) == (
        expected_leds,
        expected.snapshot,
    )
    board.run_until(
        lambda: board.get_lit_leds() == expected_leds & ~TREE | get_leaves_mask(1), 2000, 50
    )
    assert "saves/crash.txt" not in board.files


def test_setup_corrects_a_running_game_and_play_goes_on_after_a_power_cut(power_on):
    board = power_on(build_save_files(HamsterClan(player=1, face=2, fallen=5, stored=2)))
    board.press("back", 2200, then_ms=200)
    for ms in 900, 900, 100, 900, 100, 900, 100:
        board.press("roll", ms, then_ms=200, bounces_ms=BOUNCES_MS)
    board.press("hooray", then_ms=400)
    board = power_on()
    board.run_until(lambda: board.get_lit_leds() & TREE == get_leaves_mask(3), 2000, 50)
    board.run(1500)
    board.press("roll", then_ms=TURN_MS)
    assert board.get_lit_leds() & ~DIE == get_leaves_mask(7) | get_player_mask(1)
    assert read_saved_state(board).game.stored == 3


def test_hedgehog_haberdash_is_set_up_with_roll_only(power_on):
    board = power_on()
    board.press("roll", 8500, then_ms=300)
    for ms in (100, 1000, 100, 1000, 1000, 1000):
        board.press("roll", ms, then_ms=200)
    board.run(1000)
    assert read_saved_state(board).snapshot.games[:2] == (
        HamsterClan(),
        HedgehogHaberdash(players=3),
    )
    for turn in range(4):
        board.press("roll", then_ms=TURN_MS)
        idle_frame = get_idle_frame(read_saved_state(board))  # one of the frames of a moving wind
        board.run_until(lambda expected=idle_frame: board.get_lit_leds() == expected, 2000, 20)
        assert board.get_lit_leds() & PLAYERS == get_player_mask(turn % 3 + 1)
    board.press("hooray", then_ms=4500)
    assert (board.get_lit_leds(), read_saved_state(board).game.outcome) == (
        get_idle_frame(read_saved_state(board)),
        WON,
    )
    assert "saves/crash.txt" not in board.files

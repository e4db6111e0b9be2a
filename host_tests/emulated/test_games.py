"""The built firmware on an official MicroPython image, driven only through its pins."""

import json

import pytest

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.saving.envelope import decode_save
from leaffall.settings import MAX_SETTINGS_BYTES
from leaffall.ui.panel import (
    DIE,
    PIP_MASKS,
    PLAYERS,
    TREE,
    TREE_RIM,
    get_leaves_mask,
    get_player_mask,
    get_players_mask,
)
from leaffall_desktop.build import build_board_files

from ..firmware.test_save_formats import FIXTURES
from ..support.app_driver import (
    build_full_save_files,
    build_save_files,
    get_idle_frame,
    read_saved_state,
)
from ..support.board_driver import PINS
from ..support.emulator import EmulatedPico

BOUNCES_MS = (0.4, 1.2, 0.6)
LARGEST_SETTINGS = (
    json.dumps(
        {
            "build": "matrix",
            "hamster_die": [6] * 20,
            "hedgehog_die": ["wind"] * 20,
            "plain_dice": [["orange", "purple", "yellow", "green"] * 5] * 2,
        }
    )
    .ljust(MAX_SETTINGS_BYTES)
    .encode()
)
TURN_MS = 2700  # covers the ROLL lockout and the next player's ready blink


def test_hamster_clan_plays_from_first_boot_to_winter_and_restarts(power_on):
    pico = power_on()
    initial_frame = get_leaves_mask(14) | get_players_mask(2)
    assert pico.get_lit_leds() == initial_frame
    faces = set()
    for turn in range(26):
        pico.press("roll", then_ms=TURN_MS, bounces_ms=BOUNCES_MS)
        assert pico.get_lit_leds() & ~DIE == get_leaves_mask(13 - turn // 2) | get_player_mask(
            turn % 2 + 1
        )
        faces.add(PIP_MASKS.index(pico.get_lit_leds() & DIE))
    assert len(faces) > 3
    assert 0 not in faces
    pico.press("roll", then_ms=5000)
    assert (pico.get_lit_leds(), read_saved_state(pico).game.outcome) == (DIE, WINTER)
    pico.press("roll", then_ms=1000)
    assert pico.get_lit_leds() == initial_frame
    assert any(gpio == PINS["buzzer"] for _, gpio, _ in pico.edges)
    assert "saves/crash.txt" not in pico.files


def test_hooray_bursts_win_and_rapid_back_taps_undo_them(power_on):
    game = HamsterClan(leaves=9, player=1, face=2, fallen=5, stored=2)
    pico = power_on(build_save_files(game))
    for pause_ms in [213, 800] * 4:
        pico.press("hooray", 120, then_ms=pause_ms, bounces_ms=BOUNCES_MS)
    pico.run(8200)
    assert (pico.get_lit_leds(), read_saved_state(pico).snapshot.record) == (
        TREE_RIM | DIE | PLAYERS,
        9,
    )
    for _ in range(4):
        pico.press("back", 120, then_ms=213, bounces_ms=BOUNCES_MS)
    pico.run(2000)
    assert (read_saved_state(pico).game, read_saved_state(pico).snapshot.record) == (game, 0)
    assert pico.get_lit_leds() == get_leaves_mask(4) | PIP_MASKS[2] | get_player_mask(1)
    assert "saves/crash.txt" not in pico.files


def test_format_1_save_loads_and_its_undone_roll_repeats_after_a_power_cut(power_on):
    expected = decode_save(FIXTURES["format-1-full"])
    pico = power_on({"saves/game": FIXTURES["format-1-full"]})
    assert pico.get_lit_leds() == get_idle_frame(expected)
    pico.press("back", then_ms=500)
    pico = power_on(image=pico.image, seed=2)
    pico.press("roll", then_ms=500)
    assert read_saved_state(pico) == expected


def test_restore_brings_the_game_back_across_a_power_cut(power_on):
    pico = power_on()
    for button in "roll", "roll", "hooray":
        pico.press(button, then_ms=7000)
    expected_leds, expected = pico.get_lit_leds(), read_saved_state(pico)
    for button in "back", "back", "roll":
        pico.press(button, then_ms=400)
    pico = power_on(image=pico.image, seed=2)
    assert read_saved_state(pico).game.stored == 0
    pico.set_contact("hooray", True, BOUNCES_MS)
    pico.press("back", 1200, bounces_ms=BOUNCES_MS)
    pico.set_contact("hooray", False, BOUNCES_MS)
    pico.run(600)
    assert (pico.get_lit_leds(), read_saved_state(pico).snapshot) == (
        expected_leds,
        expected.snapshot,
    )
    pico.run_until(
        lambda: pico.get_lit_leds() == expected_leds & ~TREE | get_leaves_mask(1), 2000, 50
    )
    assert "saves/crash.txt" not in pico.files


@pytest.mark.boards("pico_w")  # which has the smallest heap
def test_heap_holds_every_point_with_the_matrix_the_largest_settings_and_setup(power_on):
    files = build_full_save_files(PlainGame())
    pico = power_on(files | {"settings.json": LARGEST_SETTINGS})
    pico.run(600)
    pico.press("roll", then_ms=900)
    assert len(read_saved_state(pico).game.faces) == 2
    pico.press("back", 2200, then_ms=300)
    pico.press("hooray", then_ms=300)
    games = set()
    for _ in range(3):
        pico.set_contact("back", True)
        pico.press("hooray", 1200)
        pico.set_contact("back", False)
        pico.run(400)
        games.add(repr(read_saved_state(pico).game))
    assert len(games) == 3
    assert "saves/crash.txt" not in pico.files


def test_setup_corrects_a_running_game_and_play_goes_on_after_a_power_cut(power_on):
    pico = power_on(build_save_files(HamsterClan(player=1, face=2, fallen=5, stored=2)))
    pico.press("back", 2200, then_ms=200)
    for ms in 900, 900, 100, 900, 100, 900, 100:
        pico.press("roll", ms, then_ms=200, bounces_ms=BOUNCES_MS)
    pico.press("hooray", then_ms=400)
    pico = power_on(image=pico.image, seed=2)
    pico.run_until(lambda: pico.get_lit_leds() & TREE == get_leaves_mask(3), 2000, 50)
    pico.run(1500)
    pico.press("roll", then_ms=TURN_MS)
    assert pico.get_lit_leds() & ~DIE == get_leaves_mask(7) | get_player_mask(1)
    assert read_saved_state(pico).game.stored == 3


def test_hedgehog_haberdash_is_set_up_with_roll_only(power_on):
    pico = power_on()
    pico.press("roll", 8500, then_ms=300)
    for ms in (100, 1000, 100, 1000, 1000, 1000):
        pico.press("roll", ms, then_ms=200)
    pico.run(1000)
    assert read_saved_state(pico).snapshot.games[:2] == (
        HamsterClan(),
        HedgehogHaberdash(players=3),
    )
    for turn in range(4):
        pico.press("roll", then_ms=TURN_MS)
        assert pico.get_lit_leds() == get_idle_frame(read_saved_state(pico))
        assert pico.get_lit_leds() & PLAYERS == get_player_mask(turn % 3 + 1)
    pico.press("hooray", then_ms=4500)
    assert (pico.get_lit_leds(), read_saved_state(pico).game.outcome) == (
        get_idle_frame(read_saved_state(pico)),
        WON,
    )
    assert "saves/crash.txt" not in pico.files


@pytest.mark.parametrize("at_ms", [60, 150, 280])
def test_tap_during_boot_counts(uf2, at_ms):
    pico = EmulatedPico(uf2, build_board_files())
    pico.run(at_ms)
    pico.press("roll", 10, then_ms=1700)
    assert pico.get_lit_leds() & ~DIE == get_leaves_mask(13) | get_player_mask(1)
    assert read_saved_state(pico).game.player == 1


def test_first_roll_varies_between_identically_timed_boots(power_on):
    faces = set()
    for seed in range(4):
        pico = power_on(seed=seed)
        pico.press("roll", then_ms=200)
        faces.add(read_saved_state(pico).game.face)
    assert len(faces) > 1


def test_invalid_settings_and_shadowing_modules_do_not_prevent_play(power_on):
    stale_module = b"raise SystemExit"
    files = {
        "settings.json": b'{"hamster_die": 1, 2, 3}',
        "random.py": stale_module,
        "lib/json.py": stale_module,
    }
    pico = power_on(files)
    pico.press("roll", then_ms=300)
    assert read_saved_state(pico).game.player == 1

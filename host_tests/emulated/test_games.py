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
SPARE_HEAP_BYTES = 30 * 1024
COLOUR_DIE = ["orange", "purple", "yellow", "green"] * 5
LARGEST_SETTINGS = (
    json.dumps(
        {
            "build": "matrix",
            "hamster_die": [6] * 20,
            "hedgehog_die": ["wind"] * 20,
            "plain_games": [
                {"name": letter * 20, "dice": [COLOUR_DIE] * 2, "again": COLOUR_DIE[:3]}
                for letter in "ABCD"
            ],
        }
    )
    .ljust(MAX_SETTINGS_BYTES)
    .encode()
)
TURN_MS = 2700  # covers the ROLL lockout and the next player's ready blink


def test_hamster_clan_plays_from_its_first_roll_to_winter_and_restarts(power_on):
    pico = power_on(build_save_files(HamsterClan(leaves=3)))
    initial_frame = get_leaves_mask(3) | get_players_mask(2)
    assert pico.get_lit_leds() == initial_frame
    for leaf_count, player in (2, 1), (2, 2), (1, 1), (1, 2):
        pico.press("roll", then_ms=TURN_MS, bounces_ms=BOUNCES_MS)
        assert pico.get_lit_leds() & ~DIE == get_leaves_mask(leaf_count) | get_player_mask(player)
        assert pico.get_lit_leds() & DIE in PIP_MASKS[1:]
    pico.press("roll", then_ms=5000)
    assert (pico.get_lit_leds(), read_saved_state(pico).game.outcome) == (DIE, WINTER)
    pico.press("roll", then_ms=1000)
    assert pico.get_lit_leds() == initial_frame
    assert any(gpio == PINS["buzzer"] for _, gpio, _ in pico.edges)
    assert "saves/crash.txt" not in pico.files


def test_hedgehog_haberdash_is_chosen_in_setup_played_and_won(power_on):
    pico = power_on()
    pico.press("back", 2200, then_ms=200)
    pico.press("roll", then_ms=200)
    pico.press("hooray", then_ms=1000)
    assert read_saved_state(pico).game == HedgehogHaberdash()
    for player in 1, 2:
        pico.press("roll", then_ms=TURN_MS)
        frame = get_idle_frame(read_saved_state(pico))
        pico.run_until(lambda expected=frame: pico.get_lit_leds() == expected, 2000, 20)
        assert frame & PLAYERS == get_player_mask(player)
    pico.press("hooray", then_ms=4500)
    state = read_saved_state(pico)
    assert (pico.get_lit_leds(), state.game.outcome) == (get_idle_frame(state), WON)
    assert "saves/crash.txt" not in pico.files


@pytest.mark.boards("pico_w")  # the tests above play on the plain Pico
def test_hooray_bursts_win_and_rapid_back_taps_undo_them(power_on):
    game = HamsterClan(leaves=9, player=1, face=2, fallen=5, stored=4)
    pico = power_on(build_save_files(game))
    for pause_ms in [213, 800] * 2:
        pico.press("hooray", 120, then_ms=pause_ms, bounces_ms=BOUNCES_MS)
    pico.run(8200)
    assert (pico.get_lit_leds(), read_saved_state(pico).snapshot.record) == (
        TREE_RIM | DIE | PLAYERS,
        9,
    )
    for _ in range(2):
        pico.press("back", 120, then_ms=213, bounces_ms=BOUNCES_MS)
    pico.run(3600)  # after the tile count, and between two blinks of the next player
    assert (read_saved_state(pico).game, read_saved_state(pico).snapshot.record) == (game, 0)
    assert pico.get_lit_leds() == get_leaves_mask(4) | PIP_MASKS[2] | get_player_mask(1)
    assert "saves/crash.txt" not in pico.files


@pytest.mark.boards("pico_w")  # which has the smallest heap
def test_30_kb_of_heap_are_spare_with_every_point_the_largest_settings_and_setup(power_on):
    files = build_full_save_files(PlainGame())
    reservation = f"spare_heap = bytearray({SPARE_HEAP_BYTES})\n".encode()
    files["main.py"] = reservation + build_board_files()["main.py"]
    pico = power_on(files | {"settings.json": LARGEST_SETTINGS})
    pico.press("roll", then_ms=900)
    assert len(read_saved_state(pico).game.faces) == 2, pico.files.get("saves/crash.txt")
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


def test_format_1_save_plays_on_despite_invalid_settings_and_shadowing_modules(power_on):
    expected = decode_save(FIXTURES["format-1-full"])
    files = dict.fromkeys(["random.py", "lib/json.py"], b"raise SystemExit")
    files["settings.json"] = b'{"hamster_die": 1, 2, 3}'
    pico = power_on(files | {"saves/game": FIXTURES["format-1-full"]})
    assert pico.get_lit_leds() & ~TREE == get_idle_frame(expected) & ~TREE  # the tree warns
    pico.press("back", then_ms=400)
    assert read_saved_state(pico).game != expected.game
    pico.press("roll", then_ms=400)
    state = read_saved_state(pico)
    assert (state.game, state.history) == (expected.game, expected.history)


def roll_during_boot(uf2, at_ms, seed=1):
    """Tap ROLL `at_ms` after power-on, and return the board once it has saved."""
    pico = EmulatedPico(uf2, build_board_files(), seed=seed)
    pico.run(at_ms)
    pico.press("roll", 10)
    pico.run_until(lambda: "saves/game" in pico.files, 2000, step_ms=50)
    assert read_saved_state(pico).game.player == 1
    return pico


def test_tap_while_the_application_loads_is_shown(uf2):
    pico = roll_during_boot(uf2, at_ms=200)
    expected = get_leaves_mask(13) | get_player_mask(1)
    pico.run_until(lambda: pico.get_lit_leds() & ~DIE == expected, 1700, step_ms=20)


def test_early_tap_counts_and_its_roll_varies_between_identically_timed_boots(uf2):
    faces = (read_saved_state(roll_during_boot(uf2, 89, seed)).game.face for seed in range(6))
    first_face = next(faces)
    assert any(face != first_face for face in faces)

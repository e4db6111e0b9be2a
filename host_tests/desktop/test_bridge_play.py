"""Whole games and the set-up dialog's choices, as the page's views. No browser is needed."""

import re

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.saving.envelope import decode_save
from leaffall.saving.framing import SAVE_NAME
from leaffall.ui.panel import DIE, PIP_MASKS, PLAYERS, TREE, get_leaves_mask, get_player_mask

from ..support.app_driver import count_undo_steps
from ..support.bridge_driver import BridgeDriver

MID_GAME = HamsterClan(players=2, player=1, face=5, fallen=6, stored=3)


def get_status_text(driver):
    return " ".join(driver.view["status"])


def read_saved_state(driver):
    return decode_save(bytes.fromhex(driver.files[SAVE_NAME]))


def test_hamster_clan_plays_to_winter():
    driver = BridgeDriver(HamsterClan())
    for turn in range(26):
        status_text = get_status_text(driver.press_buttons("roll", after_ms=3000))
        player, face, leaf_count = map(int, re.findall(r"\d+", status_text.replace("last", "1")))
        assert (player, leaf_count) == (turn % 2 + 1, 13 - turn // 2)
        expected = get_leaves_mask(leaf_count) | PIP_MASKS[face] | get_player_mask(player)
        assert driver.view["frame"] & (TREE | DIE | PLAYERS) == expected
    assert "Winter is here" in get_status_text(driver.press_buttons("roll"))


def test_back_undoes_a_hamster_clan_win():
    driver = BridgeDriver(HamsterClan())
    for name in ["roll"] * 6 + ["hooray"] * 6:
        driver.press_buttons(name, after_ms=3000 if name == "roll" else 800)
    assert "You won" in get_status_text(driver.advance_time(10_000))
    assert "Food stored: 5 of 6" in get_status_text(driver.press_buttons("back"))


@pytest.mark.parametrize(("name", "hold_ms", "roll_count"), [("back", 2100, 2), ("roll", 9000, 0)])
def test_long_press_opens_no_led_setup(name, hold_ms, roll_count):
    driver = BridgeDriver(HamsterClan(), '{"hamster_die": [4]}')
    for _ in range(roll_count):
        driver.press_buttons("roll")
    driver.press_buttons(name, hold_ms=hold_ms, after_ms=2000)
    assert "Player 1 rolled 4." in driver.view["status"]
    assert driver.view["frame"] & (TREE | DIE) == get_leaves_mask(13) | PIP_MASKS[4]


def test_roll_animation_is_independent_of_the_face():
    icon_sequences = []
    for face, icon in [("one", "face-one-leaf"), ("wind", "face-wind")]:
        driver = BridgeDriver(HedgehogHaberdash(), f'{{"hedgehog_die": ["{face}"]}}')
        driver.press_buttons("roll", hold_ms=0, after_ms=20)
        icon_sequences.append([])
        while not driver.view["status"]:
            icon_sequences[-1] += [part for part in driver.view["parts"] if "face-" in part]
            driver.advance_time(50)
        assert icon in driver.view["parts"]
    assert icon_sequences[0] == icon_sequences[1]
    assert set(icon_sequences[0]) == {"face-one-leaf", "face-two-leaves", "face-wind", "face-blank"}


def test_tree_never_counts_tiles_after_a_load_hooray_or_sound_switch():
    driver = BridgeDriver(MID_GAME)

    def assert_tree_is_constant():
        for _ in range(30):
            assert driver.view["frame"] & TREE == get_leaves_mask(8)
            driver.advance_time(100)

    assert_tree_is_constant()
    driver.press_buttons("hooray", after_ms=800)
    assert_tree_is_constant()
    driver.bridge.open_setup()
    driver.bridge.apply_setup_choice("sound", 0)
    driver.update_view()
    assert_tree_is_constant()


@pytest.mark.parametrize("switch_count", [1, 18, 55])
def test_switching_games_repeatedly_preserves_the_game(switch_count):
    driver = BridgeDriver(MID_GAME).press_buttons("roll")
    game = read_saved_state(driver).game
    driver.apply_choices(*[("game", 1), ("game", 0)] * switch_count)
    assert read_saved_state(driver).game == game
    for _ in range(count_undo_steps(read_saved_state(driver))):
        driver.press_buttons("back", after_ms=330)
    assert read_saved_state(driver).game == MID_GAME

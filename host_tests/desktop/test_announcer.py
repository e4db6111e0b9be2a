"""What the page speaks, and when."""

import random

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall_desktop.portable.announcer import QUIET_MS

from ..support.bridge_driver import BridgeDriver

SETTINGS = '{"hamster_die": [4], "hedgehog_die": ["wind"]}'
MID_GAME = HamsterClan(4, 14, player=1, face=2, fallen=5)
ROLL_TEXT = "Four! Move 4 spaces. Player 3, green, is next."


@pytest.mark.parametrize(
    ("game", "button", "expected"),
    [
        (
            HamsterClan(),
            "roll",
            "Four! Give the hedgehog a leaf. Move 4 spaces. Player 2, blue, is next.",
        ),
        (MID_GAME, "roll", ROLL_TEXT),
        (
            MID_GAME.replace(player=2, fallen=13),
            "roll",
            "Four! Move 4 spaces. This is the last round! Player 4, yellow, is next.",
        ),
        (HamsterClan(1), "roll", "Four! Give the hedgehog a leaf. Move 4 spaces."),
        (
            MID_GAME.replace(player=4, fallen=13),
            "roll",
            "The last leaf has fallen. Winter is here. Give the hedgehog the last leaf.",
        ),
        (MID_GAME.replace(fallen=14), "roll", "A new game! Player 1, red, is next."),
        (MID_GAME, "hooray", "One food tile is stored!"),
        (
            MID_GAME.replace(stored=11),
            "hooray",
            "All the food is stored. You won, with 8 leaves to spare!",
        ),
        (
            HedgehogHaberdash(player=1, face=1),
            "roll",
            "The wind! Take a leaf from another player's hedgehog. Or draw one. "
            "Player 1, red, is next.",
        ),
        (HedgehogHaberdash(player=1, face=1), "hooray", "A hedgehog is complete. Hooray!"),
    ],
)
def test_step_is_announced_once(game, button, expected):
    assert BridgeDriver(game, SETTINGS).press_buttons(button).spoken_texts == [expected]


def test_plain_die_announces_its_face_and_the_next_player():
    driver = BridgeDriver(PlainGame()).press_buttons("roll")
    face = int(driver.view["status"][0][-2])
    word = ["One", "Two", "Three", "Four", "Five", "Six"][face - 1]
    assert driver.spoken_texts == [f"{word}! Player 2, blue, is next."]


def test_undo_and_restore_are_announced_without_instructions():
    driver = BridgeDriver(MID_GAME, SETTINGS).press_buttons("roll").press_buttons("back")
    driver.press_buttons("hooray", "back", hold_ms=1500)
    assert (
        driver.spoken_texts[1]
        == "Took back player 2's roll, which will come again. Player 2, blue, is next."
    )
    assert len(driver.spoken_texts) == 3
    assert driver.spoken_texts[2].startswith("Brought back an earlier game.")


def test_aborted_restore_chord_is_silent():
    assert not BridgeDriver(MID_GAME).press_buttons("hooray", "back", hold_ms=800).utterances


def test_burst_of_hooray_announces_one_tile():
    driver = BridgeDriver(MID_GAME)
    for _ in range(5):
        driver.press_buttons("hooray", after_ms=283)
    assert driver.advance_time(5000).spoken_texts == ["One food tile is stored!"]


def test_hammering_roll_does_not_interrupt_or_repeat_the_announcement():
    driver = BridgeDriver(MID_GAME, SETTINGS)
    for _ in range(20):
        driver.press_buttons("roll", after_ms=450)
    assert (driver.spoken_texts, driver.view["speech"]) == ([ROLL_TEXT], ROLL_TEXT)


def test_roll_and_tile_are_announced_if_hooray_interrupts_the_tumble():
    driver = BridgeDriver(MID_GAME, SETTINGS).press_buttons("roll", after_ms=100)
    assert driver.press_buttons("hooray").spoken_texts == [
        "Four! Move 4 spaces. One food tile is stored! Player 3, green, is next."
    ]


def test_tile_in_winter_does_not_ask_for_the_last_leaf_again():
    driver = BridgeDriver(MID_GAME.replace(player=4, fallen=13)).press_buttons("roll")
    assert "Give" not in driver.press_buttons("hooray").spoken_texts[1]


@pytest.mark.parametrize("game", [HamsterClan(leaves=4), HedgehogHaberdash(), PlainGame(1)])
def test_random_presses_never_speak_over_a_tumble_or_without_a_pause(game):
    driver, rng = BridgeDriver(game), random.Random(1)
    silent_since_ms = 0
    for _ in range(150):
        driver.press_buttons(rng.choice(["roll", "roll", "back", "hooray"]), hold_ms=0, after_ms=0)
        for _ in range(rng.choice([2, 7, 30])):
            previous = driver.view["speech"]
            speech = driver.advance_time(50).view["speech"]
            assert driver.view["status"] or not speech
            if speech and speech != previous:
                assert not previous
                assert driver.now_ms - silent_since_ms >= QUIET_MS
            if speech:
                silent_since_ms = driver.now_ms
    assert len(driver.utterances) > 20


@pytest.mark.parametrize("switch", ["sound", "speech"])
def test_switch_silences_speech_and_nothing_is_caught_up(switch):
    driver = BridgeDriver(MID_GAME, SETTINGS).apply_choices((switch, 0))
    driver.bridge.reload_state()
    driver.press_buttons("roll").apply_choices((switch, 1))
    assert not driver.utterances
    assert len(driver.press_buttons("roll").utterances) == 1


def test_loading_setup_and_a_hidden_page_are_silent():
    driver = BridgeDriver(MID_GAME).advance_time(5000).apply_choices(("game", 1), ("players", 3))
    driver.press_buttons("roll", after_ms=0).bridge.flush_pending()
    assert not driver.advance_time(5000).utterances

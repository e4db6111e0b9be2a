"""The status, instructions, hint and speech after undo, restore, set-up and a reload."""

import json
import random
import re

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import WIND
from leaffall.rules.plain_game import PlainGame
from leaffall.settings import Settings
from leaffall_desktop.portable.messages.games import create_messages

from ..support.bridge_driver import BridgeDriver

SETTINGS = '{"hamster_die": [5], "hedgehog_die": ["wind"], "plain_dice": [[5]]}'
MID_GAME = HamsterClan(3, 14, player=1, face=2, fallen=5, stored=1)
LAST_ROLL = HamsterClan(2, 14, player=1, face=2, fallen=13)  # 25 of 26 have been rolled
WINTER = LAST_ROLL.replace(player=2, fallen=14)
RUNNING_GAMES = [MID_GAME, HedgehogHaberdash(3, player=1, face=WIND), PlainGame(3, 1, 5)]


def create_plain_driver(**description):
    settings = json.dumps({"plain_games": [description]})
    return BridgeDriver(PlainGame(), settings)


def roll_die(game, **options):
    return BridgeDriver(game, SETTINGS, **options).press_buttons("roll")


def reload_page(driver):
    driver.bridge.reload_state()
    return driver.update_view()


def get_status_text(driver):
    return " ".join(driver.view["status"])


@pytest.mark.parametrize("game", RUNNING_GAMES[:2])
@pytest.mark.parametrize(
    "action",
    [
        lambda driver: driver.apply_choices(("sound", 0)),
        lambda driver: driver.apply_choices(("speech", 0)),
        lambda driver: driver.apply_choices(("leaf_before_first_turn", 0)),
        lambda driver: driver.press_buttons("hooray").press_buttons("back"),
        lambda driver: driver.press_buttons("hooray", "back", hold_ms=500),
        reload_page,
    ],
    ids=["sound", "speech", "rule", "undone hooray", "aborted chord", "reload"],
)
def test_instructions_stay_while_the_turn_does(game, action):
    driver = roll_die(game)
    expected = driver.view["instructions"]
    assert expected
    assert action(driver).view["instructions"] == expected


def test_clearing_a_record_keeps_the_instructions():
    driver = roll_die(MID_GAME, record=9).apply_choices(("clear_record", 3))
    assert driver.view["instructions"] == [["move-5", "Move 5 spaces."]]


@pytest.mark.parametrize("game", [MID_GAME, LAST_ROLL])
def test_undone_roll_repeats_no_instruction_of_the_turn_before(game):
    driver = roll_die(game).press_buttons("roll").press_buttons("back")
    assert driver.view["instructions"] == []
    assert driver.apply_choices(("sound", 0)).view["instructions"] == []


@pytest.mark.parametrize(("gap_ms", "tile_count"), [(550, 2), (900, 3)])
def test_second_hooray_counts_or_gets_a_reason(gap_ms, tile_count):
    driver = roll_die(MID_GAME).press_buttons("hooray", after_ms=gap_ms).press_buttons("hooray")
    assert f"Food stored: {tile_count} of 9." in driver.view["status"]
    has_reason = driver.view["hint"].startswith("Quick presses count only once.")
    assert has_reason == driver.view["rejected"] == (tile_count == 2)


def test_nothing_to_take_back_is_not_claimed_after_a_step():
    driver = BridgeDriver(MID_GAME, record=9).press_buttons("back")
    assert driver.view["hint"] == "There is nothing to take back."
    assert "take back" not in driver.apply_choices(("clear_record", 3)).view["hint"]


@pytest.mark.parametrize("game", RUNNING_GAMES)
def test_no_roller_is_claimed_after_the_next_player_is_set(game):
    driver = roll_die(game).apply_choices(("next_player", 2))
    for action in [
        lambda: driver,
        lambda: reload_page(driver),
        lambda: driver.press_buttons("hooray").press_buttons("back"),
        lambda: driver.press_buttons("roll").press_buttons("back"),
    ]:
        assert "rolled" not in get_status_text(action())
        assert " goes on." in get_status_text(driver)
        assert driver.view["hint"].startswith("Player 2 rolls next.")
        assert driver.view["instructions"] == []
    assert "Player 2 rolled" in get_status_text(driver.press_buttons("back"))


@pytest.mark.parametrize("game", RUNNING_GAMES)
def test_restore_point_claims_no_roller(game):
    driver = roll_die(game).apply_choices(("next_player", 2)).advance_time(61_000)
    driver.press_buttons("roll").press_buttons("back", "hooray", hold_ms=1100)
    assert driver.view["status"][0] == "Brought back an earlier game."
    assert "rolled" not in get_status_text(driver) + get_status_text(reload_page(driver))
    assert "rolled" not in " ".join(create_messages(game, Settings()).get_status())


@pytest.mark.parametrize("game", [HamsterClan(3), HedgehogHaberdash(3), PlainGame(3)])
def test_named_roller_is_the_player_whose_turn_the_hint_gave(game):
    driver, rng = BridgeDriver(game), random.Random(1)
    rollers, claim_count = [None], 0  # the last roller after each undo step
    for _ in range(120):
        next_player = re.match(r"Player (\d)", driver.view["hint"])[1]
        action = rng.choice(["roll", "roll", "back", "next_player", "reload"])
        if action == "roll" and len(rollers) < 12:
            driver.press_buttons("roll", after_ms=3000)
            rollers.append(next_player)
        elif action == "back" and len(rollers) > 1:
            driver.press_buttons("back", after_ms=400)
            rollers.pop()
        elif action == "next_player" and next_player != str(player := rng.randint(1, 3)):
            driver.apply_choices(("next_player", player))
            rollers.append(rollers[-1])
        elif action == "reload":
            reload_page(driver)
        if claim := re.search(r"Player (\d) rolled", get_status_text(driver)):
            claim_count += 1
            assert claim[1] == rollers[-1]
        if len(rollers) > 11:
            driver, rollers = BridgeDriver(game), [None]
    assert claim_count > 30


@pytest.mark.parametrize("game", [LAST_ROLL, HamsterClan(1, 14, player=1, face=2, fallen=12)])
def test_last_roll_announces_the_last_leaf_and_no_player(game):
    driver = roll_die(game)
    assert driver.spoken_texts[0].endswith("This is the last round! The last leaf is next.")
    driver.press_buttons("roll").press_buttons("back")
    assert driver.spoken_texts[-1] == "Took back the last leaf. The last leaf is next."


@pytest.mark.parametrize("game", RUNNING_GAMES)
@pytest.mark.parametrize("dice", ['"hamster_die": [1]', '"plain_dice": [[1, 2]]'])
@pytest.mark.parametrize("is_undone", [False, True])
def test_changing_the_dice_is_silent(game, dice, is_undone):
    driver = roll_die(game)
    if is_undone:
        driver.press_buttons("back")
    expected = driver.spoken_texts
    driver.bridge.replace_settings(json.dumps(json.loads(SETTINGS) | json.loads(f"{{{dice}}}")))
    driver.update_view().advance_time(3000).apply_choices(("wind_takes_from_ownerless", 1))
    assert driver.spoken_texts == expected


def test_undone_roll_is_not_promised_again_if_the_die_has_lost_its_face():
    driver = roll_die(MID_GAME)
    driver.bridge.replace_settings('{"hamster_die": [1]}')
    assert driver.press_buttons("back").view["status"][0] == "Took back player 2's roll."


@pytest.mark.parametrize(
    ("game", "choice", "expected"),
    [
        (HamsterClan(), ("players", 3), "the change to “Players”"),
        (MID_GAME, ("players", 2), "the change to “Players”"),
        (HamsterClan(), ("leaves", 9), "the change to “Leaves”"),
        (WINTER, ("leaves", 9), "the change to “Leaves”"),
        (MID_GAME, ("leaves_left", 3), "the change to “Leaves left”"),
        (MID_GAME, ("stored", 4), "the change to “Food tiles stored”"),
        (MID_GAME, ("next_player", 1), "the change to “Next player”"),
        (HamsterClan(), ("next_player", 2), "the change to “Who starts”"),
        (WINTER, ("next_player", 2), "the change to “Who starts”"),
        (HedgehogHaberdash(), ("players", 4), "the change to “Players”"),
        (PlainGame(3, 1, 5, extra_turn=1), ("next_player", 2), "the change to “Next player”"),
        (MID_GAME, ("clear_record", 3), "the clearing of a record"),
        (MID_GAME, ("game", 1), "the change to Hedgehog Haberdash"),
        (MID_GAME, ("start", 1), "the new game"),
        (WINTER, ("start", 1), "the new game"),
    ],
)
def test_back_names_the_change_in_setup(game, choice, expected):
    driver = BridgeDriver(game, record=9 if isinstance(game, HamsterClan) else 0)
    reload_page(driver.apply_choices(choice)).press_buttons("back")
    assert re.findall(r"Took back (.*?)\.", get_status_text(driver)) == [expected]
    assert driver.spoken_texts[0].startswith(f"Took back {expected}.")


def test_change_in_setup_ends_the_sentence_about_an_earlier_undo():
    driver = BridgeDriver(MID_GAME, record=9).apply_choices(("stored", 4)).press_buttons("back")
    assert "Took back" not in get_status_text(driver.apply_choices(("clear_record", 3)))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (HedgehogHaberdash(player=1, face=1), "A hedgehog is complete."),
        (MID_GAME.replace(stored=8), "All the food is stored."),
    ],
)
def test_win_has_its_headline_at_once(game, expected):
    driver = BridgeDriver(game).press_buttons("hooray", hold_ms=0, after_ms=0)
    for _ in range(40):
        assert driver.view["status"][0] == expected
        driver.advance_time(100)


@pytest.mark.parametrize("dice", [[[6]], [[6], [6]]])
def test_again_face_gives_the_same_player_the_next_roll(dice):
    driver = create_plain_driver(dice=dice, again=[6]).press_buttons("roll")
    assert driver.view["status"][0].startswith("Player 1 rolled 6")
    assert driver.view["status"][-1] == "Another turn!"
    assert driver.view["hint"] == "Player 1 rolls next."
    assert driver.spoken_texts[0].endswith("! Another turn! Player 1, red, is next.")
    driver.press_buttons("roll").press_buttons("back")
    assert driver.spoken_texts[1] == driver.spoken_texts[0]
    assert driver.spoken_texts[2] == (
        "Took back player 1's roll, which will come again. Player 1, red, is next."
    )
    assert reload_page(driver).view["hint"] == "Player 1 rolls next."
    assert "Another turn!" not in driver.press_buttons("back").view["status"]
    assert driver.view["hint"] == "Player 1 starts. Press Roll to begin."


def test_no_text_gives_an_again_face_away_while_the_die_tumbles():
    view = create_plain_driver(dice=[[6]], again=[6]).press_buttons("roll", after_ms=300).view
    assert (view["status"], view["hint"], view["speech"]) == ([], "", "")


def test_two_dice_give_another_turn_only_if_both_show_the_again_face():
    driver = create_plain_driver(dice=[[6], [2, 6]], again=[6])
    for _ in range(10):
        driver.press_buttons("roll", after_ms=3000)
    outcomes = {(text.split()[1], "Another turn!" in text) for text in driver.spoken_texts}
    assert outcomes == {("Six!", True), ("Two!", False)}


@pytest.mark.parametrize("name", ["{count} {0} {", "<b>Ludo</b> %s"])
def test_name_stays_text(name):
    driver = create_plain_driver(name=name, dice=[[1]])
    assert driver.view["status"] == [f"{name} for 2 players."]
    driver.apply_choices(("game", 0), ("game", 2)).press_buttons("back")
    assert driver.view["status"][0] == f"Took back the change to {name}."


@pytest.mark.parametrize("leaf_count", [1, 3])
def test_countdowns_scene_does_not_give_a_leaf_away_while_the_die_tumbles(leaf_count):
    driver = create_plain_driver(dice=[["leaf"]], leaves=leaf_count)
    assert not {"fallen-1", "winter"} & set(
        driver.press_buttons("roll", after_ms=300).view["parts"]
    )
    assert "fallen-1" in driver.advance_time(6000).view["parts"]

"""The dialog's Game and Restore panels, and storage that is late or failing, without a browser."""

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.saving.envelope import encode_save

from ..support.app_driver import create_state
from ..support.bridge_driver import START_TIME_MS, BridgeDriver

HAMSTERS, HEDGEHOGS = "Hamster Clan", "Hedgehog Haberdash"
MID_GAME = HamsterClan(player=2, face=3, fallen=4)
OTHER_SAVE = encode_save(create_state(HamsterClan(player=1, face=6, fallen=9))).hex()
MINUTE_MS = 60_000


def list_rows(driver):
    return driver.apply_choices().list_options("restore")


def get_chosen_label(driver, name):
    return next(option["label"] for option in driver.list_options(name) if option["chosen"])


def list_notes(driver):
    return [group["note"] for group in driver.apply_choices().list_groups() if group.get("note")]


def roll_die(driver, count, after_ms=7000):
    for _ in range(count):
        driver.press_buttons("roll", after_ms=after_ms)
    return driver


@pytest.mark.parametrize("reopens_dialog", [False, True])
def test_chosen_players_stay_after_a_look_at_a_running_game(reopens_dialog):
    driver = BridgeDriver(MID_GAME).apply_choices().tap_options("game", HEDGEHOGS)
    driver.tap_options("players", "3").tap_options("game", HAMSTERS)
    if reopens_dialog:
        driver.apply_choices()
    assert get_chosen_label(driver.tap_options("game", HEDGEHOGS), "players") == "3"


def test_unstarted_game_keeps_its_player_after_a_look_at_a_game_for_two():
    driver = BridgeDriver(HamsterClan(1)).apply_choices().tap_options("game", HEDGEHOGS, HAMSTERS)
    assert get_chosen_label(driver, "players") == "1"


def test_game_that_was_only_looked_at_takes_the_number_that_is_playing():
    driver = BridgeDriver(HamsterClan()).apply_choices().tap_options("game", HEDGEHOGS, HAMSTERS)
    driver.tap_options("players", "4").tap_options("game", HEDGEHOGS)
    assert get_chosen_label(driver, "players") == "4"


def test_fields_in_winter_are_announced_as_those_of_the_next_game():
    driver = BridgeDriver(HamsterClan(player=2, face=3, fallen=13))
    assert list_notes(driver) == []
    assert "starts the next game" in list_notes(roll_die(driver, 1))[0]
    assert list_notes(driver.tap_options("leaves", "9")) == []


def test_row_restores_only_the_game_that_it_shows():
    driver = roll_die(BridgeDriver(HedgehogHaberdash()), 3).apply_choices(("game", 0))
    hamster_row = list_rows(roll_die(driver, 3))[0]
    row = [row for row in list_rows(driver) if row["label"] == HEDGEHOGS][1]
    assert list_rows(driver.apply_choices(("restore", row["value"])))[0]["text"] == row["text"]
    assert list_rows(driver.apply_choices(("game", 0)))[0]["text"] == hamster_row["text"]


def test_each_row_restores_the_game_that_it_describes():
    driver = roll_die(BridgeDriver(MID_GAME), 4)
    rows = list_rows(driver)
    assert len(rows) == 5
    for row in reversed(rows):
        driver.bridge.apply_setup_choice("restore", row["value"])
        view = driver.update_view().view
        assert view["status"][-1] in row["text"]
        assert view["hint"].splitlines()[0] in row["text"]  # who is next


@pytest.mark.parametrize("closes_page", [False, True])
def test_rows_are_newest_first_and_the_break_has_the_time_of_the_last_roll(closes_page):
    driver = roll_die(BridgeDriver(MID_GAME).advance_time(5000), 2)
    last_roll_ms = START_TIME_MS + driver.now_ms
    family_row = list_rows(roll_die(driver, 1))[0]
    if closes_page:
        driver.now_ms += 46 * MINUTE_MS
        driver.bridge.reload_state()
    else:
        driver.advance_time(46 * MINUTE_MS).press_buttons("roll")  # which only wakes it
    rows = list_rows(roll_die(driver, 3))
    times = [row["timeMs"] for row in rows]
    assert times == sorted(set(times), reverse=True)
    marked_rows = [(row["text"], row["timeMs"]) for row in rows if row["badge"]]
    assert marked_rows == [(family_row["text"], last_roll_ms)]


def test_point_that_the_restore_gesture_overwrites_for_a_moment_keeps_its_time():
    driver = roll_die(BridgeDriver(MID_GAME), 8)
    expected = [row["timeMs"] for row in list_rows(driver)][2:]
    driver.advance_time(7000).press_buttons("back", "hooray", hold_ms=1100)
    assert [row["timeMs"] for row in list_rows(driver)][1:] == expected


def test_rows_of_dice_that_have_changed_are_not_offered():
    driver = roll_die(BridgeDriver(PlainGame(), '{"plain_dice": [[1, 2]]}'), 4)
    assert len(list_rows(driver)) > 2
    rows = list_rows(driver.set_house_rules(plain_games=[{"dice": [[1, 2, 3]]}]))
    assert [row["icons"] for row in rows] == [["pips-0"]]


def test_diverged_save_becomes_a_row_with_its_own_time():
    driver = BridgeDriver(MID_GAME)
    driver.files["diverged/a-1"], driver.file_times["diverged/a-1"] = OTHER_SAVE, 1234
    driver.bridge.reload_state()
    assert driver.files["diverged/a-1"] is None
    row = list_rows(BridgeDriver(MID_GAME, files=driver.files))[1]
    assert (row["icons"], list_rows(driver)[1]["timeMs"]) == (["tree-5", "pips-6"], 1234)


def test_diverged_save_that_cannot_be_decoded_is_kept():
    driver = BridgeDriver(MID_GAME, files={"diverged/a-1": "00"})
    assert driver.files["diverged/a-1"] == "00"


@pytest.mark.parametrize("cause", ["late", "diverged", "another tab"])
def test_replaced_game_is_announced_and_kept_unless_another_tab_has_continued_it(cause):
    driver = BridgeDriver(MID_GAME, files={"diverged/damaged": "00"})
    if cause == "diverged":
        driver.files["diverged/a-1"] = driver.files["game"]
    driver.storage_status = "unread" if cause == "late" else "ok"
    driver.files["game"] = OTHER_SAVE
    driver.bridge.reload_state()
    driver.storage_status = "ok"
    is_announced = "Restore" in driver.update_view().view["warning"]
    is_kept = ["tree-10", "pips-3"] in [row["icons"] for row in list_rows(driver)]
    assert is_announced == is_kept == (cause != "another tab")
    assert driver.press_buttons("roll").view["warning"] == ""


def test_warning_about_saving_is_in_the_view_that_writes_too():
    driver = BridgeDriver(MID_GAME)
    driver.storage_status, save = "failing", driver.files["game"]
    driver.bridge.set_contact(0, True)
    assert "not being saved" in driver.update_view().view["warning"]
    assert driver.files["game"] != save


@pytest.mark.parametrize(("status", "is_waiting"), [("unread", True), ("failing", False)])
def test_dice_wait_only_for_storage_that_has_not_answered(status, is_waiting):
    driver = BridgeDriver(MID_GAME)
    driver.storage_status = status
    assert any("still loading" in note for note in list_notes(driver)) == is_waiting
    assert bool(driver.list_options("dice_edit")) != is_waiting

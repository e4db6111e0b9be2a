"""The dialog's lock, its dice editor, and the family's own games."""

import json

import pytest
from playwright.sync_api import expect

from leaffall.rules.plain_game import PlainGame
from leaffall.settings.validator import parse_settings

from ..support.browser import PHONE_OPTIONS, SMALL_PHONE_OPTIONS
from .page_driver import build_game_script

MARKUP_NAME = "<b>Ü</b> {0} 🎲 &lt;"


@pytest.fixture
def tab(open_tab):
    return open_tab(**PHONE_OPTIONS).wait_until_ready()


def save_game(tab, name):
    tab.page.get_by_role("textbox", name="Name").fill(name)
    tab.get_button("Save").tap()
    tab.close_dialog()


def set_faces(tab, die_label, face):
    tab.page.get_by_role("group", name=die_label).first.get_by_role("button").first.tap()
    for _ in range(6):
        tab.get_option("dice_set_face", face).tap()


def test_locked_control_or_wrong_number_points_to_the_lock(tab):
    lock_input = tab.open_panel("dice").page.locator("#lock input")
    lock_input.evaluate("input => { window.count = 0; input.oninvalid = () => count++ }")
    tab.get_option("dice_edit", "Hamster Clan").tap(force=True)
    expect(lock_input).to_be_focused()
    assert "beside the lock" in lock_input.evaluate("input => input.validationMessage")
    lock_input.press_sequentially("58")
    assert tab.page.evaluate("count") == 1
    lock_input.press_sequentially("4")
    assert (tab.page.evaluate("count"), tab.get_button("Save").count()) == (2, 0)


def test_saved_dice_reach_other_tabs_and_the_download(open_tab, host, build_release):
    host.publish(build_release('{"hamster_die": [5], "brightness": 30}'))
    tab, other_tab = open_tab(**PHONE_OPTIONS).wait_until_ready(), open_tab().wait_until_ready()
    tab.edit_dice("Hamster Clan").get_option("dice_set_face", "Six!").tap()
    expect(tab.get_button("Done")).to_be_hidden()
    tab.get_button("Save").tap()
    tab.get_switch("A leaf falls").tap()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Download settings.json").tap()
    assert download.value.suggested_filename == "settings.json"
    data = download.value.path().read_bytes()
    assert parse_settings(data).hamster_die == (6,)
    assert "brightness" not in json.loads(data)
    expect(other_tab.open_panel("dice").get_switch("A leaf falls")).not_to_be_checked()
    other_tab.close_dialog()
    assert other_tab.roll_die(1).status_text == "Player 1 rolled 6. The tree has 14 leaves."
    assert tab.reload().roll_die(1).status_text.startswith("Player 2 rolled 6.")


def test_draft_outlasts_closing_the_dialog_and_is_locked_again(tab):
    tab.edit_dice("Two dice", "dice_add").page.get_by_role("textbox", name="Name").fill("Mine")
    tab.page.keyboard.press("Escape")
    expect(tab.open_panel("dice").get_button("Save")).to_be_disabled()
    tab.unlock_panel("dice").get_button("Save").tap()
    expect(tab.status).to_have_text("Mine for 2 players.")


@pytest.mark.parametrize("button", ["Delete this game", "Reset dice and rules"])
def test_deleting_or_resetting_asks_first(tab, button):
    save_game(tab.edit_dice("1 to 3", "dice_add"), "Mine")
    tab.edit_dice("Mine") if "Delete" in button else tab.unlock_panel("dice")
    tab.page.once("dialog", lambda dialog: dialog.dismiss())
    tab.get_button(button).tap()
    assert tab.status_text == "Mine for 2 players."
    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.get_button(button).tap()
    expect(tab.page.locator("[name=dice_edit]")).to_have_count(3)
    assert tab.status_text.startswith("Hamster Clan")


def test_three_boxes_are_played_in_turn_across_a_reload(tab):
    set_faces(tab.edit_dice("Plain die"), "Faces", "Six!")
    tab.get_option("dice_again", "Six!").tap()
    save_game(tab, "Ludo")
    tab.choose_option("game", "Ludo")
    tab.choose_option("players", 4)
    assert tab.roll_die(2).status_text == "Player 1 rolled 6. Another turn!"
    set_faces(tab.edit_dice("Five leaves", "dice_add"), "Faces", "a leaf!")
    save_game(tab, MARKUP_NAME)
    assert tab.status_text.startswith(f"{MARKUP_NAME} for 4 players.")
    assert tab.roll_die(2).status_text == "Player 2 rolled a leaf. The tree has 3 leaves."
    set_faces(tab.edit_dice("Two colour dice", "dice_add"), "First die", "green!")
    set_faces(tab, "Second die", "orange!")
    save_game(tab, "Snails")
    tab.choose_option("players", 3)
    assert tab.roll_die(3).reload().status_text == "Player 3 rolled green and orange."
    for name, expected in [
        ("Ludo", "Player 1 rolled 6. Another turn!"),
        (MARKUP_NAME, "Player 3 rolled a leaf. The tree has 2 leaves."),
        ("Snails", "Player 1 rolled green and orange."),
    ]:
        tab.choose_option("game", name)
        assert tab.roll_die(1).status_text == expected


@pytest.mark.parametrize("dice", [[["green"]], [["green"], ["orange"]]], ids=["one", "two"])
def test_face_is_larger_than_roll_where_there_is_no_tree(open_tab, host, dice):
    host.publish({"settings.json": json.dumps({"plain_dice": dice}).encode()})
    tab = open_tab(build_game_script(PlainGame()), **SMALL_PHONE_OPTIONS).wait_until_ready()
    parts = ["face-green", "second-orange"][: len(dice)]
    tab.roll_die(1)
    for width, height in [(320, 454), (390, 664), (667, 320), (768, 1024)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        right = 0
        for part in parts:
            box = tab.page.locator(f"[data-part={part}] > g").bounding_box()
            assert box["width"] > tab.get_button("Roll").bounding_box()["width"]
            assert right < box["x"] < width - box["width"]
            right = box["x"] + box["width"]

"""The family's dice, as the page's dialog changes, stores and exports them."""

import json

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.settings.keys import HOUSE_RULE_KEYS
from leaffall_desktop.portable.stored_settings import STORAGE_NAME

from ..support.bridge_driver import BridgeDriver

SITE_SETTINGS = '{"build": "pixels", "pins": {"strip": 2}, "hamster_die": [1, 6]}'


def list_face_icons(driver, game_index=0):
    return driver.apply_choices().list_options("dice_edit")[game_index]["icons"]


def set_first_face(driver, face, game="Hamster Clan"):
    driver.apply_choices().tap_options("dice_edit", game).tap_options("dice_set_face", face)
    return driver.tap_options("dice_finish", "Save").advance_time(2000)


def test_board_game_goes_on_with_its_edited_die():
    driver = BridgeDriver(HedgehogHaberdash(player=1, face=1), '{"hedgehog_die": ["one"]}')
    driver.apply_choices().tap_options("dice_edit", "Hedgehog Haberdash")
    palette = driver.list_options("dice_set_face")
    assert [face["icons"] for face in palette] == [["one-leaf"], ["two-leaves"], ["wind"]]
    driver.tap_options("dice_set_face", palette[2]["title"]).tap_options("dice_finish", "Save")
    assert driver.press_buttons("roll").view["status"] == ["Player 2 rolled the wind."]


def test_first_leaf_reading_applies_to_the_next_roll():
    driver = BridgeDriver(HamsterClan()).apply_choices(("leaf_before_first_turn", 0))
    view = driver.press_buttons("roll").view
    assert "The tree has 14 leaves." in view["status"]
    assert [icon[:4] for icon, _ in view["instructions"]] == ["move"]


def test_wind_reading_changes_the_instruction():
    driver = BridgeDriver(HedgehogHaberdash(player=1, face=3))
    driver.apply_choices(("wind_takes_from_ownerless", 1))
    assert driver.view["instructions"][0][1] == "Take a leaf from any other hedgehog."


def test_site_supplies_the_defaults_and_reset_returns_to_them():
    driver = set_first_face(BridgeDriver(HamsterClan(), SITE_SETTINGS), "Two!")
    assert list_face_icons(driver) == ["pips-2", "pips-6"]
    assert list_face_icons(driver.apply_choices(("dice_reset", 1))) == ["pips-1", "pips-6"]


def test_changed_die_persists_and_an_unchanged_one_follows_the_site():
    files = set_first_face(BridgeDriver(HamsterClan(), SITE_SETTINGS), "Two!").files
    driver = BridgeDriver(HamsterClan(), '{"hamster_die": [3], "hedgehog_die": ["wind"]}', files)
    assert (list_face_icons(driver), list_face_icons(driver, 1)) == (["pips-2", "pips-6"], ["wind"])


def test_exported_file_has_every_house_rule_and_no_key_of_the_board():
    driver = set_first_face(BridgeDriver(HamsterClan(), SITE_SETTINGS), "Two!")
    document = json.loads(driver.options["settingsFile"])
    assert (list(document), document["hamster_die"]) == (HOUSE_RULE_KEYS, [2, 6])


@pytest.mark.parametrize("data", [b"", b"\xff", b"7", b'{"hamster_die": [7]}', b'{"future": 1}'])
def test_invalid_stored_settings_warn_and_are_kept_until_a_change(data):
    driver = BridgeDriver(HamsterClan(), SITE_SETTINGS, {STORAGE_NAME: data.hex()})
    assert "Your dice could not be read" in driver.press_buttons("roll").view["warning"]
    assert list_face_icons(driver) == ["pips-1", "pips-6"]
    assert driver.files[STORAGE_NAME] == data.hex()
    assert set_first_face(driver, "Two!").view["warning"] == ""

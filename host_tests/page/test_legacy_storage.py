"""Games that releases 1.0 to 4.0 stored."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.saving.envelope import encode_save

from ..support.app_driver import create_state
from .conftest import SUB_PATH
from .page_driver import FAIL_READS, FORMAT_1_SAVE, NOT_SAVED_WARNING, build_local_storage_script

# Release 3.0 wrote this in both replicas: three players, four rolls, a tile, and changed settings.
RELEASE_3_ENTRIES = json.loads(
    (Path(__file__).parents[1] / "fixtures/release-3-page.json").read_text()
)
RELEASE_3_KEY = f"leaffall /{SUB_PATH}"
PUT_RECORD = """async ([key, record]) => {
    const upgrade = database => database.createObjectStore('shelf');
    const database = await idb.openDB('leaffall', 1, { upgrade });
    await database.put('shelf', record, key);
}"""


def store_as_release_1(page, save):
    page.evaluate(build_local_storage_script(save.hex()))


def store_as_release_2(page, save):
    page.evaluate(PUT_RECORD, ["files", {"files": {"game": save.hex()}, "tab": 0.5, "stamp": 0.25}])


def store_as_release_3(page, save):
    entry = {"text": save.hex(), "created": 1_700_000_000_000, "modified": 1_700_000_000_000}
    page.evaluate(PUT_RECORD, [RELEASE_3_KEY, {"game": entry}])


def store_release_3_replica(page, entries):
    page.evaluate("([key, text]) => localStorage[key] = text", [RELEASE_3_KEY, json.dumps(entries)])


def build_save(player_count):
    return encode_save(create_state(HamsterClan(players=player_count)))


@pytest.mark.parametrize("store_save", [store_as_release_1, store_as_release_2, store_as_release_3])
def test_earlier_release_is_copied_once(open_tab, blank_page, store_save):
    store_save(blank_page, build_save(3))
    tab = open_tab().wait_until_ready()
    assert "for 3 players" in tab.status_text
    store_save(blank_page, build_save(4))
    assert "for 3 players" in tab.reload().status_text


@pytest.mark.parametrize("replica", ["IndexedDB", "localStorage"])
def test_release_3_game_dice_language_and_speech_open_whole(open_tab, blank_page, replica):
    store_as_release_2(blank_page, build_save(4))
    if replica == "IndexedDB":
        blank_page.evaluate(PUT_RECORD, [RELEASE_3_KEY, RELEASE_3_ENTRIES])
    else:
        store_release_3_replica(blank_page, RELEASE_3_ENTRIES)
    tab = open_tab().wait_until_ready()
    expect(tab.status).to_contain_text(re.compile("Speler 1 gooide 3.* 12 .* 1 van 9"))
    expect(tab.open_panel("restore").page.locator("#points button")).to_have_count(6)
    faces = tab.open_panel("dice").page.locator("[name=dice_edit] use")
    expect(faces.first).to_have_attribute("href", "#icon-pips-2")
    expect(tab.page.locator("[name=wind_takes_from_ownerless]")).to_be_checked()
    expect(tab.page.locator("[name=speech]")).not_to_be_checked()
    tab.close_dialog()
    for _ in range(5):
        tab.press_button("Back", after_ms=330)
    assert tab.saved_state.game == HamsterClan(players=3)


def test_release_3_replica_with_the_later_write_has_priority(open_tab, blank_page):
    newer = RELEASE_3_ENTRIES["game"]
    older = newer | {"text": build_save(4).hex(), "modified": newer["modified"] - 1}
    blank_page.evaluate(PUT_RECORD, [RELEASE_3_KEY, {"game": newer}])
    store_release_3_replica(blank_page, {"game": older})
    assert "Player 1 rolled 3" in open_tab().wait_until_ready().status_text


def test_release_1_save_has_priority_over_its_copy_by_release_2(open_tab, blank_page):
    store_as_release_2(blank_page, FORMAT_1_SAVE)
    store_as_release_1(blank_page, build_save(3))
    assert "Hamster Clan for 3 players" in open_tab().wait_until_ready().status_text


def test_release_2_save_has_priority_even_if_it_is_read_late(open_tab, blank_page):
    store_as_release_1(blank_page, FORMAT_1_SAVE)
    store_as_release_2(blank_page, build_save(4))
    tab = open_tab(FAIL_READS).wait_until_ready().roll_die(1)
    expect(tab.alert).to_contain_text(NOT_SAVED_WARNING)
    tab.page.evaluate("() => { IDBObjectStore.prototype.get = get }")
    tab.set_hidden(False)
    expect(tab.status).to_contain_text("Hamster Clan for 4 players")


def test_two_sites_continue_the_shared_game_separately(open_tab, blank_page, host, release_files):
    host.publish(release_files, "cousins/")
    store_as_release_2(blank_page, build_save(4))
    first = open_tab().wait_until_ready().roll_die(3)
    second = open_tab(path="cousins/").wait_until_ready()
    assert "for 4 players" in second.status_text
    assert "Player 1 rolled" in second.roll_die(1).reload().status_text
    assert "Player 3 rolled" in first.reload().status_text


def test_release_4_plain_die_opens_with_its_countdown_and_points(open_tab, blank_page):
    entries = json.loads((Path(__file__).parents[1] / "fixtures/release-4-page.json").read_text())
    blank_page.evaluate(PUT_RECORD, [f"leaffall files /{SUB_PATH}", entries])
    tab = open_tab().wait_until_ready()
    assert tab.status_text == "Player 1 rolled a leaf. The tree has 7 leaves."
    expect(tab.open_panel("restore").restore_rows).to_contain_text(["2 days ago"] * 7)
    expect(tab.edit_dice("Plain die").get_option("dice_leaves", 8)).to_have_attribute(
        "aria-pressed", "true"
    )

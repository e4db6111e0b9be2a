"""The scene, the layout of the messages, and accessibility."""

from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.ui.panel import TREE

from ..support.browser import PHONE_OPTIONS
from .page_driver import FAIL_WRITES, build_game_script

AXE_PATH = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RUN_AXE = "axe.run().then(result => result.violations)"
LONGEST_STATUS_GAME = HamsterClan(players=4, player=1, face=6, fallen=13, stored=11)
VIEWPORT_SIZES = [
    (320, 454), (360, 560), (375, 553), (390, 664), (412, 780), (667, 320), (844, 340),
    (768, 950), (1024, 700), (1280, 720), (1920, 970),
]  # fmt: skip
GET_OVERFLOW = """({scrollWidth, scrollHeight}) =>
    [scrollWidth - innerWidth, scrollHeight - innerHeight]"""
GET_MIN_FONT_SIZE = """elements =>
    Math.min(...elements.map(element => parseFloat(getComputedStyle(element).fontSize)))"""


def get_part_suffixes(tab, prefix):
    """Return the names of the visible parts that start with `prefix`, without the prefix."""
    return {part.removeprefix(prefix) for part in tab.visible_parts if part.startswith(prefix)}


@pytest.mark.parametrize(
    ("face", "icon"), [(0, "blank"), (1, "one-leaf"), (2, "two-leaves"), (3, "wind")]
)
def test_hedgehog_die_shows_the_icon_for_its_face(open_tab, face, icon):
    tab = open_tab(
        build_game_script(HedgehogHaberdash(player=min(face, 1), face=face))
    ).wait_until_ready()
    assert get_part_suffixes(tab, "face-") == {icon}
    assert ("windy" in tab.visible_parts) == (icon == "wind")
    assert not get_part_suffixes(tab, "storeroom-")


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_stored_tiles_align_with_storeroom_slots(open_tab, players):
    game = HamsterClan(players=players, player=1, face=2, fallen=6, stored=1)
    tab = open_tab(build_game_script(game), reduced_motion="reduce").wait_until_ready()
    tab.press_button("Hooray")
    assert get_part_suffixes(tab, "food-") == {"1", "2"}
    slots = tab.page.locator("[data-part^=storeroom].visible circle")
    expect(slots).to_have_count(3 * players)
    slot = slots.nth(1).bounding_box()
    food = tab.page.locator("[data-part=food-2] .food > g > circle").bounding_box()
    assert food["x"] + food["width"] / 2 == pytest.approx(slot["x"] + slot["width"] / 2, abs=1)


def test_next_player_and_ready_style_appear_only_after_lockout(open_tab):
    tab = open_tab(build_game_script(HamsterClan(players=3))).wait_until_ready()
    assert (get_part_suffixes(tab, "player-"), get_part_suffixes(tab, "next-")) == (
        {"1", "2", "3"},
        {"1"},
    )
    tab.press_button("Roll", after_ms=1600)
    expect(tab.get_button("Roll")).to_have_css("box-shadow", "none")
    assert not get_part_suffixes(tab, "next-")
    tab.advance_clock(1000)
    expect(tab.get_button("Roll")).not_to_have_css("box-shadow", "none")
    assert get_part_suffixes(tab, "next-") == {"2"}
    assert "Player 2 rolled" in tab.roll_die(1).status_text


def test_fallen_leaves_accumulate_and_winter_clears_the_tree(open_tab):
    tab = (
        open_tab(build_game_script(HamsterClan(players=1, leaves=3))).wait_until_ready().roll_die(2)
    )
    assert (get_part_suffixes(tab, "fallen-"), "winter" in tab.visible_parts) == ({"1", "2"}, False)
    tab.press_button("Roll", after_ms=6000)
    assert {"winter", "face-snowflake", "fallen-3"} <= tab.visible_parts
    assert not tab.led_mask & TREE
    tab.press_button("Back")
    assert not {"winter", "fallen-3"} & tab.visible_parts


def test_roll_shows_each_instruction_with_its_picture(open_tab):
    tab = open_tab().wait_until_ready().roll_die(1)
    expect(tab.instructions).to_contain_text(["Give the hedgehog a leaf.", "Move"])
    pictures = tab.instructions.locator("use")
    expect(pictures.last).to_have_attribute("href", f"#icon-move-{tab.saved_state.game.face}")
    assert all(picture.bounding_box()["height"] > 20 for picture in pictures.all())


def test_plain_die_has_a_large_die_and_no_tree(open_tab):
    tab = open_tab(build_game_script(PlainGame(3)), **PHONE_OPTIONS).wait_until_ready()
    assert tab.visible_parts == {"meadow", "player-1", "player-2", "player-3", "next-1"}
    expect(tab.page.locator("#leaves")).to_be_hidden()
    assert tab.page.locator("#die").bounding_box()["width"] > 130
    tab.page.locator("#die").tap()
    tab.skip_time(3000)
    assert "Player 1 rolled" in tab.status_text


def test_win_shows_the_victory_parts(open_tab):
    tab = open_tab(build_game_script(LONGEST_STATUS_GAME)).wait_until_ready()
    tab.press_button("Hooray")
    assert {"won", "face-star", "food-12"} <= tab.visible_parts


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_fallen_leaf_is_animated_unless_motion_is_reduced(open_tab, motion, animated):
    tab = open_tab(reduced_motion=motion).wait_until_ready().roll_die(1)
    leaf = tab.page.locator("[data-part=fallen-1] .fallen")
    expect(leaf).to_have_css("animation-name", "drift" if animated else "none")


def test_status_sentences_have_separate_boxes(open_tab):
    game = HamsterClan(player=1, face=4, fallen=1, stored=1)
    tab = open_tab(build_game_script(game), **PHONE_OPTIONS).wait_until_ready()
    sentences = tab.status.locator("span")
    expected = ["Player 1 rolled 4.", "The tree has 13 leaves.", "Food stored: 1 of 6."]
    expect(sentences).to_have_text(expected)
    for a, b in combinations([sentence.bounding_box() for sentence in sentences.all()], 2):
        assert b["y"] >= a["y"] + a["height"] or b["x"] > a["x"] + a["width"] + 4


def test_longest_messages_fit_every_viewport_at_minimum_sizes(open_tab):
    tab = (
        open_tab(FAIL_WRITES + build_game_script(LONGEST_STATUS_GAME))
        .wait_until_ready()
        .roll_die(1)
    )
    tab.press_button("Back", after_ms=0)
    tab.advance_clock(1000)
    expect(tab.alert).to_be_visible()
    for width, height in VIEWPORT_SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.locator("html").evaluate(GET_OVERFLOW) == [0, 0], (width, height)
        text_elements = tab.page.locator("#buttons button, #messages :is(p, span), #warning")
        assert text_elements.evaluate_all(GET_MIN_FONT_SIZE) >= 13
        for button in tab.page.get_by_role("button").all():
            expect(button).to_be_in_viewport(ratio=0.99)
            assert button.bounding_box()["height"] >= 44


@pytest.mark.parametrize("options", [{}, PHONE_OPTIONS], ids=["desktop", "phone"])
def test_axe_reports_no_violations(open_tab, options):
    tab = open_tab(build_game_script(LONGEST_STATUS_GAME, record=9), **options).wait_until_ready()
    tab.page.clock.resume()
    tab.page.evaluate(AXE_PATH.read_text())
    assert tab.page.evaluate(RUN_AXE) == []
    for panel in ("game", "restore", "dice", "language"):
        assert tab.open_panel(panel).page.evaluate(RUN_AXE) == []
    assert tab.edit_dice("Plain die").page.evaluate(RUN_AXE) == []
    tab.page.keyboard.press("Escape")
    tab.get_button("How to play").click()
    assert tab.page.evaluate(RUN_AXE) == []


def test_cards_of_a_choice_look_different_from_those_that_both_apply(open_tab):
    get_style = "card => ['', '::before'].map(name => getComputedStyle(card, name).background)"
    tab = open_tab(build_game_script(HedgehogHaberdash(player=1, face=3))).wait_until_ready()
    choice_style = tab.instructions.nth(1).evaluate(get_style)
    tab.choose_option("game", "Hamster Clan")
    both_style = tab.roll_die(1).instructions.nth(1).evaluate(get_style)
    assert all(a != b for a, b in zip(choice_style, both_style, strict=True))

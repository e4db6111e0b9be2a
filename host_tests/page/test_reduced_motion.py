"""`prefers-reduced-motion`: the scene shows results, and no animation."""

from itertools import groupby

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.ui.panel import DIE, PIP_MASKS, TREE

from .page_driver import GET_LIT_LED_BITS, GET_VISIBLE_PARTS, build_game_script

# Appends (LED mask, visible parts) to `scenes` at each change of the scene.
RECORD_SCENES = f"""() => {{
    const recordScene = () => scenes.push([
        [...new Set({GET_LIT_LED_BITS})].reduce((mask, bit) => mask | 1 << bit, 0),
        {GET_VISIBLE_PARTS},
    ]);
    window.scenes = [];
    recordScene();
    new MutationObserver(recordScene)
        .observe(document.querySelector('#scene'), {{subtree: true, attributes: true}});
}}"""
SETTINGS = '{"hamster_die": [5], "hedgehog_die": ["%s"], "plain_dice": [["red"], ["blue"]]}'


@pytest.fixture
def open_game(open_tab, host, build_release):
    def open_game(game, hedgehog_face="two", motion="reduce"):
        host.publish(build_release(SETTINGS % hedgehog_face))
        tab = open_tab(build_game_script(game), reduced_motion=motion).wait_until_ready()
        tab.roll_die(1).page.evaluate(RECORD_SCENES)
        return tab

    return open_game


def pop_scenes(tab):
    return tab.page.evaluate("scenes.splice(0)")


def list_dice(scenes):
    """Return the successive different states of the dice, each as (pips, face parts)."""
    dice = [
        (mask & DIE, [part for part in parts if part.startswith(("face-", "second-blue"))])
        for mask, parts in scenes
    ]
    return [state for state, _ in groupby(dice)]


@pytest.mark.parametrize(
    ("game", "hedgehog_face", "expected_parts"),
    [
        (HamsterClan(), "one", []),
        (HedgehogHaberdash(), "two", ["face-two-leaves"]),
        (HedgehogHaberdash(), "wind", ["face-wind"]),
        (PlainGame(), "one", ["face-red", "second-blue"]),
    ],
)
def test_repeated_face_shows_after_a_blank_die_then_nothing_moves(
    open_game, game, hedgehog_face, expected_parts
):
    tab = open_game(game, hedgehog_face)
    tab.press_button("Roll", after_ms=0)
    tab.advance_clock(3000)
    scenes = pop_scenes(tab)
    face, *later_states = list_dice(scenes)
    assert face[1] == expected_parts
    assert later_states == [(0, []), face]
    if hedgehog_face == "wind":
        assert not any(mask & TREE for mask, _ in scenes)

    tab.advance_clock(10_000)
    assert pop_scenes(tab) == []
    assert tab.page.evaluate("document.getAnimations().length") == 0

    tab.press_button("Back", hold_ms=300, after_ms=0)
    tab.advance_clock(3000)
    assert list_dice(pop_scenes(tab)) == [face]


def test_die_tumbles_and_next_player_blinks_until_the_preference_is_set(open_game):
    tab = open_game(HamsterClan(), motion="no-preference")
    tab.press_button("Roll", after_ms=0)
    tab.advance_clock(3000)
    assert len(list_dice(pop_scenes(tab))) > 6
    tab.advance_clock(6000)
    assert pop_scenes(tab)

    tab.page.emulate_media(reduced_motion="reduce")
    tab.advance_clock(3000)
    pop_scenes(tab)
    tab.advance_clock(6000)
    assert (pop_scenes(tab), tab.led_mask & DIE) == ([], PIP_MASKS[5])


def test_win_is_still_and_standby_is_dark(open_game):
    tab = open_game(HedgehogHaberdash())
    tab.press_button("Hooray", after_ms=100)
    assert "won" in tab.visible_parts
    assert tab.status_text.startswith("A hedgehog is complete.")
    tab.advance_clock(15_000)
    assert len({mask for mask, _ in pop_scenes(tab)}) <= 2  # the face, and the win
    assert "won" in tab.visible_parts
    tab.skip_time(10 * 60_000)
    assert tab.led_mask == 0

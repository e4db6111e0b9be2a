import re

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from leaffall.rules.plain_game import PlainGame
from leaffall.ui.pending_setup import SOUND, PendingSetup
from leaffall_desktop.portable import messages

from ..support.app_driver import AppDriver


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (HamsterClan(1), "Hamster Clan for 1 player. The tree has 14 leaves."),
        (HamsterClan(2, 14, 1, 4, 1, 1), "Player 1 rolled 4. The tree has 13 leaves. Food stored"),
        (HamsterClan(2, 14, 2, 4, 14, 5), "The last leaf has fallen. Winter is here."),
        (HedgehogHaberdash(3, 2, WIND), "Player 2 rolled the wind."),
    ],
)
def test_status_describes_the_game_without_adjacent_numbers(game, expected):
    assert AppDriver(game).status_text.startswith(expected)
    assert not re.search(r"\d\W+\d", AppDriver(game).status_text)


def test_status_warns_only_in_the_last_round():
    driver = AppDriver(HamsterClan(leaves=3))
    warned = ["last round" in driver.press_and_settle("roll").status_text for _ in range(5)]
    assert warned == [False, False, True, True, False]


def test_status_is_empty_during_the_roll_animation():
    assert AppDriver().run_lines("press roll", "wait 500ms").status_text == ""


def list_instruction_icons(driver):
    return [icon for icon, _ in messages.list_instructions(driver.app)]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (HamsterClan(), []),
        (HamsterClan(2, 14, 1, 4, 1), ["give-leaf", "move-4"]),
        (HamsterClan(2, 14, 2, 1, 1), ["move-1"]),
        (HamsterClan(2, 14, 2, 4, 14), ["give-leaf"]),
        (HamsterClan(2, 14, 1, 4, 9, 6), []),
        (HedgehogHaberdash(2, 1, ONE_LEAF), ["draw-1"]),
        (HedgehogHaberdash(2, 1, TWO_LEAVES), ["draw-2"]),
        (HedgehogHaberdash(2, 1, WIND), ["take-leaf", "draw-1"]),
        (HedgehogHaberdash(2, 1, WIND, 1), []),
    ],
)
def test_instructions_follow_the_face(game, expected):
    assert list_instruction_icons(AppDriver(game)) == expected


def test_instructions_are_empty_during_the_roll_animation_and_after_undo():
    driver = AppDriver().press_and_settle("roll")
    assert list_instruction_icons(driver.run_lines("press roll", "wait 500ms")) == []
    assert list_instruction_icons(driver.run_lines("wait 2s"))
    assert list_instruction_icons(driver.press_and_settle("back")) == []
    pending = PendingSetup(driver.state)
    pending.set_value(SOUND, 0)
    driver.app.apply_setup(pending)
    assert list_instruction_icons(driver) == []


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (HamsterClan(), "more tiles than there have been rolls"),
        (HamsterClan(2, 14, 1, 4, 1, 1), "more tiles than there have been rolls"),
        (HamsterClan(2, 2, 2, 4, 2, 2), "more tiles than there have been rolls"),
        (HamsterClan(2, 14, 1, 4, 9, 6), "already won"),
        (HedgehogHaberdash(), "before the first roll"),
        (PlainGame(2), "nothing to count"),
    ],
)
def test_hint_never_asks_for_a_hooray_that_is_rejected_and_then_gives_the_reason(game, reason):
    driver = AppDriver(game)
    assert "Hooray" not in messages.get_hint(driver.app)
    assert driver.press_and_settle("hooray").undo_count == 0
    assert reason in messages.get_hint(driver.app)

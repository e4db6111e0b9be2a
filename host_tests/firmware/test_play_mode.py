"""Play mode: the LED and tone output for button input."""

from functools import reduce
from operator import and_

import pytest

from leaffall.rules.game import PLAYING, WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from leaffall.saving.save_manager import SaveManager
from leaffall.settings import Settings
from leaffall.ui.application import Application
from leaffall.ui.panel import (
    BACK,
    CENTRE,
    DIE,
    PIP_MASKS,
    PLAYERS,
    TREE,
    TREE_RIM,
    get_leaves_mask,
    get_player_mask,
    get_players_mask,
)
from leaffall_desktop.portable import messages

from ..support.app_driver import AppDriver, create_state

LAST_ROUND = HamsterClan(player=2, face=1, fallen=13)
LAST_TILE = HamsterClan(player=1, face=4, fallen=5, stored=5)
LEAF_COUNT_MASKS = [get_leaves_mask(count) for count in range(15)]


def roll_hedgehog_face(face):
    return AppDriver(
        HedgehogHaberdash(), house_rules=Settings(hedgehog_die=(face,))
    ).press_and_settle("roll")


def test_initial_frame_shows_a_full_tree_and_the_player_count():
    assert AppDriver().leds == get_leaves_mask(14) | get_players_mask(2)


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("game", [HamsterClan, HedgehogHaberdash])
def test_new_game_shows_no_face(game, count):
    assert AppDriver(game(count)).leds & ~TREE == get_players_mask(count)


def test_idle_frame_shows_face_leaves_and_player():
    driver = AppDriver(house_rules=Settings(hamster_die=(5,))).press_and_settle("roll", 2)
    assert driver.leds == get_leaves_mask(13) | PIP_MASKS[5] | get_player_mask(2)


def test_only_the_next_player_blinks_when_idle_and_only_after_the_lockout():
    driver = AppDriver(HamsterClan(3, player=1, face=1, fallen=1)).run_lines(
        "wait 3s", "press roll", "wait 1s"
    )
    start = driver.now
    outputs = driver.run_lines("wait 10s").get_outputs_since(start)
    assert {leds ^ driver.idle_frame for _, leds, _ in outputs} == {0, get_player_mask(3)}
    blink_times = [time_ms for time_ms, leds, _ in outputs if leds & get_player_mask(3)]
    assert len(blink_times) == 4
    early, late = (AppDriver(HamsterClan(3, player=1, face=1, fallen=1)) for _ in range(2))
    assert (
        early.run_lines("press roll", f"wait {1000 + blink_times[0] - 10}ms")
        .press_and_settle("roll")
        .undo_count
        == 1
    )
    assert (
        late.run_lines("press roll", f"wait {1000 + blink_times[0]}ms")
        .press_and_settle("roll")
        .undo_count
        == 2
    )


def test_roll_lights_leds_before_release():
    driver = AppDriver()
    before = driver.leds
    assert driver.run_lines("down roll").leds & ~before


@pytest.mark.parametrize("fallen", range(1, 13))
@pytest.mark.parametrize(("roller", "within_ms"), [(1, 900), (2, 1500)])
def test_face_is_revealed_in_time_and_stays(roller, within_ms, fallen):
    game = HamsterClan(player=roller, face=3, fallen=fallen)
    driver = AppDriver(game, house_rules=Settings(hamster_die=(3,)))
    driver.run_lines("press roll", f"wait {within_ms - 100}ms")
    start = driver.now
    assert driver.leds & DIE == PIP_MASKS[3]
    assert all(
        leds & DIE == PIP_MASKS[3]
        for _, leds, _ in driver.run_lines("wait 5s").get_outputs_since(start)
    )


def test_repeated_face_is_animated_as_a_new_roll():
    game = HamsterClan(players=1, player=1, face=1, fallen=1)
    driver = AppDriver(game, house_rules=Settings(hamster_die=(1,)))
    dice = [leds & DIE for _, leds, _ in driver.press_and_settle("roll").output_log]
    assert dice[0] == dice[-1] == CENTRE
    assert 0 in dice


def test_roll_during_the_lockout_is_ignored_with_led_feedback():
    driver = AppDriver(LAST_TILE).run_lines("press roll", "wait 1300ms")
    idle_frame, start = driver.leds, driver.now
    outputs = [leds for _, leds, _ in driver.run_lines("press roll").get_outputs_since(start)]
    assert driver.undo_count == 1
    assert {leds & DIE for leds in outputs} == {idle_frame & DIE}
    assert outputs[0] != idle_frame


@pytest.mark.parametrize("period_ms", [200, 500, 750])
def test_burst_of_roll_presses_counts_once(period_ms):
    assert AppDriver().run_lines(*["press roll", f"wait {period_ms - 100}ms"] * 40).undo_count == 1


def test_burst_that_starts_during_the_lockout_counts_once():
    driver = AppDriver().run_lines("press roll", "wait 1.5s", *["press roll", "wait 500ms"] * 20)
    assert (driver.undo_count, driver.game.player) == (2, 2)


@pytest.mark.parametrize(("pause_ms", "tile_count"), [(120, 1), (400, 1), (680, 1), (720, 10)])
def test_burst_of_hooray_presses_is_one_tile(pause_ms, tile_count):
    driver = AppDriver(HamsterClan(4, player=2, face=1, fallen=12))
    assert driver.run_lines(*["press hooray", f"wait {pause_ms}ms"] * 10).game.stored == tile_count


def test_hooray_burst_counts_at_its_first_press_that_can():
    hammering = ["press hooray", "wait 200ms"] * 3
    driver = AppDriver(HamsterClan(player=1, face=1, fallen=1, stored=1))
    assert driver.run_lines(*hammering, "press roll", *hammering).game.stored == 2


def test_second_press_of_a_hooray_burst_is_not_explained_as_a_missing_roll():
    driver = AppDriver(HamsterClan(player=2, face=1, fallen=5)).tap(2, "hooray")
    assert "more tiles" not in messages.get_hint(driver.app)


def test_added_button_has_no_function():
    saves = SaveManager(AppDriver().press_and_settle("roll", 3).tap(button="back").storage)
    app = Application(saves, max, Settings(), held=[False] * 4)
    before = app.state
    for button, closed in [(3, True), (BACK, True), (3, False)]:
        app.set_contact(button, closed)
        app.advance_time(1200 if button == BACK else 300)
        assert app.state is before


def test_stored_tiles_never_exceed_rolls():
    driver = AppDriver(HamsterClan(leaves=2)).press_and_settle("hooray", 6)
    assert (driver.undo_count, driver.state.snapshot.record) == (0, 0)
    assert driver.press_and_settle("roll", 2).press_and_settle("hooray", 6).game.stored == 2


def test_tree_returns_to_the_leaf_count_after_hooray():
    assert AppDriver(LAST_TILE.replace(stored=1)).press_and_settle(
        "hooray"
    ).leds & TREE == get_leaves_mask(9)


def test_tree_blinks_when_few_leaves_remain():
    def does_tree_blank(fallen):
        driver = AppDriver(HamsterClan(player=2, face=1, fallen=fallen))
        outputs = driver.run_lines("wait 3s").press_and_settle("roll").get_outputs_since(4000)
        return any(not leds & TREE for _, leds, _ in outputs)

    assert [does_tree_blank(fallen) for fallen in (9, 10, 12)] == [False, True, True]


def test_two_player_game_reaches_winter_on_the_27th_press():
    driver = AppDriver().press_and_settle("roll", 26)
    assert (driver.game.outcome, driver.leds & TREE) == (PLAYING, get_leaves_mask(1))
    assert driver.press_and_settle("roll").game.outcome == WINTER


@pytest.mark.parametrize("tiles", [0, 5])
def test_winter_shows_no_leaves(tiles):
    driver = AppDriver(LAST_ROUND.replace(stored=tiles)).press_and_settle("roll")
    start = driver.now
    assert (driver.leds, driver.run_lines("wait 10s").get_outputs_since(start)) == (DIE, [])


def test_hooray_in_winter_stores_a_tile_and_the_last_tile_wins():
    driver = (
        AppDriver(LAST_ROUND.replace(stored=4)).press_and_settle("roll").press_and_settle("hooray")
    )
    assert (driver.game.outcome, driver.game.stored) == (WINTER, 5)
    assert (driver.press_and_settle("hooray").game.outcome, driver.state.snapshot.record) == (
        WON,
        14,
    )


@pytest.mark.parametrize("rolls", [6, 26, 27])
def test_win_shows_a_ring_however_close_it_was(rolls):
    driver = AppDriver().press_and_settle("roll", rolls).press_and_settle("hooray", 6)
    assert driver.run_lines("wait 2s").idle_frame == TREE_RIM | DIE | PLAYERS


def test_win_names_the_spare_leaf_count():
    assert "8 leaves to spare" in AppDriver(LAST_TILE).press_and_settle("hooray").status_text
    with_fewer = AppDriver(HamsterClan(leaves=14 - 8)).press_and_settle("roll", 9)
    game = with_fewer.press_and_settle("hooray", 6).game
    assert (game.outcome, game.leaves_left) == (WON, 1)


def test_win_and_winter_differ_in_leds_and_tones():
    won = AppDriver(LAST_ROUND.replace(stored=5)).press_and_settle("hooray")
    winter = AppDriver(LAST_ROUND).press_and_settle("roll")
    assert won.game.outcome == WON
    assert won.idle_frame != winter.idle_frame
    assert {tone for *_, tone in won.output_log} != {tone for *_, tone in winter.output_log}


def test_burst_of_roll_presses_does_not_skip_the_ending():
    driver = AppDriver(LAST_ROUND).run_lines(*["press roll", "wait 400ms"] * 40)
    assert driver.game.outcome == WINTER
    driver = AppDriver(LAST_TILE).run_lines("press hooray", *["press roll", "wait 400ms"] * 40)
    assert driver.game.outcome == WON


def test_roll_does_not_skip_the_win_animation():
    driver = AppDriver(LAST_TILE).run_lines("press hooray", *["wait 900ms", "press roll"] * 4)
    assert driver.game.outcome == WON


def test_roll_after_the_ending_starts_a_new_game_without_rolling():
    driver = AppDriver(LAST_ROUND.replace(players=3, player=3)).press_and_settle("roll", 2)
    assert driver.game == HamsterClan(players=3)


@pytest.mark.parametrize(("face", "count"), [(ONE_LEAF, 1), (TWO_LEAVES, 2)])
def test_hedgehog_face_shows_exactly_its_leaves_and_pips_from_the_reveal_on(face, count):
    driver = roll_hedgehog_face(face).press_and_settle("roll")
    trees = {leds & TREE for _, leds, _ in driver.get_outputs_since(1)}
    (tree,) = trees - {0, driver.output_log[0][1] & TREE}
    assert (tree.bit_count(), tree in LEAF_COUNT_MASKS) == (count, False)
    assert driver.leds & ~PLAYERS == tree | PIP_MASKS[count]


@pytest.mark.parametrize(
    "lines",
    [
        ["wait 1min"],
        ["power-cut"],
        ["wait 11min", "press roll"],
        ["press roll", "wait 3s", "press back"],
        ["hold back 1.5s"],
        ["down roll", "wait 14s"],
        ["hold back 2.2s", "wait 1s", "press hooray"],
        ["down back", "hold hooray 0.3s", "up back"],
    ],
)
def test_wind_keeps_moving_over_a_dark_die(lines):
    driver = roll_hedgehog_face(WIND).run_lines(*lines, "wait 1s")
    frames = [leds for _, leds, _ in driver.run_lines("wait 4s").output_log[-16:]]
    assert all(leds & TREE and not leds & DIE for leds in frames)
    assert not reduce(and_, frames) & TREE
    assert driver.output_log[-16][0] > driver.now - 4000


def test_muting_changes_tones_but_not_leds():
    unmuted, muted = (
        AppDriver(create_state(HamsterClan(), sound=sound)).press_and_settle("roll", 3)
        for sound in (True, False)
    )
    assert any(tone for *_, tone in unmuted.output_log)
    assert not any(tone for *_, tone in muted.output_log)
    assert {leds for _, leds, _ in unmuted.output_log} == {leds for _, leds, _ in muted.output_log}


@pytest.mark.parametrize("button", ["roll", "back", "hooray"])
def test_press_that_ends_standby_only_restores_the_idle_frame(button):
    driver = AppDriver().press_and_settle("roll")
    state, idle_frame = driver.state, driver.idle_frame
    assert driver.run_lines("wait 9.8min").idle_frame == idle_frame
    assert driver.run_lines("wait 0.2min").leds == 0
    assert driver.app.deadline_ms is None
    assert (driver.press_and_settle(button).state, driver.leds) == (state, idle_frame)

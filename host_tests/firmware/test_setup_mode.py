import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.ui.panel import (
    DIE,
    PIP_MASKS,
    RIM_BITS,
    TREE,
    TREE_RIM,
    get_leaves_mask,
    get_player_mask,
    get_players_mask,
)
from leaffall.ui.pending_setup import CLEAR_RECORD, GAME, NEXT_PLAYER, PLAYER_COUNT, SOUND
from leaffall.ui.screens import create_screen
from leaffall.ui.setup_frames import CONFIRM

from ..support.app_driver import AppDriver, create_state
from ..support.people import LedOnlyDriver, find_tile_count

RUNNING_GAME = HamsterClan(player=1, face=4, fallen=3, stored=1)
MID_GAME_STATE = create_state(RUNNING_GAME, record=9)
FIELDS = [GAME, PLAYER_COUNT, "leaves_left", "stored", NEXT_PLAYER, CLEAR_RECORD]
LONG_ROLL_HOLD = "hold roll 9s", "wait 1s"


def open_setup_at_field(field, start=MID_GAME_STATE):
    driver = AppDriver(start).open_setup()
    while driver.setup_field != field:
        assert driver.accept_field().setup_field
    return driver


def find_blinking_leds(driver):
    frames = [leds for leds, _ in LedOnlyDriver(driver).run_lines("wait 2s")]
    return max(frames) ^ min(frames)


def test_two_second_back_hold_opens_setup_without_undo():
    driver = AppDriver().press_and_settle("roll").open_setup()
    assert (driver.setup_field, driver.undo_count) == (GAME, 1)


def test_back_hold_in_an_open_setup_starts_it_again():
    driver = open_setup_at_field(PLAYER_COUNT).tap().open_setup()
    assert (driver.setup_field, driver.confirm_setup().state) == (GAME, MID_GAME_STATE)


@pytest.mark.parametrize(("hold", "undo_count"), [("1s", 2), ("1.1s", 3), ("1.9s", 3)])
def test_back_undoes_only_if_released_within_one_second(hold, undo_count):
    driver = AppDriver().press_and_settle("roll", 2).press_and_settle("hooray")
    driver.run_lines(f"hold back {hold}", "wait 1s")
    assert (driver.setup_field, driver.undo_count) == (None, undo_count)


@pytest.mark.parametrize(("seconds", "opens"), [(5, 0), (7.9, 0), (8.1, 1), (12.9, 1), (13.2, 0)])
def test_roll_released_during_the_prompt_opens_setup_and_undoes_its_roll(seconds, opens):
    driver = AppDriver().run_lines(f"hold roll {seconds}s", "wait 1s")
    assert (bool(driver.setup_field), driver.undo_count) == (opens, 1 - opens)


@pytest.mark.parametrize(
    ("start", "hold"),
    [("wait 1s", "hold back 2s"), ("wait 1s", "hold roll 8s"), ("hold back 3s", "hold roll 0.8s")],
)
def test_hold_progress_fills_the_rim_one_led_at_a_time(start, hold):
    trees = {leds & TREE for _, leds, _ in AppDriver().run_lines(start, "wait 1s", hold).output_log}
    assert trees >= {
        sum(1 << led_index for led_index in RIM_BITS[:count]) for count in range(1, len(RIM_BITS))
    }


def test_game_field_blinks_each_choice_as_its_whole_picture():
    hedgehogs = HedgehogHaberdash(4, player=3, face=2)
    state = MID_GAME_STATE.replace(
        snapshot=MID_GAME_STATE.snapshot.with_game(hedgehogs).with_game(RUNNING_GAME)
    )
    driver = open_setup_at_field(GAME, state)
    for game in RUNNING_GAME, HamsterClan(), hedgehogs, HedgehogHaberdash(), PlainGame():
        assert find_blinking_leds(driver) == create_screen(game).get_idle_frame()
        driver.tap()


@pytest.mark.parametrize(
    ("field", "expected", "after_tap"),
    [
        (PLAYER_COUNT, get_players_mask(2) | PIP_MASKS[2], get_players_mask(3) | PIP_MASKS[3]),
        ("leaves_left", get_leaves_mask(11), get_leaves_mask(10)),
        (NEXT_PLAYER, get_player_mask(2) | PIP_MASKS[2], get_player_mask(1) | PIP_MASKS[1]),
    ],
)
def test_value_blinks_where_the_game_shows_it(field, expected, after_tap):
    driver = open_setup_at_field(field)
    assert (find_blinking_leds(driver), find_blinking_leds(driver.tap())) == (expected, after_tap)


def test_tiles_are_counted_out_from_one_short_of_the_win_round_to_none():
    driver = LedOnlyDriver(open_setup_at_field("stored"))
    counts = [find_tile_count(driver.run_lines("press roll", "wait 4s")) for _ in range(6)]
    assert counts == [2, 3, 4, 5, None, 1]


@pytest.mark.parametrize("game", [RUNNING_GAME, HamsterClan(), PlainGame(player=1, face=2)])
def test_no_two_fields_look_alike_even_without_player_leds(game):
    driver = AppDriver(create_state(game, 9 * bool(game.SCORES))).run_lines(*LONG_ROLL_HOLD)
    fields_by_picture = {}
    while field := driver.setup_field:
        first_status = driver.status_text
        while True:
            frames = LedOnlyDriver(driver).run_lines("wait 5s")
            picture = frozenset(leds & (TREE | DIE) for leds, _ in frames)
            # A rolled face under a dark tree has the next player's picture, but never its acorn.
            is_face = field == GAME and not any(leds & TREE for leds in picture)
            assert is_face or fields_by_picture.setdefault(picture, field) == field
            if driver.tap().status_text == first_status:
                break
        driver.accept_field()
    assert len(set(fields_by_picture.values())) >= 4


def test_two_players_and_player_2_starts_are_different_pictures():
    players = open_setup_at_field(PLAYER_COUNT, HamsterClan()).idle_frame
    starter = open_setup_at_field(NEXT_PLAYER, HamsterClan()).tap().idle_frame
    assert (players & TREE, starter & TREE) == (TREE, 0)


@pytest.mark.parametrize("field", FIELDS)
def test_back_takes_back_a_tap_too_many(field):
    driver = open_setup_at_field(field)
    status = driver.status_text
    assert driver.tap().status_text != status
    assert driver.tap(button="back").status_text == status
    assert driver.confirm_setup().state == MID_GAME_STATE


def test_one_tap_adds_a_leaf_to_a_running_game():
    driver = open_setup_at_field("leaves_left").tap(button="back").confirm_setup()
    assert driver.run_lines("wait 5s").leds & TREE == get_leaves_mask(12)


@pytest.mark.parametrize("hold_count", range(5, 14))
def test_holding_roll_past_the_last_field_goes_round_and_never_plays(hold_count):
    driver = AppDriver(MID_GAME_STATE).open_setup().accept_field(hold_count)
    assert driver.setup_field == FIELDS[hold_count % len(FIELDS)]
    assert (driver.confirm_setup().setup_field, driver.state) == (None, MID_GAME_STATE)


def test_changes_survive_going_round_and_a_slip_in_an_earlier_field():
    driver = open_setup_at_field("leaves", HamsterClan()).tap(4).accept_field(2)
    driver.tap().tap(button="back").accept_field().tap().confirm_setup()
    assert driver.game == HamsterClan(players=3, leaves=10)


@pytest.mark.parametrize(("hold", "sound"), [("0.9s", True), ("1.9s", True), ("2.1s", False)])
def test_hooray_is_done_and_switches_the_sound_only_after_two_seconds(hold, sound):
    driver = AppDriver(MID_GAME_STATE).open_setup().run_lines(f"hold hooray {hold}", "wait 1s")
    assert (driver.setup_field, driver.state) == (None, MID_GAME_STATE.replace(sound=sound))


def test_back_released_on_its_way_to_a_restart_changes_nothing():
    driver = open_setup_at_field(PLAYER_COUNT).run_lines("hold back 1.5s", "wait 1s")
    assert driver.status_text == "Set-up: players = 2."


def test_correction_changes_nothing_about_the_next_game():
    driver = open_setup_at_field("leaves_left", HamsterClan(2, 8, 1, 1, 1)).tap(3, "back")
    assert driver.confirm_setup().run_lines("wait 3s").leds & TREE == get_leaves_mask(10)
    assert driver.press_and_settle("roll", 20).leds == DIE
    assert driver.press_and_settle("roll").game == HamsterClan(leaves=8)


@pytest.mark.parametrize("next_player", range(1, 5))
def test_choosing_the_next_player_keeps_the_number_of_rolls(next_player):
    played = AppDriver(HamsterClan(4)).press_and_settle("roll", 4).press_and_settle("hooray", 2)
    driver = open_setup_at_field(NEXT_PLAYER, played.state).tap(next_player - 1).confirm_setup()
    assert driver.press_and_settle("roll").press_and_settle("hooray", 9).game.stored == 5


def test_removing_the_starting_player_makes_player_1_start():
    driver = open_setup_at_field(PLAYER_COUNT, HamsterClan(4, starter_index=3)).tap(2, "back")
    assert driver.confirm_setup().press_and_settle("roll").leds >> 18 == 0b0001


@pytest.mark.parametrize("tap_count", range(6))
@pytest.mark.parametrize("field", FIELDS)
def test_no_frame_in_setup_stands_as_a_roll_does(field, tap_count):
    frames = LedOnlyDriver(open_setup_at_field(field).tap(tap_count)).run_lines("wait 6s")
    assert any(leds & ~get_players_mask(4) for leds, _ in frames)
    assert max(ms for _, ms in frames) < 1000


@pytest.mark.parametrize(("line", "is_open"), [("press roll", False), ("hold roll 1s", True)])
def test_setup_closes_after_two_minutes_in_one_field(line, is_open):
    driver = open_setup_at_field(GAME).run_lines("wait 50s", "press roll", "wait 50s", line)
    assert driver.run_lines("wait 17s").setup_field
    assert bool(driver.run_lines("wait 4s").setup_field) == is_open
    assert driver.state == MID_GAME_STATE


def test_seven_gestures_20_seconds_apart_are_applied():
    driver = AppDriver(MID_GAME_STATE)
    hold, tap = "hold roll 1s", "press roll"
    for line in "hold back 2.2s", hold, hold, tap, hold, tap, hold, "press hooray":
        driver.run_lines(line, "wait 20s")
    assert (driver.game.leaves_left, driver.game.stored) == (10, 2)


@pytest.mark.parametrize("finish", ["press hooray", "hold hooray 2.1s"])
@pytest.mark.parametrize("field", [GAME, PLAYER_COUNT, CLEAR_RECORD])
def test_setup_asks_before_it_ends_a_game_or_clears_a_record(field, finish):
    driver = open_setup_at_field(field).tap().run_lines(finish, "wait 1s")
    assert (driver.setup_field, driver.state) == (CONFIRM, MID_GAME_STATE)
    assert driver.idle_frame & TREE not in (TREE_RIM, *map(get_leaves_mask, range(15)))
    assert driver.tap(button="back").setup_field == GAME
    assert (driver.confirm_setup().setup_field, driver.state) == (None, MID_GAME_STATE)


def test_double_tap_of_hooray_neither_answers_the_question_nor_counts_a_tile():
    assert open_setup_at_field(GAME).tap().tap(2, "hooray").setup_field == CONFIRM
    assert open_setup_at_field(GAME).tap(2, "hooray").state == MID_GAME_STATE


def test_corrections_are_one_step_and_play_goes_on_from_them():
    driver = open_setup_at_field("leaves_left").tap(12).accept_field().tap(3).accept_field().tap()
    driver.confirm_setup().run_lines("power-cut", "wait 4s")
    assert driver.idle_frame & TREE == get_leaves_mask(13)
    assert driver.press_and_settle("hooray").game.stored == 5  # more than the leaves suggest
    assert (driver.press_and_settle("roll").game.player, driver.game.leaves_left) == (1, 12)
    assert driver.press_and_settle("back", 3).state.snapshot == MID_GAME_STATE.snapshot
    for label in ("Leaves left", "Food tiles stored", "Next player"):
        assert f"Took back the change to “{label}”." in driver.status_text


def test_leaves_left_can_exceed_those_that_a_child_started_with():
    driver = open_setup_at_field("leaves_left", HamsterClan(2, 3, 1, 1, 1)).tap(2).confirm_setup()
    assert driver.run_lines("power-cut").leds & TREE == TREE


@pytest.mark.parametrize(
    ("field", "tap_count", "record"),
    [("leaves_left", 1, 0), ("stored", 1, 0), ("stored", 6, 14), (NEXT_PLAYER, 1, 14)],
)
def test_game_with_corrected_leaves_or_tiles_sets_no_record(field, tap_count, record):
    driver = open_setup_at_field(field, RUNNING_GAME).tap(tap_count).confirm_setup()
    driver.press_and_settle("roll", 2).press_and_settle("hooray", 5)
    assert (driver.game.outcome, driver.state.snapshot.record) == (WON, record)


@pytest.mark.parametrize("starter", range(1, 4))
def test_leaf_falls_before_each_turn_of_the_chosen_starter_in_the_next_game_too(starter):
    driver = open_setup_at_field(NEXT_PLAYER, HamsterClan(3, 3)).tap(starter - 1).confirm_setup()
    for _ in range(2):
        turns = [driver.press_and_settle("roll").game for _ in range(6)]
        assert [game.player for game in turns] == [(starter + n - 1) % 3 + 1 for n in range(6)]
        assert [game.leaves_left for game in turns] == [2, 2, 2, 1, 1, 1]
        driver.press_and_settle("roll", 2)


@pytest.mark.parametrize(("players", "expected"), [(3, 3), (1, 2)])
def test_new_game_begins_with_the_number_that_was_playing(players, expected):
    driver = AppDriver(HamsterClan(players)).press_and_settle("roll")
    assert driver.switch_game(HedgehogHaberdash).game == HedgehogHaberdash(expected)


def test_fields_after_the_end_are_those_of_the_next_game():
    driver = open_setup_at_field("leaves", RUNNING_GAME.replace(stored=6)).tap().confirm_setup()
    assert driver.game == HamsterClan(leaves=13)


@pytest.mark.parametrize("field", FIELDS)
def test_tapping_a_field_all_the_way_round_changes_nothing(field):
    driver = open_setup_at_field(field)
    status = driver.status_text
    while driver.tap().status_text != status:
        pass
    driver.confirm_setup()
    assert (driver.setup_field, driver.state) == (None, MID_GAME_STATE)


def test_restart_is_one_undoable_step():
    driver = open_setup_at_field(GAME).tap().confirm_setup().confirm_setup()
    assert (driver.setup_field, driver.game) == (None, RUNNING_GAME.create_new_game())
    assert driver.press_and_settle("back").state == MID_GAME_STATE


def test_switching_games_preserves_both():
    driver = AppDriver(MID_GAME_STATE).switch_game(HedgehogHaberdash)
    hedgehogs = driver.press_and_settle("roll", 3).game
    assert driver.switch_game(HamsterClan).game == RUNNING_GAME
    assert driver.run_lines("power-cut").switch_game(HedgehogHaberdash).game == hedgehogs


@pytest.mark.parametrize("leaf_count", range(2, 15))
@pytest.mark.parametrize("players", range(1, 5))
def test_every_player_and_leaf_count_is_selectable(players, leaf_count):
    driver = open_setup_at_field(PLAYER_COUNT, HamsterClan()).tap((players - 2) % 4)
    driver.accept_field().tap(14 - leaf_count).confirm_setup()
    assert (driver.setup_field, driver.game) == (None, HamsterClan(players, leaf_count))


def test_hedgehog_setup_has_only_the_players_and_who_starts():
    driver = open_setup_at_field(PLAYER_COUNT, HedgehogHaberdash()).tap(3).accept_field()
    assert driver.setup_field == NEXT_PLAYER
    assert driver.tap().accept_field(3).confirm_setup().game == HedgehogHaberdash(starter_index=1)


def test_clearing_a_record_is_undoable():
    driver = open_setup_at_field(CLEAR_RECORD)
    assert driver.idle_frame & TREE == get_leaves_mask(9)
    driver.tap().confirm_setup().confirm_setup()
    assert (driver.game, driver.state.snapshot.record) == (RUNNING_GAME, 0)
    assert driver.press_and_settle("back").state == MID_GAME_STATE
    assert driver.status_text.startswith("Took back the clearing of a record.")


def test_every_setting_is_reachable_with_roll_only():
    driver = AppDriver(MID_GAME_STATE).run_lines(*LONG_ROLL_HOLD)
    for field, tap_count in [
        (GAME, 1), (PLAYER_COUNT, 0), ("leaves", 2), (NEXT_PLAYER, 1), (SOUND, 1), (CLEAR_RECORD, 1)
    ]:  # fmt: skip
        assert driver.setup_field == field
        driver.tap(tap_count).accept_field()
    assert driver.setup_field == CONFIRM
    driver.run_lines(*LONG_ROLL_HOLD)
    assert (driver.setup_field, driver.game) == (None, HamsterClan(leaves=12, starter_index=1))
    assert (driver.state.sound, driver.state.snapshot.record) == (False, 0)


@given(st.lists(st.sampled_from(["100ms", "0.9s", "5s"]), max_size=40))
def test_presses_of_up_to_five_seconds_never_open_setup(holds):
    driver = AppDriver(MID_GAME_STATE)
    for hold in holds:
        assert driver.run_lines(f"hold roll {hold}", "wait 300ms").setup_field is None


def test_setup_times_out_after_a_minute_and_the_tree_empties():
    driver = open_setup_at_field(PLAYER_COUNT).run_lines("wait 50s").tap().run_lines("wait 59s")
    assert driver.setup_field == PLAYER_COUNT
    trees = {leds & TREE for leds, _ in LedOnlyDriver(driver).run_lines("wait 6s")}
    assert trees >= set(map(get_leaves_mask, (12, 9, 5, 2, 0)))
    assert (driver.setup_field, driver.state) == (None, MID_GAME_STATE)


def test_roll_works_while_back_is_stuck():
    driver = AppDriver().run_lines("down back", *["wait 5s", "press roll"] * 6, "wait 3s")
    assert (driver.setup_field, driver.undo_count) == (None, 6)
    assert driver.run_lines("up back", "wait 1s").undo_count == 6


def test_game_field_shows_each_game_in_its_own_colours():
    driver = AppDriver(MID_GAME_STATE)
    frame = driver.app.idle_frame
    driver.switch_game(HedgehogHaberdash).open_setup().select_game(HamsterClan)
    assert driver.app.idle_frame == frame


def test_record_is_not_cleared_after_going_round_to_another_number_of_players():
    driver = open_setup_at_field(CLEAR_RECORD, create_state(HamsterClan(), record=9)).tap()
    driver.accept_field(2).tap().confirm_setup()
    assert (driver.setup_field, driver.state.snapshot.records[0]) == (None, (0, 9, 0, 0))

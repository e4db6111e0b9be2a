"""Invariants that hold for any input sequence."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.saving.save_manager import SaveManager
from leaffall.settings import Settings
from leaffall.settings.pins import LED_BITS
from leaffall.ui.notices import build_warning
from leaffall.ui.panel import BACK, DIE, HOORAY, ROLL, TREE
from leaffall_desktop import scenario
from leaffall_desktop.portable import messages
from leaffall_desktop.portable.simulator import DOWN

from ..support.app_driver import LED_MASK, AppDriver, get_idle_frame

BUTTONS = st.sampled_from(["roll", "roll", "back", "hooray"])
DURATIONS_MS = st.sampled_from([1, 5, 40, 150, 450, 750, 1000, 2100, 3000, 8500, 21_000, 601_000])
SINGLE_BUTTON_LINES = st.one_of(
    st.builds("hold {} {}ms\nwait {}ms".format, BUTTONS, DURATIONS_MS, DURATIONS_MS),
    st.builds("press {}\nwait 3s".format, BUTTONS),
    st.just("wait 30ms\npower-cut"),
)
LINES = st.one_of(
    SINGLE_BUTTON_LINES,
    st.builds("{} {}".format, st.sampled_from(["down", "up"]), BUTTONS),
    st.builds("down back\nhold hooray {}ms\nup back".format, DURATIONS_MS),
)
GAMES = st.one_of(
    st.builds(PlainGame, players=st.integers(1, 4)),
    st.builds(HamsterClan, players=st.integers(1, 4), leaves=st.integers(2, 14)),
    st.builds(HedgehogHaberdash, players=st.integers(2, 4)),
)
RELEASE_ALL = "up roll", "up back", "up hooray"


def count_lit_leds(leds):
    return sum(leds >> led_bit & 1 for led_bit in LED_BITS)


def get_peak_flash_rate(output_log):
    """Return the peak flashes per second. A flash turns over half of the LEDs on, then off."""
    large_change_times = [
        time_ms
        for (_, before, *_), (time_ms, after, *_) in pairwise(output_log)
        if max(count_lit_leds(after & ~before), count_lit_leds(before & ~after)) > len(LED_BITS) / 2
    ]
    return max(
        (
            sum(time_ms <= other < time_ms + 1000 for other in large_change_times) / 2
            for time_ms in large_change_times
        ),
        default=0,
    )


@given(GAMES, st.lists(LINES, min_size=5, max_size=40))
def test_any_input_keeps_the_game_valid_described_and_saved(game, lines):
    driver = AppDriver(game)
    for line in lines:
        assert driver.run_lines(line).game.is_valid()
        assert messages.get_hint(driver.app) or driver.app.is_revealing
        assert all(sentence[-1] in ".!?" for sentence in messages.get_status(driver.app))
    driver.run_lines(*RELEASE_ALL, "wait 70s")
    assert driver.idle_frame in (get_idle_frame(driver.state), 0)
    assert SaveManager(driver.storage).load_state().apply_house_rules(Settings()) == driver.state


@given(GAMES, st.lists(st.sampled_from(["roll", "roll", "back", "power-cut"]), max_size=80))
def test_no_undo_selects_among_the_faces(game, gestures):
    """The nth roll has the same face, however often it is undone, across new games too."""
    driver, faces = AppDriver(game), {}
    for gesture in gestures:
        driver.run_lines(gesture if gesture == "power-cut" else f"press {gesture}", "wait 8s")
        assert faces.setdefault(driver.undo_count, driver.game.face) == driver.game.face


@given(GAMES, st.lists(LINES, min_size=5, max_size=40))
def test_flash_rate_is_at_most_three_per_second(game, lines):
    assert get_peak_flash_rate(AppDriver(game).run_lines(*lines).output_log) <= 3


@pytest.mark.parametrize("period_ms", [120, 150, 250])
@pytest.mark.parametrize("field_index", range(5))
def test_rapid_taps_in_setup_stay_under_the_flash_limit(field_index, period_ms):
    driver = AppDriver().press_and_settle("roll").open_setup().accept_field(field_index)
    driver.run_lines(*[f"hold roll {period_ms // 2}ms", f"wait {period_ms // 2}ms"] * 30)
    assert get_peak_flash_rate(driver.output_log) <= 3


@pytest.mark.parametrize("period_ms", [120, 200, 330])
@pytest.mark.parametrize("buttons", [["hooray"], ["back"], ["hooray", "back"], ["roll", "back"]])
@pytest.mark.parametrize("rolls", [4, 26])
def test_rapid_taps_in_play_stay_under_the_flash_limit(rolls, buttons, period_ms):
    driver = AppDriver().press_and_settle("roll", rolls)
    for button in buttons * 20:
        driver.run_lines(f"hold {button} {period_ms // 2}ms", f"wait {period_ms // 2}ms")
    assert get_peak_flash_rate(driver.output_log) <= 3


@pytest.mark.parametrize(
    "path", sorted(scenario.SCENARIO_DIRECTORY.glob("*.txt")), ids=lambda path: path.stem
)
def test_scenarios_stay_under_the_flash_limit(path):
    assert get_peak_flash_rate(AppDriver().run_lines(path.read_text()).output_log) <= 3


def test_warnings_stay_under_the_flash_limit_and_a_strobe_is_detected():
    def get_animation_flash_rate(keyframes):
        times = [sum(ms for _, ms, _ in keyframes[:index]) for index in range(len(keyframes))]
        return get_peak_flash_rate(
            [(time_ms, keyframe[0]) for time_ms, keyframe in zip(times, keyframes, strict=True)]
        )

    warnings = [keyframe for notice in range(1, 5) for keyframe in build_warning(DIE, notice)]
    assert get_animation_flash_rate(warnings) <= 3
    assert get_animation_flash_rate([(0, 100, None), (TREE | DIE, 100, None)] * 9) == 5


@given(GAMES, st.lists(st.sampled_from(["roll", "roll", "hooray"]), max_size=60))
def test_undo_restores_every_snapshot_and_idle_frame(game, buttons):
    driver = AppDriver(game)
    history = [(driver.state.snapshot, driver.idle_frame)]
    for button in buttons:
        if driver.press_and_settle(button).undo_count == len(history):
            history.append((driver.state.snapshot, driver.idle_frame))
    for expected in reversed(history[:-1]):
        assert (driver.press_and_settle("back").state.snapshot, driver.idle_frame) == expected


@given(GAMES, st.lists(LINES, min_size=5, max_size=40))
def test_prepared_press_frame_equals_the_frame_after_the_press(game, lines):
    class CheckingDriver(AppDriver):
        def apply_event(self, event, value):
            prepared = self.app.get_press_frame(value) if event == DOWN else None
            super().apply_event(event, value)
            assert prepared is None or prepared & LED_MASK == self.leds

    CheckingDriver(game).run_lines(*lines)


@pytest.mark.parametrize("button", [ROLL, BACK, HOORAY])
def test_every_button_has_a_prepared_press_frame(button):
    driver = AppDriver().press_and_settle("roll")
    assert driver.app.get_press_frame(button) not in (None, driver.app.frame)

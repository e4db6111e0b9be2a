"""Time awake (emulated), and battery life (calculated)"""

from collections.abc import Iterator

from host_tests.support.app_driver import build_full_save_files
from leaffall.rules.game import Game
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.settings.pins import LED_BITS
from tools.wiring.budget import AWAKE_MA, LED_MA

from .emulated import boot_until_idle

ROLL_COUNT, ROLL_INTERVAL_MS = 27, 15_000
BATTERY_MAH, ASLEEP_MA = 2000, 1.5
HOUR_MS = 3_600_000


def measure_game(game: Game, board_name: str) -> str:
    pico = boot_until_idle(build_full_save_files(game), board_name=board_name)
    start, asleep_before, lit_led_total = pico.now, pico.asleep_ms, 0
    for _ in range(ROLL_COUNT):
        pico.press("roll", 120, then_ms=ROLL_INTERVAL_MS - 120, bounces_ms=(0.5, 1.0))
        lit_led_total += sum(pico.get_lit_leds() >> led_bit & 1 for led_bit in LED_BITS)
    awake_fraction = 1 - (pico.asleep_ms - asleep_before) / (pico.now - start)
    lit_led_count = lit_led_total / ROLL_COUNT
    milliamps = (
        awake_fraction * AWAKE_MA + (1 - awake_fraction) * ASLEEP_MA + lit_led_count * LED_MA
    )
    return (
        f"{game.NAME} on {board_name}, a roll every 15 s: awake {awake_fraction:.2%}, "
        f"{lit_led_count:.1f} LEDs lit, {milliamps:.0f} mA, "
        f"{BATTERY_MAH / milliamps:.0f} hours of play"
    )


def measure_standby() -> str:
    pico = boot_until_idle()
    pico.run(HOUR_MS)
    asleep_before, write_count = pico.asleep_ms, len(pico.flash_log)
    pico.run(24 * HOUR_MS)
    return (
        f"a day of standby: asleep {(pico.asleep_ms - asleep_before) / (24 * HOUR_MS):.5%}, "
        f"{len(pico.flash_log) - write_count} flash writes, {BATTERY_MAH / ASLEEP_MA / 24:.0f} days"
    )


def run_benchmark() -> Iterator[str]:
    """Measure 27 presses 15 s apart, with sound and the ready blink, and a day of standby.

    About 1% of the time is the probe for a USB host, and most of the other awake time is notes.
    """
    for game_class in HamsterClan, HedgehogHaberdash, PlainGame:
        yield measure_game(game_class(), "pico")
    yield measure_standby()
    yield measure_game(HedgehogHaberdash(), "pico_w")  # the most notes, and the W's supply polls

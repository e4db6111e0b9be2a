import json

from leaffall_desktop.build import build_board_files

from ..support.app_driver import read_saved_state
from ..support.emulated_scroll_pack import EmulatedScrollPack
from ..support.emulator import EmulatedPico
from ..support.scroll_pack import NEW_GAME_PICTURE, render_text

SETTINGS = {"build": "scroll", "hamster_die": [5], "standby_minutes": 1}


def read_die(picture):
    return [row[11:16:2] for row in picture[1:6:2]]


def test_pack_shows_a_roll_and_shuts_down_in_standby(uf2):
    files = build_board_files() | {"settings.json": json.dumps(SETTINGS).encode()}
    pico = EmulatedPico(uf2, files)
    pack = EmulatedScrollPack(pico)
    pack.is_connected = False
    pico.run(600)
    pack.is_connected = True
    pico.run(3400)
    assert (pack.picture, pico.asleep) == (NEW_GAME_PICTURE, True)

    pack.history.clear()
    pico.press("roll", ms=0.1, then_ms=50)  # only the IRQ handler's feedback responds to a spike
    feedback, *_, restored = [render_text(levels) for _, levels in pack.history]
    assert (read_die(feedback), restored) == (["#.#", "###", "#.#"], NEW_GAME_PICTURE)

    pico.press("roll", then_ms=2000, bounces_ms=(0.5, 0.3))
    rolled_picture = pack.picture
    assert read_die(rolled_picture) == ["#.#", ".#.", "#.#"]

    pico.run(61_000)
    assert (pack.is_shut_down, pico.asleep) == (True, True)
    pico.press("roll", then_ms=100)
    assert (pack.picture, pack.irq_write_count) == (rolled_picture, 0)
    assert "saves/crash.txt" not in pico.files


def test_board_without_settings_finds_the_pack_and_plays_on_it(uf2):
    pico = EmulatedPico(uf2, build_board_files())
    pack = EmulatedScrollPack(pico)
    pico.run_until_idle()
    assert pack.picture == NEW_GAME_PICTURE
    pico.press("roll", then_ms=300)
    assert pack.picture != NEW_GAME_PICTURE
    assert read_saved_state(pico).game.player == 1
    assert "saves/crash.txt" not in pico.files

"""A factory image on an emulated RP2350."""

import pytest

from leaffall.ui.panel import DIE, PIP_MASKS, get_leaves_mask, get_player_mask, get_players_mask
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.factory import build_factory_image
from leaffall_desktop.pico.images import resolve_board_name

from ..support.app_driver import read_saved_state
from ..support.rp2350 import start_pico2

TURN_MS = 2700  # covers the ROLL lockout and the next player's ready blink


@pytest.mark.boards("pico2", "pico2_w")
def test_factory_image_boots_rolls_undoes_saves_and_sleeps(uf2, tmp_path):
    board_name = resolve_board_name(None, uf2)
    factory_path = tmp_path / "factory.uf2"
    factory_path.write_bytes(build_factory_image(board_name, image_path=uf2))
    with start_pico2(factory_path, BOARDS[board_name]) as pico:
        pico.run(1500)
        assert pico.get_lit_leds() == get_leaves_mask(14) | get_players_mask(2)
        turns = []
        for player in (1, 2):
            pico.press("roll", then_ms=TURN_MS)
            game = read_saved_state(pico).game
            assert pico.get_lit_leds() & ~DIE == get_leaves_mask(13) | get_player_mask(player)
            assert (game.player, PIP_MASKS[game.face]) == (player, pico.get_lit_leds() & DIE)
            turns.append((game, pico.get_lit_leds()))
        pico.press("back", then_ms=600)
        assert (read_saved_state(pico).game, pico.get_lit_leds()) == turns[0]
        asleep_before_ms = pico.asleep_ms
        pico.run(15_000)
        assert pico.asleep_ms - asleep_before_ms > 0.98 * 15_000
        pico.press("roll", then_ms=TURN_MS)
        assert (read_saved_state(pico).game, pico.get_lit_leds()) == turns[1]
        assert "saves/crash.txt" not in pico.files

"""Each fixture was written by the release that introduced its format, and must always decode."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.rules.app_state import MAX_HISTORY_SIZE, AppState
from leaffall.rules.game import WON
from leaffall.rules.games import GAMES
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.plain_game import PlainGame
from leaffall.rules.snapshot import MAX_FIELDS, Snapshot
from leaffall.rules.undo import CAUSE_PLAY, MAX_SNAPSHOT_SIZE, create_delta
from leaffall.saving.envelope import (
    SAVE_SIZE,
    decode_file,
    decode_save,
    encode_save,
)
from leaffall.saving.framing import add_header_and_crc, extract_stored_frame
from leaffall.settings.validator import parse_settings

from ..support.app_driver import AppDriver
from ..support.people import RESTORE_GESTURE

FIXTURES = {p.stem: p.read_bytes() for p in sorted(Path(__file__).parents[1].glob("*/*.save"))}
for_each_save_fixture = pytest.mark.parametrize("save", FIXTURES.values(), ids=list(FIXTURES))
RELEASE_3_DIRECTORY = Path(__file__).parents[1] / "fixtures/release-3"
RELEASE_4_DIRECTORY = RELEASE_3_DIRECTORY.with_name("release-4")


def list_undo_games(state):
    """Return the active game, then the active game after each successive undo."""
    games = [state.game]
    while state.last_cause is not None:
        games.append((state := state.undo_step()).game)
    return games


def test_format_1_decodes_undo_history_records_and_sound():
    state = decode_save(FIXTURES["format-1"])
    assert list_undo_games(state) == [
        HedgehogHaberdash(players=3, player=1, face=3),
        HedgehogHaberdash(players=3),
        HamsterClan(players=1, leaves=9, player=1, face=6, fallen=4, stored=3),
    ]
    assert (state.snapshot.records[0], state.sound) == ((9, 0, 0, 12), False)


def test_full_format_1_save_supports_undo_and_redo():
    driver = AppDriver(FIXTURES["format-1-full"])
    assert (driver.game, driver.state.snapshot.record) == (HamsterClan(1, 4, 1, 2, 1), 4)
    assert (driver.undo_count, driver.state.sound) == (16, False)
    assert driver.press_and_settle("back", 2).game.outcome == WON
    assert driver.press_and_settle("back").state.snapshot.record == 0
    assert driver.press_and_settle("back", 4).run_lines("power-cut").game == HamsterClan(1, 4)
    assert [driver.press_and_settle("roll").game.face for _ in range(3)] == [1, 4, 2]
    assert driver.press_and_settle("back", 4).game == HedgehogHaberdash(4, 2, 3)


def test_format_2_round_trips():
    state = decode_save(FIXTURES["format-2"])
    assert list_undo_games(state)[::4] == [
        HedgehogHaberdash(player=2, face=2),
        HamsterClan(players=1, leaves=9, player=1, face=1, fallen=1),
        HamsterClan(players=1, leaves=9, player=1, face=1, fallen=3, stored=1),
        HamsterClan(players=1, leaves=9),
    ]
    assert (state.snapshot.records[0], state.sound) == ((9, 0, 0, 0), False)
    assert state.redo_faces == (b"", bytes([3, 2]), *[b""] * 4)
    assert decode_save(encode_save(state)) == state


def remove_hashes(game):
    return game.replace(**{name: 0 for name in game.FIELDS if "hash" in name})


def open_release_files(directory, other_dice=None):
    files = {
        path.relative_to(directory).as_posix(): path.read_bytes()
        for path in directory.rglob("*")
        if path.is_file()
    }
    settings = files.pop("settings.json", b"")
    if other_dice:
        settings = re.sub(rb"\[\[.*]]", other_dice, settings)
    driver = AppDriver(house_rules=parse_settings(settings))
    driver.storage.files = files
    return driver.run_lines("power-cut")


def test_release_4_plain_game_opens_with_its_undo_steps_and_undone_rolls():
    driver = open_release_files(RELEASE_4_DIRECTORY).run_lines("power-cut")
    games = list_undo_games(driver.state)
    assert [(game.player, game.face, game.leaves_left) for game in games] == [
        *[(1, 3, 6), (2, 9, 6), (1, 8, 7), (2, 9, 7), (1, 1, 8), (2, 1, 8), (1, 8, 8), (2, 1, 8)],
        *[(1, 3, 8), (2, 2, 8), (1, 9, 8), (0, 0, 9), (2, 6, 11), (2, 6, 11), (1, 2, 11)],
        *[(2, 2, 12), (1, 5, 12), (1, 5, 12), (2, 6, 13), (1, 5, 13), (0, 0, 14)],
    ]
    assert [driver.press_and_settle("roll").game.face for _ in range(2)] == [8, 9]
    assert driver.switch_game(HamsterClan).game == HamsterClan(2, 14, 2, 6, 3, 2)


@pytest.mark.parametrize("directory", [RELEASE_3_DIRECTORY, RELEASE_4_DIRECTORY])
def test_every_point_of_an_earlier_release_stays_until_the_slots_are_full(directory):
    def list_contents():
        return {point.contents for point in driver.app.list_restore_points()}

    driver = open_release_files(directory)
    before = list_contents()
    driver.run_lines(*["press roll", "wait 2min", "power-cut"] * 6)
    assert (len(before) >= 5, before - list_contents()) == (True, set())


def test_release_3_save_opens_with_every_game_undo_step_and_undone_roll():
    driver = open_release_files(RELEASE_3_DIRECTORY)
    games = [remove_hashes(game) for game in list_undo_games(driver.state)]
    assert (len(games), driver.state.snapshot.records[0]) == (99, (0, 14, 0, 0))
    assert [games[index] for index in (0, 1, 18, 19, 20, 25)] == [
        PlainGame(1, 1, 4),
        PlainGame(1, 1, 4),
        PlainGame(1),
        PlainGame(2),
        HedgehogHaberdash(2, 1, 1),
        HamsterClan(2, 14, 2, 1, 6),
    ]
    assert [driver.press_and_settle("roll").game.face for _ in range(2)] == [2, 5]


def test_release_3_restore_points_open():
    driver = open_release_files(RELEASE_3_DIRECTORY)
    games = [driver.run_lines(*RESTORE_GESTURE, "wait 4s").game for _ in range(5)]
    assert list(map(remove_hashes, games)) == [
        *[PlainGame(1, 1, face) for face in (5, 2, 6, 3)],
        PlainGame(2),
    ]
    point, sequence_number = decode_file(
        (RELEASE_3_DIRECTORY.parent / "format-3.point").read_bytes()
    )
    assert (point.game, point.active_redo_faces, sequence_number) == (
        HamsterClan(2, 14, 1, 1, 3, 2),
        b"\x06",
        8,
    )


def test_format_4_decodes():
    state = decode_save(FIXTURES["format-4"])
    assert list_undo_games(state)[:2] == [
        HamsterClan(3, 14, 2, 3, 2, 0, starter_index=1, corrected=1),
        HamsterClan(3, 14, 2, 3, 1, 0, starter_index=1),
    ]
    assert decode_save(encode_save(state)) == state


def test_registered_games_fit_the_format():
    assert len(Snapshot().data) <= MAX_SNAPSHOT_SIZE
    assert max(len(game_class.FIELDS) for game_class in GAMES) <= MAX_FIELDS


@pytest.mark.parametrize("players", range(1, 5))
@pytest.mark.parametrize("game_class", [HamsterClan, PlainGame])
def test_save_with_a_full_undo_history_keeps_its_size(game_class, players):
    driver = AppDriver(game_class(players))
    sizes = [
        len(data)
        for _ in range(150)
        for data in driver.press_and_settle("roll").storage.files.values()
    ]
    assert len(driver.state.history) == MAX_HISTORY_SIZE
    driver.tap(60, "back").switch_game(HedgehogHaberdash).press_and_settle("roll", 100)
    assert max(sizes) == len(driver.storage.files["game"]) == SAVE_SIZE


@for_each_save_fixture
def test_every_bit_flip_and_truncation_is_detected(save):
    number = int.from_bytes(save)
    flipped = [(number ^ 1 << bit).to_bytes(len(save)) for bit in range(8 * len(save))]
    for data in flipped + [save[:length] for length in range(len(save))]:
        with pytest.raises(ValueError, match="save"):
            decode_save(data)


@for_each_save_fixture
@given(st.data(), st.integers(0, 16) | st.integers(0, 255))
def test_mutated_save_with_a_valid_crc_is_rejected_or_playable(save, data, value):
    body = bytearray(save[5:-4])
    body[data.draw(st.integers(0, len(body) - 1))] = value
    driver = AppDriver(add_header_and_crc(save[4], bytes(body)))
    for button in ["back"] * 20 + ["hooray", "roll", "roll"]:
        assert driver.press_and_settle(button).status_text
    driver.switch_game(PlainGame).press_and_settle("roll").open_setup().accept_field(6).run_lines(
        "wait 1min"
    )
    assert decode_save(driver.storage.files["game"]) == driver.state


def test_invalid_oldest_delta_drops_only_that_delta():
    intact = decode_save(FIXTURES["format-1"])
    body = bytearray(FIXTURES["format-1"][5:-4])
    body[1] = 9  # players
    state = decode_save(add_header_and_crc(1, bytes(body)))
    assert (list_undo_games(state), state.snapshot.records) == (
        list_undo_games(intact)[:-1],
        intact.snapshot.records,
    )

    invalid = intact.replace(
        history=create_delta(b"\x00\x09", bytes(2), CAUSE_PLAY) + intact.history
    )
    driver = AppDriver(invalid)
    assert driver.state.snapshot.games[:2] == intact.snapshot.games[:2]
    assert driver.press_and_settle("back", 5).game == list_undo_games(intact)[-1]
    assert "game.aside1" not in driver.storage.files


def test_save_with_more_leaves_than_the_tree_has_is_rejected():
    state = AppState(Snapshot().with_game(HamsterClan(leaves=10, added_leaves=5)))
    with pytest.raises(ValueError, match="invalid Hamster Clan"):
        decode_save(encode_save(state))


def test_release_4_plain_game_starts_anew_if_the_upgrade_has_taken_its_face_away():
    driver = open_release_files(RELEASE_4_DIRECTORY, b'[[1, "leaf"]]')
    assert (driver.game.player, driver.game.leaves_left) == (0, 9)


@for_each_save_fixture
def test_earlier_releases_save_has_no_frame_until_the_first_boot_has_added_it(save):
    assert extract_stored_frame(save) == 0
    driver = AppDriver(save)
    assert extract_stored_frame(driver.storage.files["game"]) == driver.app.idle_frame

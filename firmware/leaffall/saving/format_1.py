"""Decodes format 1: up to 17 entries of 13 bytes, oldest first, each a complete state."""

from ..rules.app_state import AppState
from ..rules.game import Game
from ..rules.hamster_clan import WINTER, HamsterClan
from ..rules.hedgehog_haberdash import HedgehogHaberdash
from ..rules.snapshot import Snapshot, parse_snapshot
from ..rules.undo import CAUSE_PLAY, CAUSE_ROLL

ENTRY_SIZE = 13
SOUND_OFFSET = 3


def decode_body(body: bytes) -> AppState:
    state = None
    for offset in range(0, len(body), ENTRY_SIZE):
        try:
            state = _append_entry(state, body[offset : offset + ENTRY_SIZE])
        except ValueError:
            state = None  # the undo history starts after the last invalid entry
    if state is None:
        raise ValueError(f"invalid last entry in save: {body[-ENTRY_SIZE:]!r}")
    return state.with_sound(bool(body[SOUND_OFFSET - ENTRY_SIZE]))


def _append_entry(state: AppState | None, entry: bytes) -> AppState:
    game_index, players, leaves, _, *records, player, face, fallen, stored, outcome = entry
    games = (
        HamsterClan(players, leaves, player, face, fallen, stored),
        HedgehogHaberdash(players, player, face, complete=outcome),
    )
    if len(entry) != ENTRY_SIZE or game_index >= len(games):
        raise ValueError
    game, new_hamster_game = games[game_index], games[0].create_new_game()
    if not (new_hamster_game.is_valid() and game.is_valid() and game.outcome == outcome):
        raise ValueError
    snapshot = state.snapshot if state else Snapshot().with_game(new_hamster_game)
    snapshot = snapshot.with_game(game if game_index == 0 else snapshot.decode_game(0))
    for players, record in enumerate(records, 1):  # only Hamster Clan has records
        snapshot = snapshot.with_record(players, record)
    if game_index:
        snapshot = snapshot.with_game(game)
    snapshot = parse_snapshot(snapshot.data)  # validates the records
    if state is None:
        return AppState(snapshot)
    return state.push_step(CAUSE_ROLL if _is_roll(state.game, game) else CAUSE_PLAY, snapshot)


def _is_roll(before: Game, after: Game) -> bool:
    if not after.player or after.outcome == WINTER:
        return False
    if isinstance(before, HamsterClan) and isinstance(after, HamsterClan):
        return (after.fallen, after.player) != (before.fallen, before.player)
    return after.player != before.player

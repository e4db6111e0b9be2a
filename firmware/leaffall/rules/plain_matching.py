"""Gives each description in the settings its stored plain game, wherever the list has moved it.

No state is converted: a game whose dice or countdown have changed starts anew.
"""

from ..annotations import Sequence
from .games import GAMES
from .house_rules import PlainRules
from .plain_game import PLAIN_GAMES, PlainGame
from .snapshot import NEW_SNAPSHOT, Snapshot

PLAIN_INDICES = [GAMES.index(game_class) for game_class in PLAIN_GAMES]
HASHES_START, HASHES_END = PlainGame.FIELDS.index("name_hash"), len(PlainGame.FIELDS) - 1
NO_HASHES = bytes(HASHES_END - HASHES_START)


def has_other_plain_games(snapshot: Snapshot, descriptions: Sequence[PlainRules]) -> bool:
    hashes = [rules.get_hashes() for rules in descriptions]
    hashes += [NO_HASHES] * (len(PLAIN_GAMES) - len(hashes))
    return hashes != [_get_hashes(snapshot, index) for index in PLAIN_INDICES]


class PlainGameMatch:
    """Pairs the games of the present with `descriptions`, once for its whole undo history."""

    def __init__(self, present: Snapshot, descriptions: Sequence[PlainRules]) -> None:
        self._present = present
        # For each game, its index in `present`, or None if it starts anew.
        self.sources = [None if index in PLAIN_INDICES else index for index in range(len(GAMES))]
        self._new_indices = dict.fromkeys(PLAIN_INDICES, 0)  # if it is gone, the first game
        self._new_games = NEW_SNAPSHOT  # how each would start anew
        stored = [PlainGame(*present.get_entry(index)) for index in PLAIN_INDICES]
        for index, source, has_same_dice in _pair_games(stored, descriptions):
            game, rules = stored[source].create_new_game(), descriptions[index]
            fields = game.replace(leaves=rules.leaves).to_bytes()[:HASHES_START]
            new_game = PLAIN_GAMES[index](*(fields + rules.get_hashes()))
            self._new_games = self._new_games.with_game(new_game)
            self._new_indices[PLAIN_INDICES[source]] = PLAIN_INDICES[index]
            if has_same_dice:
                self.sources[PLAIN_INDICES[index]] = PLAIN_INDICES[source]

    def convert_snapshot(self, data: bytes) -> bytes:
        """Works on the encoded games, because decoding them for each undo step takes seconds."""
        snapshot, entries = Snapshot(data), [bytes([self._new_indices.get(data[0], data[0])])]
        for index, source in enumerate(self.sources):
            entry = self._new_games.get_entry(index)
            if index not in PLAIN_INDICES:
                entry = snapshot.get_entry(index)
            elif source and _get_hashes(snapshot, source) == _get_hashes(self._present, source):
                old = snapshot.get_entry(source)
                entry = old[:HASHES_START] + entry[HASHES_START:HASHES_END] + old[HASHES_END:]
            entries.append(entry)
        return b"".join(entries)


def _get_hashes(snapshot: Snapshot, index: int) -> bytes:
    return snapshot.get_entry(index)[HASHES_START:HASHES_END]


def _pair_games(
    stored: list[PlainGame], descriptions: Sequence[PlainRules]
) -> list[tuple[int, int, bool]]:
    """Return (index of a description, index in `stored`, whether their dice are the same).

    The same dice count most, then the same name, and then the same index.
    """
    candidates = []
    for index, rules in enumerate(descriptions):
        for source, game in enumerate(stored):
            fits = _has_dice(game, rules) or (source == 0 and _had_dice_in_4_0(game, rules))
            has_other_name = game.name_hash != rules.get_hashes()[0]
            candidates.append((not fits, has_other_name, source != index, index, source))
    pairs: list[tuple[int, int, bool]] = []
    for has_other_dice, _, _, index, source in sorted(candidates):
        if all([index != pair[0] and source != pair[1] for pair in pairs]):
            pairs.append((index, source, not has_other_dice))
    return pairs


def _has_dice(game: PlainGame, rules: PlainRules) -> bool:
    return bytes([game.dice_hash_low, game.dice_hash_high]) == rules.get_hashes()[1:]


def _had_dice_in_4_0(game: PlainGame, rules: PlainRules) -> bool:
    """Releases up to 4.0 stored no hashes, and the countdown in place of the name's."""
    has_countdown = game.name_hash == rules.leaves and bool(game.leaves) == bool(rules.leaves)
    faces_fit = [face in die for face, die in zip(game.faces, rules.dice)]
    has_dice = all(faces_fit) and len(game.faces) in (0, len(rules.dice))
    return not game.is_available and has_countdown and has_dice

"""Gives each description in the settings its stored plain game, wherever the list has moved it.

No state is converted: a game whose dice or countdown have changed starts anew.
"""

from ..annotations import Sequence
from .games import GAMES
from .house_rules import PlainRules
from .plain_game import PLAIN_GAMES, PlainGame
from .snapshot import Snapshot

PLAIN_INDICES = [GAMES.index(game_class) for game_class in PLAIN_GAMES]
HASHES_START, HASHES_END = PlainGame.FIELDS.index("name_hash"), len(PlainGame.FIELDS) - 1
NO_HASHES = bytes(HASHES_END - HASHES_START)


def match_plain_games(
    snapshot: Snapshot, descriptions: Sequence[PlainRules]
) -> tuple[Snapshot, list[int | None]]:
    """Also return each game's index in `snapshot`, or None for one that starts anew."""
    sources: list[int | None] = list(range(len(GAMES)))
    stored_hashes = [snapshot.get_entry(index)[HASHES_START:HASHES_END] for index in PLAIN_INDICES]
    hashes = [rules.get_hashes() for rules in descriptions]
    if stored_hashes == hashes + [NO_HASHES] * (len(PLAIN_GAMES) - len(hashes)):
        return snapshot, sources
    # If the active game has lost its description, the first game takes over.
    active_index = 0 if snapshot.game_index in PLAIN_INDICES else snapshot.game_index
    result = snapshot
    for index in PLAIN_INDICES:
        result, sources[index] = result.with_game(GAMES[index]()), None
    stored = [PlainGame(*snapshot.get_entry(index)) for index in PLAIN_INDICES]
    for index, source, has_same_dice in _pair_games(stored, descriptions):
        game = stored[source]
        if has_same_dice:
            sources[PLAIN_INDICES[index]] = PLAIN_INDICES[source]
        else:
            game = game.create_new_game().replace(leaves=descriptions[index].leaves)
        fields = game.to_bytes()
        fields = fields[:HASHES_START] + hashes[index] + fields[HASHES_END:]
        result = result.with_game(PLAIN_GAMES[index](*fields))
        if PLAIN_INDICES[source] == snapshot.game_index:
            active_index = PLAIN_INDICES[index]
    return Snapshot(bytes([active_index]) + result.data[1:]), sources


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

"""Gives each description in the settings its stored plain game, wherever the list has moved it.

No state is converted: a game whose dice or countdown have changed starts anew.
"""

from ..annotations import Iterable, Sequence
from .house_rules import PlainRules
from .limits import MAX_PLAIN_GAMES
from .plain_game import PLAIN_GAMES, PlainGame


def match_plain_games(
    stored: Sequence[PlainGame], descriptions: Sequence[PlainRules]
) -> list[tuple[PlainGame, int | None, bool]]:
    """Return each of PLAIN_GAMES, with its index in `stored`, and whether it goes on from there."""
    hashes = [_compute_hashes(rules) for rules in descriptions]
    candidates = [  # the best sorts first
        (not _has_dice(game, descriptions[index], hashes[index]), game.name_hash != name_hash,
         source != index, index, source)
        for index, (name_hash, _, _) in enumerate(hashes)
        for source, game in enumerate(stored)
    ]  # fmt: skip
    matches: list[tuple[PlainGame, int | None, bool]] = [
        (PLAIN_GAMES[index](), None, False) for index in range(MAX_PLAIN_GAMES)
    ]
    for has_other_dice, _, _, index, source in sorted(candidates):
        if matches[index][1] is None and source not in [match[1] for match in matches]:
            game = stored[source]
            if has_other_dice:
                game = game.create_new_game().replace(leaves=descriptions[index].leaves)
            name_hash, low, high = hashes[index]
            fields = dict(
                game.__dict__, name_hash=name_hash, dice_hash_low=low, dice_hash_high=high
            )
            matches[index] = PLAIN_GAMES[index](**fields), source, not has_other_dice
    return matches


def _has_dice(game: PlainGame, rules: PlainRules, hashes: tuple[int, int, int]) -> bool:
    if game.is_available or game.INDEX:
        return (game.dice_hash_low, game.dice_hash_high) == hashes[1:]
    # Releases up to 4.0 stored no hashes, and the countdown in place of the name's.
    has_countdown = game.name_hash == rules.leaves and bool(game.leaves) == bool(rules.leaves)
    is_on_dice = [face in die for face, die in zip(game.faces, rules.dice)]
    return has_countdown and all(is_on_dice) and len(game.faces) in (0, len(rules.dice))


def _compute_hashes(rules: PlainRules) -> tuple[int, int, int]:
    """Return a byte for the name, and two for the dice and countdown. The second is never 0."""
    values = [rules.leaves]
    for die in rules.dice:
        values += sorted(die) + [0]
    high, low = divmod(_compute_hash(values) % (255 * 256), 255)
    return _compute_hash(rules.name.encode()) % 256, low + 1, high


def _compute_hash(values: Iterable[int]) -> int:
    result = 1
    for value in values:
        result = (result * 257 + value) % 1_000_003  # a prime; the product stays a small int
    return result

"""The undoable state: the active game's index, every game's state, and the records."""

from .game import Game
from .games import GAMES
from .house_rules import HouseRules
from .limits import MAX_PLAYERS
from .plain_game import PlainGame
from .plain_matching import match_plain_games
from .value import Value, replace_item

NO_RECORDS = (0,) * MAX_PLAYERS
# Every game is encoded with this many fields, so that a new field moves no other.
MAX_FIELDS = 12
GAME_SIZE = MAX_FIELDS + MAX_PLAYERS


class Snapshot(Value):
    def __init__(
        self,
        game_index: int = 0,
        games: tuple[Game, ...] = (),
        records: tuple[tuple[int, ...], ...] = (),
    ) -> None:
        """`games` and `records` are in the order of GAMES. Missing entries get their defaults."""
        self.game_index = game_index
        self.games = games + tuple([game_class() for game_class in GAMES[len(games) :]])
        # For each game, the best score with 1 to 4 players, or 0.
        self.records = records + (NO_RECORDS,) * (len(GAMES) - len(records))

    @property
    def game(self) -> Game:
        return self.games[self.game_index]

    @property
    def record(self) -> int:
        """The active game's record for its number of players, or 0."""
        return self.records[self.game_index][self.game.players - 1]

    def with_game(self, game: Game) -> "Snapshot":
        """Return a snapshot with `game` active, and its score as the record if it is better."""
        game_index = GAMES.index(type(game))
        snapshot = Snapshot(game_index, replace_item(self.games, game_index, game), self.records)
        if game.score and not 0 < snapshot.record <= game.score:
            return snapshot.with_record(game.players, game.score)
        return snapshot

    def with_game_of(self, other: "Snapshot") -> "Snapshot":
        """Return a snapshot with the active game of `other`, and that game's records."""
        index = other.game_index
        records = replace_item(self.records, index, other.records[index])
        return Snapshot(index, replace_item(self.games, index, other.game), records)

    def with_record(self, players: int, score: int) -> "Snapshot":
        game_records = replace_item(self.records[self.game_index], players - 1, score)
        return self.replace(records=replace_item(self.records, self.game_index, game_records))

    def apply_house_rules(self, house_rules: HouseRules) -> "tuple[Snapshot, list[int | None]]":
        """Also return each game's previous index, or None if it has started anew."""
        games, game_index = list(self.games), self.game_index
        sources: list[int | None] = list(range(len(games)))
        first = GAMES.index(PlainGame)
        stored = [game for game in games if isinstance(game, PlainGame)]
        if isinstance(self.game, PlainGame):
            game_index = 0  # unless it still has a description
        for game, source, goes_on in match_plain_games(stored, house_rules.plain_games):
            index, previous = first + game.INDEX, None if source is None else first + source
            games[index], sources[index] = game, previous if goes_on else None
            if previous == self.game_index:
                game_index = index
        return Snapshot(game_index, tuple(games), self.records), sources

    def to_bytes(self) -> bytes:
        data = bytes([self.game_index])
        for game, game_records in zip(self.games, self.records):
            data += game.to_bytes() + bytes(MAX_FIELDS - len(game.FIELDS)) + bytes(game_records)
        return data


def parse_snapshot(data: bytes) -> Snapshot:
    """The inverse of `Snapshot.to_bytes`. Raises ValueError for an invalid snapshot."""
    game_count = len(data) // GAME_SIZE  # less than now if an earlier release saved it
    if len(data) % GAME_SIZE != 1 or not data[0] < game_count <= len(GAMES):
        raise ValueError(f"unknown game in save: snapshot={data!r}")
    games, records = [], []
    for game_class, offset in zip(GAMES, range(1, len(data), GAME_SIZE)):
        fields_end, records_offset = offset + len(game_class.FIELDS), offset + MAX_FIELDS
        game = game_class(*data[offset:fields_end])
        game_records = tuple(data[records_offset : offset + GAME_SIZE])
        if not game.is_valid() or any(data[fields_end:records_offset]):
            raise ValueError(f"invalid {game.NAME} in save: fields={data[offset:records_offset]!r}")
        if any([record and record not in game.SCORES for record in game_records]):
            raise ValueError(f"invalid {game.NAME} record in save: records={game_records}")
        games.append(game)
        records.append(game_records)
    return Snapshot(data[0], tuple(games), tuple(records))

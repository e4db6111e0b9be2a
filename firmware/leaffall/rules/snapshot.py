"""The undoable state: the active game's index, every game's state, and the records."""

from .game import Game
from .games import GAMES
from .limits import MAX_PLAYERS

# Every game is encoded with this many fields, so that a new field moves no other. Its records
# follow: its best score with 1 to 4 players, or 0.
MAX_FIELDS = 12
GAME_SIZE = MAX_FIELDS + MAX_PLAYERS


class Snapshot:
    """Immutable, and kept encoded: the Pico takes 3 ms to decode a game, and a step needs one."""

    def __init__(self, data: bytes = b"\0", game: Game | None = None) -> None:
        """Games that `data` lacks have not been played. `game` is the active one, if at hand."""
        for game_class in GAMES[len(data) // GAME_SIZE :]:
            data += _encode_fields(game_class()) + bytes(MAX_PLAYERS)
        self.data = data
        self.game_index = data[0]  # into GAMES
        self._game = game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and self.data == other.data

    @property
    def game(self) -> Game:
        self._game = self._game or self.decode_game(self.game_index)
        return self._game

    @property
    def games(self) -> tuple[Game, ...]:
        return tuple([self.decode_game(index) for index in range(len(GAMES))])

    @property
    def records(self) -> list[tuple[int, ...]]:
        return [tuple(self.get_entry(index)[MAX_FIELDS:]) for index in range(len(GAMES))]

    @property
    def record(self) -> int:
        """The active game's record for its number of players, or 0."""
        return self.data[self._get_record_offset(self.game.players)]

    def get_entry(self, index: int) -> bytes:
        """Return the encoded fields and records of the game at `index`."""
        return self.data[1 + index * GAME_SIZE : 1 + (index + 1) * GAME_SIZE]

    def decode_game(self, index: int) -> Game:
        return GAMES[index](*self.get_entry(index))

    def with_game(self, game: Game) -> "Snapshot":
        """Return a snapshot with `game` active, and its score as the record if it is better."""
        snapshot = self._with_entry(GAMES.index(type(game)), _encode_fields(game), game)
        if game.score and not 0 < snapshot.record <= game.score:
            return snapshot.with_record(game.players, game.score)
        return snapshot

    def with_game_of(self, other: "Snapshot") -> "Snapshot":
        """Return a snapshot with the active game of `other`, and that game's records."""
        return self._with_entry(other.game_index, other.get_entry(other.game_index))

    def with_record(self, players: int, score: int) -> "Snapshot":
        offset = self._get_record_offset(players)
        return Snapshot(self.data[:offset] + bytes([score]) + self.data[offset + 1 :])

    def _with_entry(self, index: int, entry: bytes, game: Game | None = None) -> "Snapshot":
        data, offset = bytearray(self.data), 1 + index * GAME_SIZE
        data[0], data[offset : offset + len(entry)] = index, entry
        return Snapshot(bytes(data), game)

    def _get_record_offset(self, players: int) -> int:
        return self.game_index * GAME_SIZE + MAX_FIELDS + players


def _encode_fields(game: Game) -> bytes:
    return game.to_bytes() + bytes(MAX_FIELDS - len(game.FIELDS))


NEW_SNAPSHOT = Snapshot()


def parse_snapshot(data: bytes, valid: Snapshot = NEW_SNAPSHOT) -> Snapshot:
    """Raises ValueError for an invalid snapshot. A game that is as in `valid` is not checked."""
    game_count = len(data) // GAME_SIZE  # less than now if an earlier release saved it
    if len(data) % GAME_SIZE != 1 or not data[0] < game_count <= len(GAMES):
        raise ValueError(f"unknown game in save: snapshot={data!r}")
    snapshot = Snapshot(data)
    for index in range(game_count):
        entry = snapshot.get_entry(index)
        if entry == valid.get_entry(index):
            continue
        game, records = snapshot.decode_game(index), entry[MAX_FIELDS:]
        if not game.is_valid() or any(entry[len(game.FIELDS) : MAX_FIELDS]):
            raise ValueError(f"invalid {game.NAME} in save: fields={entry[:MAX_FIELDS]!r}")
        if any([record and record not in game.SCORES for record in records]):
            raise ValueError(f"invalid {game.NAME} record in save: records={tuple(records)}")
    return snapshot

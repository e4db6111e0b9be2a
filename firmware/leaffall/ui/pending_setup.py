"""The set-up model, shared by the LEDs and the browser's dialog."""

from ..annotations import Sequence
from ..rules.app_state import AppState
from ..rules.game import Game
from ..rules.undo import CAUSE_SETUP
from ..saving.restore_store import RestorePoint

# The fields besides a game's other options. Every value is an integer.
GAME = "game"  # an index into `games` + `points`
PLAYER_COUNT, NEXT_PLAYER = "players", "next_player"
SOUND = "sound"
CLEAR_RECORD = "clear_record"  # the number of players whose record is cleared, or 0


class PendingSetup:
    """Collects changes to the fields. The state is untouched until `apply_changes`."""

    def __init__(self, state: AppState, points: Sequence[RestorePoint] = ()) -> None:
        self.games = _list_game_choices(state)
        self._points = points
        self._state = state
        self._values = {GAME: 0, SOUND: int(state.sound), CLEAR_RECORD: 0}
        self._options: dict[int, dict[str, int]] = {}  # by the value of GAME
        self._update_game()

    @property
    def record(self) -> int:
        return self._state.snapshot.with_game(self.game.create_new_game()).record

    @property
    def ends_running_game(self) -> bool:
        return self._get_stored_game().is_running and not self.game.player

    @property
    def needs_confirmation(self) -> bool:
        is_destructive = self.ends_running_game or bool(self._values[CLEAR_RECORD])
        return is_destructive and not self.point

    def list_game_fields(self) -> list[str]:
        game = self._get_editable_game()
        names = [name for name, _ in game.list_options()]
        return names + [NEXT_PLAYER] if game.players > 1 else names

    def list_values(self, name: str) -> Sequence[int]:
        if name == GAME:
            return range(len(self.games) + len(self._points))
        if name == NEXT_PLAYER:
            return range(1, self.game.players + 1)
        if name == CLEAR_RECORD:
            return 0, self.game.players
        return (0, 1) if name == SOUND else dict(self._get_editable_game().list_options())[name]

    def get_value(self, name: str) -> int:
        if name in self._values:
            return self._values[name]
        return int(getattr(self._get_editable_game(), name))

    def set_value(self, name: str, value: int) -> None:
        if name in (GAME, PLAYER_COUNT):
            self._values[CLEAR_RECORD] = 0  # it was another game's record
        if name in self._values:
            self._values[name] = value
        else:
            self._options.setdefault(self._values[GAME], {})[name] = value
        self._update_game()

    def cycle_value(self, name: str, step: int = 1) -> None:
        values = list(self.list_values(name))
        self.set_value(name, values[(values.index(self.get_value(name)) + step) % len(values)])

    def apply_changes(self) -> AppState:
        """Return the state with every change, as one undo step."""
        state, point = self._state, self.point
        if point:
            return state.restore_point(point)
        snapshot = state.snapshot
        if self.game != state.game:
            snapshot = snapshot.with_game(self.game)
        if self._values[CLEAR_RECORD]:
            snapshot = snapshot.with_record(self._values[CLEAR_RECORD], 0)
        if snapshot != state.snapshot:
            is_new_game = not self.game.player and self.game != self._get_stored_game()
            state = state.push_step(CAUSE_SETUP, snapshot, b"" if is_new_game else None)
        return state.with_sound(bool(self._values[SOUND]))

    def _update_game(self) -> None:
        """Apply the options afresh, so that a value that is back where it was is no change."""
        choice = self._values[GAME]
        point_index = choice - len(self.games)
        # A selected restore point overrides every other change.
        self.point = self._points[point_index].decode_state() if point_index >= 0 else None
        self.game = self.point.game if self.point else self.games[choice]
        options = self._options.get(choice, {})
        for name in sorted(options, key=lambda name: name != PLAYER_COUNT):
            value = options[name]
            # Another number of players is a new game, which has other fields and values.
            is_allowed = name in self.list_game_fields() and value in self.list_values(name)
            if is_allowed and value != self.get_value(name):
                self.game = self._get_editable_game().with_option(name, value)

    def _get_editable_game(self) -> Game:
        """The fields of a game that has ended are those of the next one."""
        return self.game.create_new_game() if self.game.outcome else self.game

    def _get_stored_game(self) -> Game:
        return next(game for game in self._state.snapshot.games if type(game) is type(self.game))


def _list_game_choices(state: AppState) -> list[Game]:
    """The present game and then each other: as it is, if that differs, and new."""
    games, index, present = state.snapshot.games, state.snapshot.game_index, state.game
    choices = [present] if present.player else []
    choices.append(present.create_new_game())
    for game in games[index + 1 :] + games[:index]:
        if not game.is_available:
            continue
        if game.is_running:
            choices.append(game)
        counts = dict(game.OPTIONS)[PLAYER_COUNT]
        choices.append(
            game.with_option(PLAYER_COUNT, max(min(counts), min(present.players, max(counts))))
        )
    return choices

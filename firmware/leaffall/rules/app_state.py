"""The whole saved state, and the steps that change it."""

from ..annotations import Sequence
from . import undo
from .game import Game, RandomChoice
from .games import GAMES
from .house_rules import HouseRules
from .plain_matching import PlainGameMatch, has_other_plain_games
from .snapshot import Snapshot, parse_snapshot
from .undo import CAUSE_PLAY, CAUSE_RESTORE, CAUSE_ROLL
from .value import Value, replace_item

# Shared with the redo faces. The longest game has 69 steps, which take 290 bytes.
MAX_HISTORY_SIZE = 352
MAX_REDO_FACES = 255  # of one game; the save has one byte for their number
NEW_GAME_MARKER = b"\x00"  # among the redo faces: an unplayed game's face, where ROLL started it


class AppState(Value):
    """A method that changes nothing returns `self`, so callers can compare by identity."""

    def __init__(
        self,
        snapshot: Snapshot | None = None,
        sound: bool = True,
        history: bytes = b"",
        redo_faces: tuple[bytes, ...] = (),
    ) -> None:
        self.snapshot = snapshot or Snapshot()
        self.sound = sound
        self.history = history  # see undo.py
        # For each game, the undone faces in the order in which they will be rolled again.
        self.redo_faces = redo_faces + (b"",) * (len(GAMES) - len(redo_faces))

    @property
    def game(self) -> Game:
        return self.snapshot.game

    @property
    def active_redo_faces(self) -> bytes:
        return self.redo_faces[self.snapshot.game_index]

    @property
    def last_cause(self) -> int | None:
        """None if there is no step to undo."""
        return undo.get_last_cause(self.history)

    def roll_die(self, house_rules: HouseRules, rng: RandomChoice) -> "AppState":
        """Return the next turn or, once the game has ended, a new game with the same options."""
        game, redo_faces = self.game, self.active_redo_faces
        cause = CAUSE_PLAY

        def draw_face(faces: Sequence[int]) -> int:
            nonlocal cause
            cause = CAUSE_ROLL
            return redo_faces[0] if redo_faces and redo_faces[0] in faces else rng(faces)

        if game.outcome:
            game, cause = game.create_new_game(), CAUSE_ROLL
            if not redo_faces.startswith(NEW_GAME_MARKER):  # they belong to the game that has ended
                return self.push_step(cause, self.snapshot.with_game(game), redo_faces=b"")
        else:
            game = game.roll_die(house_rules, draw_face)
        state = self.with_redo_faces(redo_faces[1:]) if cause == CAUSE_ROLL else self
        return state.push_step(cause, self.snapshot.with_game(game))

    def apply_hooray(self) -> "AppState":
        game = self.game.apply_hooray()
        if game == self.game:
            return self
        return self.push_step(CAUSE_PLAY, self.snapshot.with_game(game))

    def apply_house_rules(self, house_rules: HouseRules) -> "AppState":
        """A plain game with other dice starts anew, and only its own undo steps are dropped."""
        if not has_other_plain_games(self.snapshot, house_rules.plain_games):
            return self
        match, data = PlainGameMatch(self.snapshot, house_rules.plain_games), self.snapshot.data
        history = undo.convert_history(self.history, data, match.convert_snapshot)
        faces = [b"" if source is None else self.redo_faces[source] for source in match.sources]
        return AppState(Snapshot(match.convert_snapshot(data)), self.sound, history, tuple(faces))

    def restore_point(self, point: "AppState") -> "AppState":
        """Return the state with `point`'s snapshot and sound. A run of restores is one step."""
        state = self.undo_step() if self.last_cause == CAUSE_RESTORE else self
        state = state.push_step(CAUSE_RESTORE, point.snapshot, point.active_redo_faces)
        return state.with_sound(point.sound)

    def restore_game(self, point: "AppState") -> "AppState":
        """Restore only the game that is active in `point`, with its records."""
        snapshot = self.snapshot.with_game_of(point.snapshot)
        return self.restore_point(point.replace(snapshot=snapshot, sound=self.sound))

    def undo_step(self) -> "AppState":
        cause = self.last_cause
        if cause is None:
            return self
        history, data, faces = undo.revert_last_step(self.history, self.snapshot.data)
        try:
            snapshot = parse_snapshot(data, valid=self.snapshot)
        except ValueError:
            return self  # an invalid delta ends the history; the current state is still valid
        if faces is None:
            undone_face = bytes([self.game.face]) if cause == CAUSE_ROLL else b""
            faces = undone_face + self.active_redo_faces
        return AppState(snapshot, self.sound, history, self.with_redo_faces(faces).redo_faces)

    def with_sound(self, sound: bool) -> "AppState":
        """Adds no undo delta: BACK never changes the sound."""
        return self if sound == self.sound else self.replace(sound=sound)

    def with_redo_faces(self, faces: bytes) -> "AppState":
        """Replace the active game's redo faces. Too many lose those that were undone first."""
        if faces == self.active_redo_faces:
            return self
        index = self.snapshot.game_index
        return self.replace(redo_faces=replace_item(self.redo_faces, index, faces[:MAX_REDO_FACES]))

    def push_step(
        self, cause: int, snapshot: Snapshot, redo_faces: bytes | None = None
    ) -> "AppState":
        """Return the state at `snapshot`, with an undo delta that leads back to this one.

        `redo_faces` replace those of the game that is then active, until the step is undone.
        """
        delta = undo.create_delta(self.snapshot.data, snapshot.data, cause)
        state = AppState(snapshot, self.sound, self.history, self.redo_faces)
        if redo_faces is not None and redo_faces != state.active_redo_faces:
            delta = undo.create_faces_delta(state.active_redo_faces) + delta
            state = state.with_redo_faces(redo_faces)
        max_size = max(len(delta), MAX_HISTORY_SIZE - sum(map(len, state.redo_faces)))
        return AppState(snapshot, self.sound, (self.history + delta)[-max_size:], state.redo_faces)

"""The dialog's Game and Restore panels: describes their options, and applies a choice."""

from leaffall.rules.app_state import AppState
from leaffall.rules.game import Game
from leaffall.saving.framing import SAVE_NAME
from leaffall.ui.application import Application
from leaffall.ui.pending_setup import CLEAR_RECORD, GAME, PLAYER_COUNT, PendingSetup
from leaffall.ui.restorer import LONG_IDLE_MS

from .browser_storage import BrowserStorage
from .messages.game_messages import GameMessages
from .messages.games import create_messages
from .option_groups import create_group, create_number_group
from .translation import _, ngettext

# Besides the fields of PendingSetup, in which GAME is here an index into GAMES.
START, RESTORE = "start", "restore"


class SetupDialog:
    """Its rows of records and restore points are fixed when it is created.

    A choice marks a row and never removes one, so no control moves under a finger.
    """

    def __init__(self, app: Application, storage: BrowserStorage, chosen_counts: set[int]) -> None:
        """`chosen_counts` collects the indices of the games whose players have been chosen."""
        self.house_rules = app.house_rules
        self._app = app
        self._chosen_counts = chosen_counts
        self._initial_state = state = app.state
        # Each is (state, time, whether a break followed). The present lets a restore be taken back.
        self._rows = [(state, storage.get_time_ms(SAVE_NAME), False)]
        for point in sorted(app.list_restore_points(), key=lambda point: -point.sequence_number):
            state, time_ms = point.decode_state(), storage.get_time_ms(point.slot)
            # Loading the page makes an idle point too, however soon play goes on.
            has_gap = time_ms and self._rows[-1][1] - time_ms >= LONG_IDLE_MS
            if not any(_is_current(state, row[0]) for row in self._rows):
                self._rows.append((state, time_ms, bool(has_gap) and point.is_idle))

    def apply_choice(self, name: str, value: int) -> None:
        """The choice takes effect at once."""
        app = self._app
        if name == RESTORE:
            if not _is_current(self._rows[value][0], app.state):
                app.restore_game(self._rows[value][0])
        elif name == GAME:
            game = app.state.snapshot.games[value]
            is_set_up = value in self._chosen_counts or game == self._initial_state.game
            select_game(app, game, keeps_players=is_set_up and not game.player)
        else:
            pending = PendingSetup(app.state)
            if name == PLAYER_COUNT:
                self._chosen_counts.add(app.state.snapshot.game_index)
            elif name == START:
                name, value = GAME, pending.games.index(app.game.create_new_game())
            pending.set_value(name, value)
            app.apply_setup(pending)

    def describe_sections(self) -> dict[str, list[dict[str, object]]]:
        """Return the groups for each element of index.html, by its id."""
        snapshot, game_messages = self._app.state.snapshot, self._create_messages(self._app.game)
        games = [
            {
                "value": index,
                "label": self._create_messages(game).get_title(),
                "icons": [self._create_messages(game).ICON],
                "chosen": index == snapshot.game_index,
            }
            for index, game in enumerate(snapshot.games)
            if game.is_available
        ]
        start = [{"value": 1, "label": _("New game")}]
        points = [self._describe_point(index) for index in range(len(self._rows))]
        return {
            "games": [create_group(GAME, "", games), create_group(START, "", start)],
            "groups": self._describe_fields(),
            "records": self._describe_records(game_messages),
            "points": [create_group(RESTORE, "", points)],
        }

    def _describe_fields(self) -> list[dict[str, object]]:
        pending = PendingSetup(self._app.state)
        get_label = self._create_messages(pending.game).get_option_label
        groups = [
            create_number_group(
                name, get_label(name), sorted(pending.list_values(name)), pending.get_value(name)
            )
            for name in pending.list_game_fields()
        ]
        note = _("This game is over. Changing a number below starts the next game.")
        return [create_group("", "", note=note)] + groups if pending.game.outcome else groups

    def _describe_records(self, game_messages: GameMessages) -> list[dict[str, object]]:
        index, initial = self._app.state.snapshot.game_index, self._initial_state
        records = zip(self._app.state.snapshot.records[index], initial.snapshot.records[index])
        return [
            create_group(
                CLEAR_RECORD,
                _format_players(players),
                [{"value": players, "label": _("Clear"), "disabled": not record}],
                note=game_messages.describe_record(record or initial_record),
            )
            for players, (record, initial_record) in enumerate(records, 1)
            if record or initial_record
        ]

    def _describe_point(self, index: int) -> dict[str, object]:
        state, time_ms, is_before_break = self._rows[index]
        game, game_messages = state.game, self._create_messages(state.game)
        lines = [_format_players(game.players)] + game_messages.get_status()
        if game.players > 1 and not game.outcome:
            lines.append(game_messages.describe_next_roll())
        if state.snapshot.record:
            lines.append(game_messages.describe_record(state.snapshot.record))
        return {
            "value": index,
            "label": game_messages.get_title(),
            "title": game_messages.announce_face() if game.player else "",
            "icons": game_messages.list_state_icons(),
            "timeMs": time_ms,
            "badge": _("There was a pause here.") if is_before_break else "",
            "text": "\n".join(lines),
            "chosen": _is_current(state, self._app.state),
        }

    def _create_messages(self, game: Game) -> GameMessages:
        return create_messages(game, self.house_rules)


def select_game(app: Application, game: Game, keeps_players: bool = False) -> None:
    """Make the game of that type active. A new one takes the present game's players by default."""
    pending = PendingSetup(app.state)
    index = [type(choice) for choice in pending.games].index(type(game))
    if keeps_players:
        pending.games[index] = game
    pending.set_value(GAME, index)
    app.apply_setup(pending)


def _is_current(point: AppState, state: AppState) -> bool:
    return state.snapshot.with_game_of(point.snapshot) == state.snapshot


def _format_players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)

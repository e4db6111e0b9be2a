"""Describes the set-up model's options for the page's dialog, and applies a choice."""

from leaffall.rules.app_state import AppState
from leaffall.rules.game import Game
from leaffall.rules.games import GAMES
from leaffall.ui.application import Application
from leaffall.ui.pending_setup import GAME, NEXT_PLAYER, PendingSetup

from .browser_storage import BrowserStorage
from .messages.game_messages import GameMessages
from .messages.games import create_messages
from .translation import _, ngettext

# Besides the fields of PendingSetup, in which GAME is here an index into GAMES.
START = "start"
NEW_GAME, FIRST_RESTORE_POINT = 1, 2  # its values


class SetupDialog:
    """Its rows of records and restore points are fixed when it is created.

    A choice marks a row and never removes one, so no control moves under a finger.
    """

    def __init__(self, app: Application, storage: BrowserStorage) -> None:
        self._app = app
        state = app.state
        self._initial_records = state.snapshot.records
        # The present comes first, so that a restore can be taken back.
        self._points = [state]
        self._ages: list[int | None] = [0]  # in seconds
        for point in app.list_restore_points():
            point_state = point.decode_state()
            if not any(_is_current(point_state, other) for other in self._points):
                self._points.append(point_state)
                self._ages.append(storage.get_age_seconds(point.slot))

    def apply_choice(self, name: str, value: int) -> None:
        """The choice takes effect at once."""
        app = self._app
        if name == START and value != NEW_GAME:
            point = self._points[value - FIRST_RESTORE_POINT]
            if not _is_current(point, app.state):
                app.restore_game(point)
            return
        pending = PendingSetup(app.state)
        if name == GAME:
            value = [type(game) for game in pending.games].index(GAMES[value])
        elif name == START:
            name, value = GAME, pending.games.index(app.game.create_new_game())
        pending.set_value(name, value)
        app.apply_setup(pending)

    def describe_options(self) -> dict[str, object]:
        state = self._app.state
        pending = PendingSetup(state)
        games = [
            {
                "value": index,
                "label": self._create_messages(other).get_title(),
                "icons": [self._create_messages(other).ICON],
                "chosen": index == state.snapshot.game_index,
            }
            for index, other in enumerate(state.snapshot.games)
            if other.is_available
        ]
        points = [
            {
                "value": FIRST_RESTORE_POINT + index,
                "picture": self._create_messages(point.game).list_state_icons(),
                "title": self._create_messages(point.game).get_title(),
                "text": "\n".join(_list_point_lines(point, self._create_messages(point.game))),
                "age": self._ages[index],
                "chosen": _is_current(point, state),
            }
            for index, point in enumerate(self._points)
        ]
        return {
            "games": {"name": GAME, "options": games},
            "groups": [self._describe_group(pending, name) for name in pending.list_game_fields()],
            "picture": self._create_messages(state.game).list_state_icons(),
            "records": self._describe_records(state),
            "points": points,
        }

    def _describe_records(self, state: AppState) -> list[dict[str, object]]:
        game_index, game_messages = state.snapshot.game_index, self._create_messages(state.game)
        records = zip(state.snapshot.records[game_index], self._initial_records[game_index])
        return [
            {
                "value": players,
                "title": _format_players(players),
                "text": game_messages.describe_record(record or initial_record),
                "cleared": not record,
            }
            for players, (record, initial_record) in enumerate(records, 1)
            if record or initial_record
        ]

    def _describe_group(self, pending: PendingSetup, name: str) -> dict[str, object]:
        return {
            "name": name,
            "label": self._create_messages(pending.game).get_option_label(name),
            "options": [
                {
                    "value": value,
                    "label": str(value),
                    "icons": [f"acorn-{value}"] if name == NEXT_PLAYER else [],
                    "chosen": value == pending.get_value(name),
                }
                for value in sorted(pending.list_values(name))
            ],
        }

    def _create_messages(self, game: Game) -> GameMessages:
        return create_messages(game, self._app.house_rules)


def _is_current(point: AppState, state: AppState) -> bool:
    return state.snapshot.with_game_of(point.snapshot) == state.snapshot


def _list_point_lines(point: AppState, game_messages: GameMessages) -> list[str]:
    game, record = point.game, point.snapshot.record
    players = _format_players(game.players)
    if game.players > 1 and not game.player:
        players += " · " + _("Player {player} starts.").format(player=game.next_player)
    lines = [players] + game_messages.get_status()
    return lines + [game_messages.describe_record(record)] if record else lines


def _format_players(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)

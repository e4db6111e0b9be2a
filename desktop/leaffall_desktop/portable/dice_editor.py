"""The dialog's Dice panel: the list of games, or the draft of one, which is checked on saving."""

from leaffall.rules.game import Game
from leaffall.rules.games import GAMES
from leaffall.rules.house_rules import FIRST_COLOUR, LEAF, PLAIN_FACES, STAR, PlainRules
from leaffall.rules.plain_game import PLAIN_GAMES, PlainGame
from leaffall.settings.keys import SCHEMAS
from leaffall.settings.plain_games import MAX_GAME_NAME_LENGTH, to_json_game
from leaffall.settings.schemas import SettingsError, to_json_value
from leaffall.ui.application import Application

from .dice_draft import DICE_KEYS, DiceDraft
from .messages.games import create_messages
from .option_groups import create_group
from .setup_dialog import select_game
from .stored_settings import StoredSettings
from .translation import N_, _

_PIPS = 1, 2, 3, 4, 5, 6
_COLOURS = tuple(range(FIRST_COLOUR, len(PLAIN_FACES) + 1))
_RED, _ORANGE, _YELLOW, _GREEN, _BLUE, _PURPLE = _COLOURS
PRESETS = [
    PlainRules((_PIPS,), N_("1 to 6")),
    PlainRules(((1, 1, 2, 2, 3, 3),), N_("1 to 3")),
    PlainRules((_PIPS, _PIPS), N_("Two dice")),
    PlainRules((_COLOURS,), N_("Six colours")),
    PlainRules((_COLOURS, _COLOURS), N_("Two colour dice")),
    PlainRules(((_RED, _YELLOW, _GREEN, _BLUE, STAR, LEAF),), N_("Five leaves"), leaves=5),
]


class DiceEditor:
    def __init__(self, app: Application, stored: StoredSettings) -> None:
        self.draft: DiceDraft | None = None
        self._app = app
        self._stored = stored
        self._error = ""  # why the last choice did not save the draft

    def apply_choice(self, name: str, value: int) -> None:
        self._error = ""
        if name == "dice_edit":
            game = self._app.state.snapshot.games[value]
            self.draft = DiceDraft(game, self._get_rules(game))
        elif name == "dice_add":
            self.draft = DiceDraft(PLAIN_GAMES[len(self._list_plain_games())](), PRESETS[value])
            self.draft.name = _(self.draft.name)[:MAX_GAME_NAME_LENGTH]
        elif name == "dice_reset":
            self.store_values(self._stored.site_house_rules)
        elif name == "dice_delete":
            games = self._list_plain_games()
            self.store_values({"plain_games": games[:value] + games[value + 1 :]})
        elif name == "dice_finish":
            self._error = self._save_draft(self.draft) if value and self.draft else ""
            self.draft = self.draft if self._error else None
        elif self.draft:
            self.draft.apply_choice(name, value)

    def store_values(self, values: dict[str, object]) -> None:
        """`values` are house rules, as in a settings file. This closes any draft."""
        self._stored.set_values(values)
        self._app.set_house_rules(self._stored.settings)
        self.draft = None

    def describe_groups(self) -> list[dict[str, object]]:
        return self._describe_draft(self.draft) if self.draft else self._describe_games()

    def _describe_games(self) -> list[dict[str, object]]:
        games = [
            {"value": index, "label": self._get_title(game), "icons": self._list_icons(game)}
            for index, game in enumerate(self._app.state.snapshot.games)
            if game.is_available and game.NAME in DICE_KEYS
        ]
        presets = [
            {"value": index, "label": _(rules.name), "icons": self._list_icons(PlainGame(), rules)}
            for index, rules in enumerate(PRESETS)
        ]
        limit = ""
        if len(self._list_plain_games()) == len(PLAIN_GAMES):
            presets = []
            limit = _("Leaffall holds four games of your own. To add one, first delete another.")
        question = _("Reset all dice and rules? This deletes the games that you have added.")
        reset = {"value": 1, "label": _("Reset dice and rules"), "question": question}
        return [
            create_group("dice_edit", _("Tap a game to change its dice"), games),
            create_group("dice_add", _("Add a game, starting from"), presets, note=limit),
            create_group("dice_reset", "", [reset]),
        ]

    def _describe_draft(self, draft: DiceDraft) -> list[dict[str, object]]:
        buttons = [{"value": 0, "label": _("Cancel")}, {"value": 1, "label": _("Save")}]
        groups = [create_group("dice_finish", "", buttons, alert=self._error)]
        game = self._app.state.snapshot.games[GAMES.index(type(draft.game))]
        if not isinstance(game, PlainGame):
            note = _("The rulebook does not show this die, so we guessed. Make it match yours.")
            groups.append(create_group("", self._get_title(game), note=note))
        elif game.is_running:
            note = _("If you save other faces or another countdown, the running game ends.")
            groups.append(create_group("", "", note=note))
        groups += draft.describe_groups(self._app.house_rules)
        if isinstance(game, PlainGame) and game.is_available and self._list_plain_games()[1:]:
            question = _("Delete {game}? This cannot be undone.").format(game=self._get_title(game))
            button = {"value": game.INDEX, "label": _("Delete this game"), "question": question}
            groups.append(create_group("dice_delete", "", [button]))
        return groups

    def _save_draft(self, draft: DiceDraft) -> str:
        """Return why the draft is invalid, or "" once it is stored."""
        game, rules, key = draft.game, draft.build_rules(), DICE_KEYS[draft.game.NAME][0]
        if not isinstance(game, PlainGame):
            self.store_values({key: to_json_value(rules.dice[0], SCHEMAS[key])})
            return ""
        if rules.leaves and (len(rules.dice) > 1 or LEAF not in rules.dice[0]):
            return _("A countdown needs one die with a leaf. Change the dice, or choose 0 leaves.")
        games = self._list_plain_games()
        before, after = games[: game.INDEX], games[game.INDEX + 1 :]
        # Of two games with equal dice, only the name's hash tells which stored state is whose.
        others = [r for i, r in enumerate(self._app.house_rules.plain_games) if i != game.INDEX]
        if any([r.name == rules.name or r.get_hashes() == rules.get_hashes() for r in others]):
            return _("Please give this game a name that no other game has.")
        try:
            self.store_values({key: before + [to_json_game(rules)] + after})
        except SettingsError:
            return _("This name cannot be used. Please type another, of up to 20 characters.")
        if not game.is_available:
            select_game(self._app, game)
        return ""

    def _list_plain_games(self) -> list[dict[str, object]]:
        return [to_json_game(rules) for rules in self._app.house_rules.plain_games]

    def _get_rules(self, game: Game) -> PlainRules:
        value = getattr(self._app.house_rules, DICE_KEYS[game.NAME][0])
        return value[game.INDEX] if isinstance(game, PlainGame) else PlainRules((value,))

    def _get_title(self, game: Game) -> str:
        return create_messages(game, self._app.house_rules).get_title()

    def _list_icons(self, game: Game, rules: PlainRules | None = None) -> list[str]:
        return [
            create_messages(game.replace(face=face), self._app.house_rules).list_face_icons()[0]
            for die in (rules or self._get_rules(game)).dice
            for face in die
        ]

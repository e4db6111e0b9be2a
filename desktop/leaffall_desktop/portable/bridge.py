"""The interface for the page's JavaScript: contacts and time in, a view as JSON out."""

import json
import random

from leaffall.annotations import Callable
from leaffall.rules.app_state import AppState
from leaffall.saving.envelope import decode_save
from leaffall.saving.framing import SAVE_NAME
from leaffall.saving.save_manager import SaveManager
from leaffall.settings.formatter import format_document
from leaffall.settings.keys import HOUSE_RULE_KEYS, SCHEMAS
from leaffall.settings.validator import parse_settings
from leaffall.ui.application import Application
from leaffall.ui.gestures import RELEASE_MS
from leaffall.ui.panel import SEASON_SHIFT

from . import messages, scene_state, toy_settings, translation
from .announcer import Announcer
from .browser_storage import BrowserStorage
from .dice_editor import DiceEditor
from .option_groups import create_group
from .setup_dialog import SetupDialog
from .stored_settings import StoredSettings, get_house_rules
from .translation import _

SPEECH = "speech"  # the name of a switch, and of the file that stores it
RULE_SWITCHES = [key for key in HOUSE_RULE_KEYS if SCHEMAS[key] == ("bool",)]
SPEECH_OFF = b"\x00"
DIVERGED_PREFIX = "diverged/"  # of the file of each save that lost a merge in storage_entries.js


class Bridge:
    def __init__(self, call_storage: Callable[..., str], settings: str, seed: int) -> None:
        random.seed(seed)
        self._storage = BrowserStorage(call_storage)
        self._site_settings = parse_settings(settings.encode(), has_screen=True)
        self._dialog: SetupDialog | None = None
        self._chosen_counts: set[int] = set()  # see SetupDialog
        self._late_state: AppState | None = None  # it has replaced the game on screen
        self._load_state()

    def reload_state(self) -> None:
        """Restart from the stored files, which another tab or late storage has changed."""
        state, stored, draft = self._app.state, self._stored, self._editor.draft
        has_diverged = self._load_state()
        if get_house_rules(stored.settings) == get_house_rules(self._stored.settings):
            self._editor.draft = draft
        is_late = has_diverged or self._storage.get_status() == "unread"
        if is_late and self._app.game != state.game:
            self._late_state = self._app.state
            self._app.add_restore_point(state.apply_house_rules(self._stored.settings))
        if self._dialog:
            self.open_setup()

    def set_catalogue(self, catalogue_json: str) -> None:
        translation.set_catalogue(json.loads(catalogue_json))
        self._announcer.cancel_speech()

    def advance_time(self, ms: int) -> None:
        self._app.advance_time(ms)

    def flush_pending(self) -> None:
        """Complete and save the last press, because a hidden page may never run again."""
        self.advance_time(RELEASE_MS)
        self._run_jobs()
        self._announcer.cancel_speech()

    def set_contact(self, button: int, closed: bool) -> int:
        """Return the frame, so that the page can paint it before it asks for the whole view."""
        self._app.set_contact(button, closed)
        return self._app.frame

    def report_activity(self) -> None:
        """Handle a touch or key that is not one of the buttons."""
        self._app.record_activity()

    def open_setup(self) -> None:
        """Call this whenever a panel of the dialog appears, and before the two methods below."""
        self._run_jobs()
        self._dialog = SetupDialog(self._app, self._storage, self._chosen_counts)

    def get_setup_options(self) -> str:
        assert self._dialog
        if self._dialog.house_rules is not self._app.house_rules:
            self.open_setup()  # a row may show a game that has been changed or deleted
        house_rules = get_house_rules(self._stored.settings)
        switches = {key: house_rules[key] for key in RULE_SWITCHES}
        dice = self._editor.describe_groups()
        if self._storage.get_status() == "unread":
            note = _("Your dice are still loading. Please wait, or load the page again.")
            dice = [create_group("dice_loading", "", note=note)]
        options = {
            "sections": dict(self._dialog.describe_sections(), dice=dice),
            "switches": dict(switches, sound=self._app.state.sound, speech=self._is_speech_enabled),
            "settingsFile": format_document(house_rules),
        }
        return json.dumps(options)

    def apply_setup_choice(self, name: str, value: int) -> None:
        assert self._dialog
        self.report_activity()
        if name == SPEECH:
            self._is_speech_enabled = bool(value)
            self._storage.write(SPEECH, bytes([value]))
            self._announcer.cancel_speech()
        elif name in RULE_SWITCHES:
            self._editor.store_values({name: bool(value)})
        elif name.startswith("dice_"):
            self._editor.apply_choice(name, value)
        else:
            self._dialog.apply_choice(name, value)

    def set_game_name(self, name: str) -> None:
        if self._editor.draft:
            self._editor.draft.name = name

    def get_toy_options(self, build: str) -> str:
        return toy_settings.describe_file(self._stored.settings, build)

    def preview_settings(self, text: str) -> str:
        if self._storage.get_status() == "unread":  # a change now would erase the stored dice
            error = _("Your dice are still loading. Please wait, or load the page again.")
            return json.dumps({"error": error})
        return toy_settings.describe_import(self._stored.settings, text)

    def replace_settings(self, text: str) -> None:
        """Replace every house rule with that of `text`, which is a valid settings file."""
        self._editor.store_values(get_house_rules(parse_settings(text.encode(), has_screen=True)))

    def get_view(self) -> str:
        app = self._app
        self._run_jobs()
        self._saves.is_failing = self._storage.get_status() != "ok"  # no write raises an error
        frame, speech = app.frame, self._announcer.update_text()
        view = {
            "frame": frame,
            "idleFrame": app.idle_frame,
            "season": frame >> SEASON_SHIFT,
            "parts": scene_state.list_visible_parts(app),
            "tone": app.tone,
            "speech": speech if self._is_speech_enabled and app.state.sound else None,
            "deadline": app.deadline_ms,
            "awake": app.is_awake,
            "status": messages.get_status(app),
            "instructions": messages.list_instructions(app),
            "hint": messages.get_hint(app, separator="\n"),
            "rejected": app.rejected_button is not None,
            "warning": messages.get_warning(self._saves) or self._get_warning(),
        }
        return json.dumps(view)

    def _load_state(self) -> bool:
        """Return whether a diverged save has become a restore point."""
        self._stored = StoredSettings(self._storage, self._site_settings)
        self._is_speech_enabled = self._storage.read(SPEECH) != SPEECH_OFF
        self._saves = SaveManager(self._storage)
        self._app = Application(self._saves, random.choice, self._stored.settings, has_dialog=True)
        self._announcer = Announcer(self._app)
        self._editor = DiceEditor(self._app, self._stored)
        self._run_jobs(SAVE_NAME)  # which rewrites an earlier release's save
        names = self._storage.list_names()
        for name in [name for name in names if name.startswith(DIVERGED_PREFIX)]:
            try:
                state = decode_save(self._storage.read(name) or b"")
            except ValueError:
                continue  # damaged or from a newer release, so the file stays
            self._app.add_restore_point(state.apply_house_rules(self._stored.settings))
            self._run_jobs(name)
            self._storage.delete(name)  # committed together with the point
        return any(self._storage.read(name) is None for name in names)

    def _run_jobs(self, source_name: str = "") -> None:
        self._storage.source_name = source_name
        while self._app.run_job():
            pass

    def _get_warning(self) -> str:
        if self._stored.was_rejected:
            return _("Your dice could not be read. Please set them again under the cog.")
        if self._app.state is self._late_state:
            return _("Your saved game is back. The other is in Restore, under the cog.")
        return ""

"""The interface for the page's JavaScript: contacts and time in, a view as JSON out."""

import json
import random

from leaffall.rules.plain_game import PlainGame
from leaffall.saving.envelope import decode_save
from leaffall.saving.save_manager import SaveManager
from leaffall.settings.keys import HOUSE_RULE_KEYS, SCHEMAS
from leaffall.settings.validator import parse_settings, to_document
from leaffall.ui.application import Application
from leaffall.ui.gestures import RELEASE_MS
from leaffall.ui.panel import SEASON_SHIFT

from . import dice_editor, messages, scene_state, toy_settings, translation
from .announcer import Announcer
from .browser_storage import BrowserStorage
from .plain_dice_editor import CONTROL_NAMES, PlainDiceEditor
from .setup_dialog import SetupDialog
from .stored_settings import StoredSettings
from .translation import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The dialog's choices, besides the options of PendingSetup and the HOUSE_RULE_KEYS.
SPEECH = "speech"  # also the name of the file that stores this switch
RESET_HOUSE_RULES = "reset_house_rules"
RULE_SWITCHES = [key for key in HOUSE_RULE_KEYS if SCHEMAS[key] == ("bool",)]
SPEECH_OFF = b"\x00"
DIVERGED_PREFIX = "diverged/"  # of the file of each save that lost a merge in storage_entries.js


class Bridge:
    def __init__(self, call_storage: "Callable[..., str]", settings: str, seed: int) -> None:
        random.seed(seed)
        self._storage = BrowserStorage(call_storage)
        self._site_settings = parse_settings(settings.encode(), has_screen=True)
        self._dialog: SetupDialog | None = None
        self.reload_state()

    def reload_state(self) -> None:
        """Restart from the stored files, which another tab may have changed."""
        self._stored_settings = StoredSettings(self._storage, self._site_settings)
        self._plain_dice_editor = PlainDiceEditor(self._stored_settings)
        self._is_speech_enabled = self._storage.read(SPEECH) != SPEECH_OFF
        self._saves = SaveManager(self._storage)
        settings = self._stored_settings.settings
        self._app = Application(self._saves, random.choice, settings, has_dialog=True)
        self._announcer = Announcer(self._app)
        self._keep_diverged_saves()
        self._run_jobs()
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
        self._dialog = SetupDialog(self._app, self._storage)

    def get_setup_options(self) -> str:
        assert self._dialog
        state, stored = self._app.state, self._stored_settings
        switches = {key: stored.get_value(key) for key in RULE_SWITCHES}
        options = self._dialog.describe_options()
        options["switches"] = dict(switches, sound=state.sound, speech=self._is_speech_enabled)
        options["dice"] = dice_editor.describe_dice(stored)
        options["plainDice"] = self._plain_dice_editor.describe_groups()
        options["isPlainDieActive"] = state.game.NAME == PlainGame.NAME
        options["settingsFile"] = stored.format_file()
        return json.dumps(options)

    def apply_setup_choice(self, name: str, value: int) -> None:
        assert self._dialog
        self.report_activity()
        if name == SPEECH:
            self._is_speech_enabled = bool(value)
            self._storage.write(SPEECH, bytes([value]))
            self._announcer.cancel_speech()
        elif name == RESET_HOUSE_RULES or name in HOUSE_RULE_KEYS or name in CONTROL_NAMES:
            self._change_house_rules(name, value)
        else:
            self._dialog.apply_choice(name, value)

    def get_toy_options(self, build: str) -> str:
        return toy_settings.describe_file(self._stored_settings.settings, build)

    def preview_settings(self, text: str) -> str:
        return toy_settings.describe_import(self._stored_settings.settings, text)  # type: ignore[attr-defined, no-any-return, unused-ignore]

    def replace_settings(self, text: str) -> None:
        """Replace every house rule with that of `text`, which is a valid settings file."""
        document = to_document(parse_settings(text.encode(), has_screen=True))
        self._stored_settings.set_values({key: document[key] for key in HOUSE_RULE_KEYS})
        self._app.set_house_rules(self._stored_settings.settings)

    def set_storage_failing(self, is_failing: bool) -> None:
        self._saves.is_failing = is_failing

    def get_view(self) -> str:
        app = self._app
        self._run_jobs()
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
            "warning": messages.get_warning(self._saves) or self._get_settings_warning(),
        }
        return json.dumps(view)

    def _keep_diverged_saves(self) -> None:
        for name in self._storage.list_names():
            if not name.startswith(DIVERGED_PREFIX):
                continue
            try:
                state = decode_save(self._storage.read(name) or b"")
            except ValueError:
                continue  # damaged or from a newer release, so the file stays
            self._app.add_restore_point(state)
            self._storage.delete(name)  # committed together with the point

    def _run_jobs(self) -> None:
        while self._app.run_job():
            pass

    def _change_house_rules(self, name: str, value: int) -> None:
        stored = self._stored_settings
        if name == RESET_HOUSE_RULES:
            stored.reset_values()
        elif name in dice_editor.DICE:
            dice_editor.cycle_face(stored, name, value)
        elif name in CONTROL_NAMES:
            self._plain_dice_editor.apply_choice(name, value)
        else:
            stored.set_values({name: bool(value)})
        self._app.set_house_rules(stored.settings)

    def _get_settings_warning(self) -> str:
        if not self._stored_settings.was_rejected:
            return ""
        return _("Your dice could not be read. Please set them again under the cog.")

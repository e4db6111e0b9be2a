"""Drives the page's `Bridge` on CPython, as main.js and storage.js do in a browser."""

import json

from leaffall.saving.envelope import encode_save
from leaffall.saving.framing import SAVE_NAME
from leaffall.settings.pins import BUTTON_NAMES
from leaffall_desktop.portable.bridge import Bridge

from .app_driver import create_state

START_TIME_MS = 1_900_000_000_000


class BridgeDriver:
    def __init__(self, game, settings="{}", files=None, **options):
        """`files` maps names to hex text. `options` are those of `create_state`."""
        self.files = {SAVE_NAME: encode_save(create_state(game, **options)).hex()} | (files or {})
        self.now_ms = 0
        self.file_times = dict.fromkeys(self.files, START_TIME_MS)
        self.storage_status = "ok"
        self.bridge = Bridge(self._call_storage, settings, 1)
        self.utterances = []  # (time_ms, text)
        self.view = {"speech": ""}
        self.update_view()

    @property
    def spoken_texts(self):
        return [text for _, text in self.utterances]

    @property
    def options(self):
        return json.loads(self.bridge.get_setup_options())

    @property
    def settings_document(self):
        return json.loads(self.apply_choices().options["settingsFile"])

    def list_groups(self):
        return [group for groups in self.options["sections"].values() for group in groups]

    def list_options(self, name):
        """Return the options of each group `name` in the open dialog."""
        groups = [group for group in self.list_groups() if group["name"] == name]
        return [option for group in groups for option in group["options"]]

    def tap_options(self, name, *labels):
        """For each label or title, tap the first enabled option that has it in a group `name`."""
        for label in labels:
            options = [option for option in self.list_options(name) if not option.get("disabled")]
            option = next(o for o in options if o.get("label", o.get("title")) == label)
            self.bridge.apply_setup_choice(name, option["value"])
        return self.update_view()

    def set_house_rules(self, **values):
        self.bridge.replace_settings(json.dumps(self.settings_document | values))
        return self.update_view()

    def update_view(self):
        previous, self.view = self.view, json.loads(self.bridge.get_view())
        if self.view["speech"] and self.view["speech"] != previous["speech"]:
            self.utterances.append((self.now_ms, self.view["speech"]))
        return self

    def advance_time(self, ms):
        while ms:
            elapsed_ms = min(ms, self.view["deadline"] or ms)
            self.bridge.advance_time(elapsed_ms)
            self.now_ms += elapsed_ms
            ms -= elapsed_ms
            self.update_view()
        return self

    def press_buttons(self, *names, hold_ms=50, after_ms=7000):
        """Press all of `names` together."""
        for closed, ms in [(True, hold_ms), (False, after_ms)]:
            for name in names:
                self.bridge.set_contact(BUTTON_NAMES.index(name), closed)
                self.update_view()
            self.advance_time(ms)
        return self

    def apply_choices(self, *choices):
        """Open the setup dialog, and apply each (name, value)."""
        self.bridge.open_setup()
        for name, value in choices:
            self.bridge.apply_setup_choice(name, value)
            self.update_view()
        return self.advance_time(2000)

    def _call_storage(self, operation, name=None, text=None, time_ms="0"):
        if operation == "write":
            self.files[name] = text
            self.file_times[name] = int(time_ms) or START_TIME_MS + self.now_ms
        results = {
            "read": self.files.get(name),
            "getTimeMs": self.file_times.get(name),
            "getStatus": self.storage_status,
            "listNames": [name for name, text in self.files.items() if text is not None],
        }
        return json.dumps(results.get(operation))

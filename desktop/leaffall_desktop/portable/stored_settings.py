"""The family's house rules: their changes to the site's settings, stored beside the game."""

import json

from leaffall.settings import Settings
from leaffall.settings.formatter import format_document
from leaffall.settings.keys import HOUSE_RULE_KEYS
from leaffall.settings.validator import parse_settings, to_document

from .settings_merge import apply_first_game_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from leaffall.saving.save_manager import Storage

STORAGE_NAME = "settings"


class StoredSettings:
    """`settings` is in effect. Only the changed keys are stored, so the others follow the site."""

    def __init__(self, storage: "Storage", site_settings: Settings) -> None:
        self.settings = site_settings
        self.site_document = to_document(site_settings)
        self.was_rejected = False  # the stored file is invalid, and is kept until the next change
        self._storage = storage
        self._changes: dict[str, Any] = {}
        data = storage.read(STORAGE_NAME)
        if data is not None:
            try:
                self._apply_changes(
                    apply_first_game_keys(self.site_document, dict(json.loads(data)))
                )
            except (ValueError, TypeError):
                self.was_rejected = True

    def get_value(self, key: str) -> "Any":
        """Return a copy of the value, as a settings file has it."""
        return to_document(self.settings)[key]

    def set_values(self, values: "dict[str, Any]") -> None:
        """Raises SettingsError, and changes nothing, if the validator rejects the result."""
        changes = dict(self._changes, **values).items()
        self._store_changes({k: v for k, v in changes if v != self.site_document[k]})

    def reset_values(self) -> None:
        self._store_changes({})

    def format_file(self) -> str:
        """Return a settings.json with only the house rules, so that a toy keeps its other keys."""
        document = to_document(self.settings)
        return format_document({key: document[key] for key in HOUSE_RULE_KEYS})

    def _apply_changes(self, changes: "dict[str, Any]") -> None:
        data = json.dumps(dict(self.site_document, **changes)).encode()
        self.settings = parse_settings(data, has_screen=True)
        self._changes = changes

    def _store_changes(self, changes: "dict[str, Any]") -> None:
        self._apply_changes(changes)
        self._storage.write(STORAGE_NAME, json.dumps(changes).encode())
        self.was_rejected = False

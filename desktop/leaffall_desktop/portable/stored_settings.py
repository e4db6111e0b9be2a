"""The family's house rules: their changes to the site's settings, stored beside the game."""

import json

from leaffall.settings import Settings
from leaffall.settings.keys import HOUSE_RULE_KEYS
from leaffall.settings.validator import parse_settings, to_document

from .browser_storage import BrowserStorage
from .settings_merge import apply_first_game_keys

STORAGE_NAME = "settings"


class StoredSettings:
    """`settings` is in effect. Only the changed keys are stored, so the others follow the site."""

    def __init__(self, storage: BrowserStorage, site_settings: Settings) -> None:
        self.settings = site_settings
        self.site_house_rules = get_house_rules(site_settings)
        self.was_rejected = False  # the stored file is invalid, and is kept until the next change
        self._storage = storage
        self._site_document = to_document(site_settings)
        data = storage.read(STORAGE_NAME)
        try:
            if data is not None:
                self._apply_values(
                    apply_first_game_keys(self._site_document, dict(json.loads(data)))
                )
        except (ValueError, TypeError):
            self.was_rejected = True

    def set_values(self, values: dict[str, object]) -> None:
        """Raises SettingsError, and changes nothing, if the validator rejects the result."""
        self._apply_values(dict(get_house_rules(self.settings), **values))
        house_rules = get_house_rules(self.settings).items()
        changes = {key: value for key, value in house_rules if value != self._site_document[key]}
        self._storage.write(STORAGE_NAME, json.dumps(changes).encode())
        self.was_rejected = False

    def _apply_values(self, values: dict[str, object]) -> None:
        data = json.dumps(dict(self._site_document, **values)).encode()
        self.settings = parse_settings(data, has_screen=True)


def get_house_rules(settings: Settings) -> dict[str, object]:
    """Return them as a settings file has them. A toy that gets only these keeps its other keys."""
    document = to_document(settings)
    return {key: document[key] for key in HOUSE_RULE_KEYS}

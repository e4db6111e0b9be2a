"""The maker's settings: their keys, their validator and formatter, and the pin map."""

from ..annotations import TYPE_CHECKING, Any
from ..rules.house_rules import HouseRules
from .keys import DEFAULTS

SETTINGS_PATH = "settings.json"
# Saves have their own directory: each write lengthens its metadata log, which every lookup reads.
SAVE_DIRECTORY = "saves"
LAST_GOOD_SETTINGS_NAME = "settings.good"  # in SAVE_DIRECTORY
MAX_SETTINGS_BYTES = 8192


class Settings(HouseRules):
    """Has an attribute for each key. `values` are in the firmware's form, and are not validated."""

    def __init__(self, **values: object) -> None:
        self.has_chosen_build = "build" in values
        for key, value in dict(DEFAULTS, **values).items():
            setattr(self, key, value)

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any: ...

        def __setattr__(self, key: str, value: object) -> None: ...

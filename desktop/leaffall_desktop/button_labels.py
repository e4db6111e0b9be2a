"""What is printed on each build's buttons."""

from leaffall.settings.pins import BUILDS, BUTTON_NAMES
from leaffall.ui.scroll_layout import BUTTON_LETTERS


def get_button_labels(build: str) -> dict[str, str]:
    """Map each of BUTTON_NAMES to its label."""
    if build == "scroll":
        return {name: BUTTON_LETTERS[BUILDS[build][name]] for name in BUTTON_NAMES}
    return {name: name.upper() for name in BUTTON_NAMES}

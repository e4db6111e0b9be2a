"""The messages of set-up on the LEDs. They are not translated: the page has a dialog instead."""

from leaffall.rules.house_rules import HouseRules
from leaffall.ui.pending_setup import CLEAR_RECORD, GAME, SOUND, PendingSetup
from leaffall.ui.setup_frames import CONFIRM

from .games import create_messages


def get_status(pending: PendingSetup, field: str, house_rules: HouseRules) -> list[str]:
    if field == CONFIRM:
        ends = ["This ends the running game."] if pending.ends_running_game else []
        clears = ["This clears the record."] if pending.get_value(CLEAR_RECORD) else []
        return ["Set-up: are you sure?"] + ends + clears
    return [f"Set-up: {_describe_value(pending, field, house_rules)}."]


def get_hint(field: str) -> str:
    if field == CONFIRM:
        return "For yes, press Hooray, or hold Roll for two seconds. For no, tap Back."
    return "Tap Roll or Back to change this. Hold Roll to go on. Press Hooray when done."


def _describe_value(pending: PendingSetup, name: str, house_rules: HouseRules) -> str:
    value, game = pending.get_value(name), pending.game
    game_messages = create_messages(game, house_rules)
    title = game_messages.get_title()
    if name == GAME and pending.point:
        return f"go back to earlier game {value - len(pending.games) + 1}, {title}"
    if name == GAME:
        return f"{title}, {'as it was left' if game.player else 'new'}"
    if name == SOUND:
        return "sound on" if value else "sound off"
    if name == CLEAR_RECORD:
        return f"{'clear' if value else 'keep'} the record of {pending.record}"
    return f"{game_messages.get_option_label(name).lower()} = {value}"

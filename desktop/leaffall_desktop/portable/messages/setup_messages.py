"""The messages of set-up on the LEDs. They are not translated: the page has a dialog instead."""

from leaffall.ui.pending_setup import CLEAR_RECORD, GAME, SOUND, PendingSetup
from leaffall.ui.setup_frames import CONFIRM
from leaffall.ui.setup_mode import SetupMode

from .games import create_messages

RELEASE_HINT = "Let go now to open set-up."


def get_status(mode: SetupMode) -> list[str]:
    pending = mode.pending
    if mode.field == CONFIRM:
        ends = ["This ends the running game."] if pending.ends_running_game else []
        clears = ["This clears the record."] if pending.get_value(CLEAR_RECORD) else []
        return ["Set-up: are you sure?"] + ends + clears
    return [f"Set-up: {_describe_value(pending, mode.field)}."]


def get_hint(mode: SetupMode) -> str:
    if mode.field == CONFIRM:
        return "For yes, press Hooray, or hold Roll for two seconds. For no, tap Back."
    return "Tap Roll or Back to change this. Hold Roll to go on. Press Hooray when done."


def _describe_value(pending: PendingSetup, name: str) -> str:
    value, game = pending.get_value(name), pending.game
    if name == GAME and pending.point:
        return f"go back to earlier game {value - len(pending.games) + 1}"
    if name == GAME:
        return f"{game.NAME}, {'as it was left' if game.player else 'new'}"
    if name == SOUND:
        return "sound on" if value else "sound off"
    if name == CLEAR_RECORD:
        return f"{'clear' if value else 'keep'} the record of {pending.record}"
    return f"{create_messages(game).get_option_label(name).lower()} = {value}"

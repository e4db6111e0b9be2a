"""The state and services that every mode shares."""

from ..rules.app_state import AppState
from ..rules.game import RandomChoice
from ..rules.house_rules import HouseRules
from ..rules.undo import CAUSE_ROLL
from ..saving.restore_store import RestoreStore
from ..saving.save_manager import SaveManager
from .animation_player import AnimationPlayer
from .panel import SEASON_SHIFT
from .restorer import Restorer
from .screens import create_screen
from .timer import Clock

PLAY, UNDO, SETUP, RESTORE = range(4)  # the actions that change the state


class ModeContext:
    def __init__(self, saves: SaveManager, house_rules: HouseRules, rng: RandomChoice) -> None:
        self.saves = saves
        self.house_rules = house_rules
        self.rng = rng
        self.clock = Clock()
        self.player = AnimationPlayer(self.clock)
        self.restorer = Restorer(
            self.clock, RestoreStore(saves.storage, house_rules), lambda: self.state
        )
        self.last_action = PLAY
        loaded = saves.load_state()
        self._set_state(loaded.apply_house_rules(house_rules))
        # Other dice, or an earlier release, make a save's frame wrong, so it is written again.
        self._saved_state = loaded if loaded.history else self.state

    def commit_state(self, state: AppState, action: int) -> None:
        """Make `state` current. `run_job` saves it, so that it can be shown first."""
        if state is self.state:
            return
        if action == PLAY and state.last_cause == CAUSE_ROLL:
            self.restorer.record_roll(self.state, state.game.face)
        self.last_action = action
        self._set_state(state)

    def set_house_rules(self, house_rules: HouseRules) -> None:
        self.house_rules = house_rules
        self.restorer.replace_store(RestoreStore(self.saves.storage, house_rules))
        self.commit_state(self.state.apply_house_rules(house_rules), SETUP)

    def run_job(self) -> bool:
        """Read or write one file, and return False if there is no such work."""
        if self.restorer.run_job():  # first, so that no step is saved without its point
            return True
        if self.state is self._saved_state:
            return False
        state = self.saves.store_state(self.state, self.idle_frame | self.season_bits)
        if state is not self.state:  # the save has become readable
            self._set_state(state.apply_house_rules(self.house_rules))
        self._saved_state = self.state
        return True

    def _set_state(self, state: AppState) -> None:
        self.state = state
        self.screen = create_screen(state.game)
        # Cached, because every wake from sleep needs them.
        self.idle_frame = self.screen.get_idle_frame()
        self.season_bits = self.screen.get_season() << SEASON_SHIFT

"""Each game's screen, by the game's name."""

from ..rules.game import Game
from ..rules.hamster_clan import HamsterClan
from ..rules.hedgehog_haberdash import HedgehogHaberdash
from ..rules.plain_die import PlainDie
from .hamster_screen import HamsterScreen
from .hedgehog_screen import HedgehogScreen
from .plain_die_screen import PlainDieScreen
from .screen import Screen

SCREENS: dict[str, type[Screen]] = {
    HamsterClan.NAME: HamsterScreen,
    HedgehogHaberdash.NAME: HedgehogScreen,
    PlainDie.NAME: PlainDieScreen,
}


def create_screen(game: Game) -> Screen:
    return SCREENS[game.NAME](game)

"""Each game's screen, by the game's name."""

from ..rules.game import Game
from ..rules.hamster_clan import HamsterClan
from ..rules.hedgehog_haberdash import HedgehogHaberdash
from ..rules.plain_game import PlainGame
from .hamster_screen import HamsterScreen
from .hedgehog_screen import HedgehogScreen
from .plain_game_screen import PlainGameScreen
from .screen import Screen

SCREENS: dict[str, type[Screen]] = {
    HamsterClan.NAME: HamsterScreen,
    HedgehogHaberdash.NAME: HedgehogScreen,
    PlainGame.NAME: PlainGameScreen,
}


def create_screen(game: Game) -> Screen:
    return SCREENS[game.NAME](game)

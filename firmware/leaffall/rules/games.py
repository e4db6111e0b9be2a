"""The registered games. Saves store an index into this list, so append a game in the last line."""

from .game import Game
from .hamster_clan import HamsterClan
from .hedgehog_haberdash import HedgehogHaberdash
from .plain_game import PLAIN_GAMES

GAMES: list[type[Game]] = [HamsterClan, HedgehogHaberdash]
GAMES += PLAIN_GAMES

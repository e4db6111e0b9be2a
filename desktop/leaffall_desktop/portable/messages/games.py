"""Each game's messages, by the game's name."""

from leaffall.rules.game import Game
from leaffall.rules.hamster_clan import HamsterClan
from leaffall.rules.hedgehog_haberdash import HedgehogHaberdash
from leaffall.rules.house_rules import HouseRules
from leaffall.rules.plain_game import PlainGame

from .game_messages import GameMessages
from .hamster_messages import HamsterMessages
from .hedgehog_messages import HedgehogMessages
from .plain_game_messages import PlainGameMessages

GAME_MESSAGES: dict[str, type[GameMessages]] = {
    HamsterClan.NAME: HamsterMessages,
    HedgehogHaberdash.NAME: HedgehogMessages,
    PlainGame.NAME: PlainGameMessages,
}


def create_messages(game: Game, house_rules: HouseRules) -> GameMessages:
    return GAME_MESSAGES[game.NAME](game, house_rules)

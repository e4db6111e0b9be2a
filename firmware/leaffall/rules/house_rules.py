"""The settings for what the rulebooks leave open: the dice and two interpretations."""

ONE_LEAF, TWO_LEAVES, WIND = 1, 2, 3

# A plain die's faces, as settings name them. A face's number is its index here plus 1.
COLOUR_NAMES = ("red", "orange", "yellow", "green", "blue", "purple")
PLAIN_FACES = (1, 2, 3, 4, 5, 6, 0, "star", "leaf") + COLOUR_NAMES
BLANK, STAR, LEAF, FIRST_COLOUR = 7, 8, 9, 10


class PlainRules:
    """The description of one plain game."""

    def __init__(
        self,
        dice: tuple[tuple[int, ...], ...] = ((1, 2, 3, 4, 5, 6),),
        name: str = "",
        leaves: int = 0,
        again: tuple[int, ...] = (),
    ) -> None:
        self.dice = dice
        self.name = name
        self.leaves = leaves  # of the countdown
        self.again = again  # the faces after which the same player rolls again


class HouseRules:
    """What the rules read of the settings. settings/keys.py has the defaults."""

    hamster_die: tuple[int, ...]
    hedgehog_die: tuple[int, ...]
    leaf_before_first_turn: bool
    wind_takes_from_ownerless: bool
    plain_games: tuple[PlainRules, ...]

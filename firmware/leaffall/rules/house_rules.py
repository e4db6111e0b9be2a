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
        self._hashes = b""

    def get_hashes(self) -> bytes:
        """Return a byte for the name, and two for the dice and countdown. The second is never 0."""
        if not self._hashes:
            dice = b"".join([bytes(sorted(die) + [0]) for die in self.dice])
            high, low = divmod(_compute_hash(dice + bytes([self.leaves])) % (255 * 256), 255)
            self._hashes = bytes([_compute_hash(self.name.encode()) % 256, low + 1, high])
        return self._hashes


class HouseRules:
    """What the rules read of the settings. settings/keys.py has the defaults."""

    hamster_die: tuple[int, ...]
    hedgehog_die: tuple[int, ...]
    leaf_before_first_turn: bool
    wind_takes_from_ownerless: bool
    plain_games: tuple[PlainRules, ...]


def _compute_hash(data: bytes) -> int:
    result = 1
    for byte in data:
        result = (result * 257 + byte) % 1_000_003  # a prime; the product stays a small int
    return result

"""The limits that the rules and the settings share."""

MAX_PLAYERS = 4
MAX_LEAVES = 14
MAX_PLAIN_GAMES = 4

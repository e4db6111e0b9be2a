"""What the panel can show, and so the most that a game can have."""

MAX_PLAYERS = 4
MAX_LEAVES = 14

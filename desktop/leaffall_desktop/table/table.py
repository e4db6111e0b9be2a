"""The interface that both games implement."""

from collections.abc import Sequence
from enum import Enum
from typing import Protocol


class Action(Enum):
    """A choice without parameters. Each value is the label that the player reads."""

    ROLL = "Roll the die"
    DRAW = "Draw a leaf from the bag"


class IllegalChoiceError(ValueError):
    """The message states the rule that the choice violates."""


class Table[Choice](Protocol):
    """One game in progress. Its strings are worded for the players, who are numbered from 1."""

    @property
    def active_player(self) -> int:
        """The player who makes the next choice."""

    def list_choices(self) -> Sequence[Choice]:
        """Return the legal choices; the list is empty only when the game has ended."""

    def describe_rule(self) -> str:
        """Return the rule that determines the current choices."""

    def apply_choice(self, choice: Choice) -> str:
        """Return what chance revealed, if anything, or raise IllegalChoiceError."""

"""Hamster Clan's messages."""

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan

from ..translation import _, ngettext
from .game_messages import GameMessages, describe_tree, list_countdown_parts, list_numbered_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

    from .game_messages import Instruction


class HamsterMessages(GameMessages):
    game: HamsterClan
    ICON = "hamster"

    def list_state_icons(self) -> list[str]:
        tiles = [f"food-{index}" for index in range(self.game.stored)]
        return [f"tree-{self.game.leaves_left}"] + self.list_result_icons() + tiles

    def list_scene_parts(self) -> list[str]:
        game = self.game
        storeroom = [f"storeroom-{game.food_tiles}"] + list_numbered_parts("food", game.stored)
        return list_countdown_parts(game) + storeroom

    def get_title(self) -> str:
        # Translators: the name on the box. Leave it in English unless you have seen another.
        return _("Hamster Clan")

    def get_status(self) -> list[str]:
        game = self.game
        if game.outcome == WON:
            return [_("All the food is stored."), self._describe_win()]
        if game.outcome == WINTER:
            sentences = [_("The last leaf has fallen."), _("Winter is here.")]
        else:
            tree = self.announce_round() or [describe_tree(game.leaves_left)]
            sentences = super().get_status() + tree
        if game.stored:
            stored = _("Food stored: {count} of {total}.")
            sentences.append(stored.format(count=game.stored, total=game.food_tiles))
        return sentences

    def list_instructions(self) -> "list[Instruction]":
        game = self.game
        if game.outcome == WON:
            return []
        if game.outcome == WINTER:
            return [("give-leaf", _("Give the hedgehog the last leaf."))]
        move = ngettext("Move one space.", "Move {count} spaces.", game.face)
        instructions = [(f"move-{game.face}", move.format(count=game.face))]
        if game.player == game.starter_index + 1 and game.fallen:
            instructions.insert(0, ("give-leaf", _("Give the hedgehog a leaf.")))
        return instructions

    def describe_next_roll(self) -> str:
        if self.game.leaves_left == 1 and self.game.next_player == self.game.starter_index + 1:
            return _("Roll drops the last leaf.")
        return super().describe_next_roll()

    def get_hooray_hint(self) -> str:
        if self.game.outcome == WINTER:
            return _("Press Hooray for a tile that you forgot to count, or Roll for another game.")
        return _("Press Hooray when a food tile is stored.")

    def explain_hooray(self) -> str:
        return _("Hooray cannot count more tiles than there have been rolls.")

    def announce_round(self) -> list[str]:
        return [_("This is the last round!")] if self.game.leaves_left == 1 else []

    def announce_hooray(self) -> list[str]:
        count = self.game.stored
        sentence = ngettext("One food tile is stored!", "{count} food tiles are stored!", count)
        return [sentence.format(count=count)]

    def describe_undo(self, previous: "Self") -> str:
        if self.game.stored == previous.game.stored:
            return _("Took back the last leaf.")
        if self.game.outcome == WON:
            return super().describe_undo(previous)
        return _("Took back a food tile.")

    def describe_record(self, score: int) -> str:
        sentence = ngettext("Your record is {count} leaf.", "Your record is {count} leaves.", score)
        return sentence.format(count=score)

    def _describe_win(self) -> str:
        count = self.game.spare_leaves
        if not count:
            return _("You won, with no leaf to spare!")
        return ngettext(
            "You won, with one leaf to spare!", "You won, with {count} leaves to spare!", count
        ).format(count=count)

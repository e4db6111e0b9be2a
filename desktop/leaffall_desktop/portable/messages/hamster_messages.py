"""Hamster Clan's messages."""

from leaffall.rules.game import WON
from leaffall.rules.hamster_clan import WINTER, HamsterClan

from ..translation import N_, _, ngettext
from .game_messages import CountdownMessages, list_numbered_parts


class HamsterMessages(CountdownMessages):
    game: HamsterClan
    ICON = "hamster"
    # Translators: the name on the box. Leave it in English unless you have seen another.
    TITLE = N_("Hamster Clan")
    HOORAY_REJECTION = N_("Hooray cannot count more tiles than there have been rolls.")
    HOORAY_UNDO = N_("Took back a food tile.")

    def list_state_icons(self) -> list[str]:
        tiles = [f"food-{index}" for index in range(self.game.stored)]
        return super().list_state_icons() + tiles

    def list_scene_parts(self, is_revealing: bool) -> list[str]:
        game = self.game
        storeroom = [f"storeroom-{game.food_tiles}"] + list_numbered_parts("food", game.stored)
        return super().list_scene_parts(is_revealing) + storeroom

    def get_status(self) -> list[str]:
        game = self.game
        if game.outcome == WON:
            return [_("All the food is stored."), self._describe_win()]
        sentences = self._describe_last_round() or super().get_status()
        if game.stored:
            stored = _("Food stored: {count} of {total}.")
            sentences.append(stored.format(count=game.stored, total=game.food_tiles))
        return sentences

    def list_instructions(self) -> list[tuple[str, str]]:
        game = self.game
        if game.outcome == WINTER:
            return [("give-leaf", _("Give the hedgehog the last leaf."))]
        move = ngettext("Move one space.", "Move {count} spaces.", game.face)
        instructions = [(f"move-{game.face}", move.format(count=game.face))]
        if game.player == game.starter_index + 1 and game.fallen:
            instructions.insert(0, ("give-leaf", _("Give the hedgehog a leaf.")))
        return instructions

    def describe_next_roll(self) -> str:
        is_last = self._is_last_leaf_next()
        return _("Roll drops the last leaf.") if is_last else super().describe_next_roll()

    def get_hooray_hint(self) -> str:
        if self.game.outcome == WINTER:
            return _("Press Hooray for a tile that you forgot to count, or Roll for another game.")
        return _("Press Hooray when a food tile is stored.")

    def announce_changes(self, has_roll: bool, has_hooray: bool) -> list[str]:
        count = self.game.stored
        sentence = ngettext("One food tile is stored!", "{count} food tiles are stored!", count)
        sentences = self._describe_last_round() if has_roll else []
        return sentences + [sentence.format(count=count)] if has_hooray else sentences

    def announce_next_roll(self) -> list[str]:
        is_last = self._is_last_leaf_next()
        return [_("The last leaf is next.")] if is_last else super().announce_next_roll()

    def describe_record(self, score: int) -> str:
        sentence = ngettext("Your record is {count} leaf.", "Your record is {count} leaves.", score)
        return sentence.format(count=score)

    def _is_last_leaf_next(self) -> bool:
        return self.game.leaves_left == 1 and self.game.next_player == self.game.starter_index + 1

    def _describe_last_round(self) -> list[str]:
        return [_("This is the last round!")] if self.game.leaves_left == 1 else []

    def _describe_win(self) -> str:
        count = self.game.spare_leaves
        if not count:
            return _("You won, with no leaf to spare!")
        return ngettext(
            "You won, with one leaf to spare!", "You won, with {count} leaves to spare!", count
        ).format(count=count)

"""Hedgehog Haberdash's messages."""

from leaffall.rules.house_rules import ONE_LEAF, TWO_LEAVES, WIND
from leaffall.ui.panel import CENTRE, DIE, FALLING, LEVEL, RISING

from ..translation import N_, _
from .game_messages import GameMessages

ROLL_SENTENCES = {
    ONE_LEAF: N_("Player {player} rolled one leaf."),
    TWO_LEAVES: N_("Player {player} rolled two leaves."),
    WIND: N_("Player {player} rolled the wind."),
}
SPOKEN_FACES = {ONE_LEAF: N_("One leaf!"), TWO_LEAVES: N_("Two leaves!"), WIND: N_("The wind!")}
FACE_ICONS = {0: "blank", ONE_LEAF: "one-leaf", TWO_LEAVES: "two-leaves", WIND: "wind"}
# An icon replaces the pips, so the icons tumble with the firmware's animation.
FACES_BY_PIPS = {CENTRE: ONE_LEAF, FALLING: TWO_LEAVES, RISING: ONE_LEAF, LEVEL: WIND, 0: 0}


class HedgehogMessages(GameMessages):
    ICON = "hedgehog"
    # Translators: the name on the box. Leave it in English unless you have seen another.
    TITLE = N_("Hedgehog Haberdash")
    HOORAY_REJECTION = N_("No hedgehog can be full before the first roll.")

    def list_face_icons(self) -> list[str]:
        return [FACE_ICONS[self.game.face]]

    def list_scene_parts(self, is_revealing: bool) -> list[str]:
        return ["hedgehogs"]

    def list_face_parts(self, frame: int, is_revealing: bool) -> list[str]:
        pips = frame & DIE
        if self.game.face == WIND and not (pips or is_revealing):
            return ["face-wind", "windy"]
        return [f"face-{FACE_ICONS[FACES_BY_PIPS[pips]]}"] if pips in FACES_BY_PIPS else []

    def get_status(self) -> list[str]:
        return [_("A hedgehog is complete."), _("Hooray!")] if self.game.outcome else []

    def describe_roll(self) -> list[str]:
        return [_(ROLL_SENTENCES[self.game.face]).format(player=self.game.player)]

    def list_instructions(self) -> list[tuple[str, str]]:
        if self.game.face == ONE_LEAF:
            return [("draw-1", _("Draw one leaf from the bag."))]
        if self.game.face == TWO_LEAVES:
            return [("draw-2", _("Draw two leaves from the bag."))]
        if self.house_rules.wind_takes_from_ownerless:
            take = _("Take a leaf from any other hedgehog.")
        else:
            take = _("Take a leaf from another player's hedgehog.")
        return [("take-leaf", take), ("draw-1", _("Or draw one."))]

    def get_hooray_hint(self) -> str:
        return _("Press Hooray when a hedgehog is full.")

    def announce_face(self) -> str:
        return _(SPOKEN_FACES[self.game.face])

"""The messages of the game in acorn_race.py."""

from leaffall_desktop.portable.messages.game_messages import GameMessages


class AcornMessages(GameMessages):
    HOORAY_UNDO = "Took back an acorn."

    def describe_roll(self):
        return [f"Player {self.game.player} has {self.game.acorns} acorns."]

    def get_hooray_hint(self):
        return "Press Hooray when you find an acorn."

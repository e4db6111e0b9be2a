"""A game that is registered in the firmware runs on the page with no change to the page."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from leaffall.ui.panel import TREE, get_leaves_mask
from leaffall_desktop import portable
from leaffall_desktop.build import FIRMWARE_DIRECTORY, compile_package

from ..support import acorn_messages, acorn_race

REGISTRATIONS = {
    "leaffall/rules/games.py": "GAMES.append(acorn_race.AcornRace)",
    "leaffall/ui/screens.py": "SCREENS['Acorn Race'] = acorn_race.ColourScreen",
    "portable/messages/games.py": "GAME_MESSAGES['Acorn Race'] = AcornMessages",
}
# A purple die under a blue tree, after each roll.
COLOUR_SCREEN = """
class ColourScreen(AcornScreen):
    def get_idle_frame(self):
        colours = 6 << panel.DIE_COLOUR_SHIFT | 5 << panel.TREE_COLOUR_SHIFT
        return super().get_idle_frame() | (colours if self.game.player else 0)
"""


def compile_packages_with_acorn_race(directory):
    sources = [FIRMWARE_DIRECTORY, Path(portable.__file__).parent]
    packages = [shutil.copytree(source, directory / source.name) for source in sources]
    shutil.copy(acorn_race.__file__, directory / "leaffall")
    messages = Path(acorn_messages.__file__).read_text()
    with open(directory / "portable/messages/games.py", "a") as module:
        module.write(messages.replace("leaffall_desktop.portable.messages", ""))
    with open(directory / "leaffall/acorn_race.py", "a") as module:
        module.write(COLOUR_SCREEN)
    for name, line in REGISTRATIONS.items():
        with open(directory / name, "a") as module:
            print("from leaffall import acorn_race", line, sep="\n", file=module)
    return {f"{package.name}.mpy": compile_package(package) for package in packages}


def test_additional_game_supports_setup_play_reload_and_undo(open_tab, host, tmp_path):
    host.publish(compile_packages_with_acorn_race(tmp_path))
    tab = open_tab().wait_until_ready()
    hamster_status = tab.roll_die(1).status_text
    tab.choose_option("game", "Acorn Race")
    tab.choose_option("goal", 6)
    assert tab.status_text == "Acorn Race for 2 players."
    assert tab.visible_parts == {"player-1", "player-2", "next-1"}
    status_text = tab.roll_die(1).status_text
    assert tab.led_mask & TREE == get_leaves_mask(int(status_text.split()[3]))
    assert "face-purple" in tab.visible_parts
    expect(tab.page.locator("#leaves [data-light]").first).to_have_css("color", "rgb(22, 103, 224)")
    assert tab.reload().status_text == status_text
    tab.get_button("Set-up").click()
    expect(tab.page.get_by_role("button", pressed=True)).to_have_text(["Acorn Race", "2", "2"])
    tab.close_dialog()
    for _ in range(3):
        tab.press_button("Back")
    assert tab.status_text.endswith(hamster_status)

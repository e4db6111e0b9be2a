"""The cards' text and pictures. After a change to either, run `make pictures translations`."""

import re

import pytest

from leaffall.ui.panel import DIE, TREE, get_player_mask
from leaffall_desktop.page.card import CARD_BUILDS, PICTURE_DIRECTORY, build_card_files
from leaffall_desktop.page.catalogues import list_languages
from leaffall_desktop.portable import messages
from tools.manual.card_drawings import draw_picture
from tools.manual.cards import PICTURES, generate_card_files, play_scenario

from ..conftest import ROOT

# What each picture's caption claims, in the words of the status message.
EXPECTED_STATUSES = {
    "roll": "Player 1 rolled 5",
    "won": "You won",
    "winter": "Winter",
    "star": "star",
    "two-dice": "6 and 3",
    "one-leaf": "one leaf",
    "two-leaves": "two leaves",
    "wind": "wind",
    "leaf": "leaf",
    "blank": "blank",
    "field-game": "Hamster Clan, as it was left",
    "field-players": "players = 3",
    "field-leaves": "leaves = 10",
    "field-tiles": "= 2",
    "field-next-player": "= 2",
    "field-record": "keep the record",
    "question": "are you sure?",
    "game-hamsters": "Hamster Clan, new",
    "game-hedgehogs": "Hedgehog Haberdash, new",
    "game-plain-1": "Plain die, new",
    "game-plain-2": "Plain die 2, new",
    "game-plain-3": "Plain die 3, new",
    "game-plain-4": "Plain die 4, new",
}


@pytest.fixture(scope="module")
def site_files():
    return build_card_files()


def test_generated_files_are_up_to_date():
    paths = [*ROOT.glob("docs/card*.md"), *PICTURE_DIRECTORY.iterdir()]
    actual = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    expected = generate_card_files()
    assert [name for name in actual | expected if actual.get(name) != expected.get(name)] == []


@pytest.mark.parametrize("name", PICTURES)
def test_scenario_reaches_the_state_of_its_caption(name):
    status = " ".join(messages.get_status(play_scenario(PICTURES[name]).app))
    assert EXPECTED_STATUSES[name] in status


@pytest.mark.parametrize("build", CARD_BUILDS)
def test_card_shows_every_picture_of_its_build_and_no_two_are_alike(site_files, build):
    urls = re.findall(r'<img src="([^"]+)"', site_files[f"card-{build}-en.html"].decode())
    assert sorted(urls) == sorted(f"card/{build}-{name}.svg" for name in PICTURES)
    assert len({site_files[url] for url in urls}) == len(urls)


@pytest.mark.parametrize("build", CARD_BUILDS)
@pytest.mark.parametrize(
    ("frame", "lit_count"), [(0, 0), (TREE, 14), (DIE, 7), (get_player_mask(3), 1)]
)
def test_picture_has_one_black_dot_for_each_lit_led(build, frame, lit_count):
    black_paths = re.findall(r'd="([^"]*)" stroke="#000"', draw_picture(build, [frame], arrow=""))
    assert "".join(black_paths).count("M") == lit_count


@pytest.mark.parametrize("language", list_languages())
def test_scroll_card_names_the_packs_buttons(site_files, language):
    html = site_files[f"card-scroll-{language}.html"].decode()
    assert all(f"<strong>{letter}</strong>" in html for letter in "YXB")
    assert re.findall("ROLL|BACK|HOORAY", html) == ["ROLL", "BACK", "HOORAY"]  # the mat's labels
    assert "**" not in html


@pytest.mark.parametrize(
    ("build", "has_sound", "has_batteries"),
    [("classic", True, True), ("matrix", True, False), ("scroll", False, False)],
)
def test_card_omits_what_its_build_lacks(site_files, build, has_sound, has_batteries):
    html = site_files[f"card-{build}-en.html"].decode()
    assert ("Sound on or off" in html, "batteries" in html) == (has_sound, has_batteries)


def test_released_file_names_are_the_kits_card(site_files):
    for language in list_languages():
        assert site_files[f"card-{language}.html"] == site_files[f"card-classic-{language}.html"]

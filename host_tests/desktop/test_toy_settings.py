"""Make a toy, without a browser: its text, the settings in its images, and imported settings."""

import csv
import json
import re

import pytest

from leaffall.settings import MAX_SETTINGS_BYTES
from leaffall.settings.keys import ALL_KEYS
from leaffall.settings.pins import BUILDS, BUTTON_NAMES, COLOUR_BUILDS, HEADER_PIN
from leaffall.settings.validator import parse_settings
from leaffall_desktop.page import card, catalogues, publish
from leaffall_desktop.portable import toy_settings, translation
from tools.translations.extraction import extract_template

from ..conftest import ROOT
from ..support.largest_settings import LARGEST_SETTINGS

LUDO = {"name": "Ludo", "dice": [[1, 2, 3, 4, 5, 6]], "again": [6]}
ORCHARD = {"name": "Orchard", "dice": [["red", "leaf"]], "leaves": 5}
SECOND_DIE_COLOURED = {"dice": [[1], [2, "purple"]]}
LEFT_OUT = "This game is left out, because this build cannot show colours."
UNREADABLE = "This link or file cannot be read."


def create_settings(**document):
    return parse_settings(json.dumps(document).encode(), has_screen=True)


def describe_file(build, **document):
    return json.loads(toy_settings.describe_file(create_settings(**document), build))


def describe_import(text, **current):
    return json.loads(toy_settings.describe_import(create_settings(**current), text))


def get_rows(options):
    """Map each title to its rows, each as its sentence followed by its icons."""
    return {
        game["title"]: [[text, *(icon for icon, _ in faces)] for text, faces in game["rows"]]
        for game in options["games"]
    }


@pytest.fixture
def get_stored_file(tmp_path, monkeypatch):
    """Return a function that gives the settings file in the stored images of a site."""
    monkeypatch.setattr(publish, "build_factory_image", lambda board, data, image: data)

    def get_stored_file(**document):
        (tmp_path / "mine.json").write_text(json.dumps(document))
        return publish.prepare_images(tmp_path / "mine.json", None)["leaffall-pico.uf2"]()

    return get_stored_file


@pytest.fixture(scope="module")
def sections():
    """Map each build to the English HTML that is shown only for it."""
    html = card.build_card_files(has_guide=True)["toy-en.html"].decode()
    parts = re.findall(r'(?s)<div data-build="(\w+)" hidden>(.*?)</div>', html)
    return {build: "".join(text for name, text in parts if name == build) for build in BUILDS}


@pytest.mark.parametrize("build", BUILDS)
def test_each_build_has_its_parts_warning_buttons_card_and_labels(sections, build):
    for phrase in "Pico H", "no pins", "data", "small parts", "Leave the Pico unplugged", "labels":
        assert phrase in sections[build]
    assert f"card-{'classic' if build == 'pixels' else build}-en.html" in sections[build]
    assert ("calibrate" in sections[build]) == (build in COLOUR_BUILDS)
    text = re.sub("<.*?>", "", sections[build])
    if build == "scroll":
        assert "Press Y to roll. X is BACK, B is HOORAY" in text
    else:
        pins = re.search(r"ROLL.*? pin (\d+)\. BACK.*? pin (\d+), and HOORAY.*? pin (\d+)", text)
        assert [*map(int, pins.groups())] == [HEADER_PIN[BUILDS[build][n]] for n in BUTTON_NAMES]


@pytest.mark.parametrize("build", BUILDS)
def test_shopping_list_agrees_with_the_parts_list(sections, build):
    with (ROOT / f"wiring/{build}/parts.csv").open(encoding="utf-8") as file:
        parts = [part for part in csv.DictReader(file) if part["needed"] == "yes"]
    text = sections[build].replace("kΩ", "kohm").replace("Ω", "ohm").replace("µ", "u")
    for part in parts:
        if part["part"] == "jumper wire":
            assert f"{part['quantity']} jumper wires" in text
        elif re.search("resistor|capacitor|diode|matrix|Pack|adapter", part["part"]):
            assert part["value"] in text


def test_every_text_is_extracted_and_none_is_in_the_pages_catalogue(monkeypatch):
    template = extract_template()
    for message in template:
        message.string = message.id and "@"
    monkeypatch.setattr(catalogues, "read_catalogue", lambda language: template)
    for flag in False, True:
        values = {"boards": {"pico": "@"} if flag else {}, "has_guide": flag, "settings_size": 0}
        html = card.build_card_files(is_local=flag, **values)["toy-de.html"].decode()
        assert set(re.sub(r"<.*?>|\s", "", html)) == {"@"}
    page_messages = catalogues.collect_translations("de", for_card=False)
    assert LEFT_OUT in page_messages
    assert "Buy the parts" not in page_messages


def test_games_are_listed_with_their_faces_and_rules():
    options = describe_file("matrix", hamster_die=[2, 5], plain_games=[LUDO, ORCHARD])
    assert get_rows(options) == {
        "Hamster Clan": [["", "pips-2", "pips-5"], ["A leaf falls before the very first turn"]],
        "Hedgehog Haberdash": [["", *["one-leaf"] * 2, *["two-leaves"] * 2, "wind", "wind"]],
        "Ludo": [
            ["", *(f"pips-{face}" for face in range(1, 7))],
            ["The same player rolls again after:", "pips-6"],
        ],
        "Orchard": [["", "red", "one-leaf"], ["Leaves to count down: 5."]],
    }


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("games", [[ORCHARD, LUDO, SECOND_DIE_COLOURED], [ORCHARD]])
def test_white_build_leaves_out_colour_games_in_the_form_and_the_stored_image(
    get_stored_file, build, games
):
    options = describe_file(build, plain_games=games)
    kept_games = games if build in COLOUR_BUILDS else [game for game in games if game == LUDO]
    for data in options["text"].encode(), get_stored_file(build=build, plain_games=games):
        assert parse_settings(data).build == build
        assert json.loads(data).get("plain_games", []) == kept_games
    assert (get_rows(options)["Orchard"] == [[LEFT_OUT]]) == (build not in COLOUR_BUILDS)
    assert json.loads(options["link"])["plain_games"] == games


def test_stored_image_names_no_build_unless_the_site_does(get_stored_file):
    assert json.loads(get_stored_file(plain_games=[ORCHARD, LUDO])) == {"plain_games": [LUDO]}


def test_largest_settings_fit_the_stored_file(get_stored_file):
    assert LARGEST_SETTINGS.keys() == set(ALL_KEYS)
    data = get_stored_file(**LARGEST_SETTINGS)
    assert len(data) == publish.SETTINGS_FILE_SIZE
    assert json.loads(data) == LARGEST_SETTINGS


def test_link_replaces_every_house_rule():
    link = describe_file("scroll", plain_games=[ORCHARD])["link"]
    preview = describe_import(link, hamster_die=[1], plain_games=[LUDO])
    assert json.loads(preview["text"]) == {"plain_games": [ORCHARD]}


def test_file_changes_only_its_own_house_rules():
    text = '\ufeff{"Build": "scroll",\r\n"PLAIN_DICE": [["Red", 1]]}\r\n'
    preview = describe_import(text, hamster_die=[1], plain_games=[ORCHARD, LUDO])
    expected = {"hamster_die": [1], "plain_games": [{"dice": [["red", 1]]}, LUDO]}
    assert json.loads(preview["text"]) == expected


def test_file_of_release_4_opens():
    text = (ROOT / "host_tests/fixtures/release-4/settings.json").read_text("utf-8")
    imported = parse_settings(describe_import(text)["text"].encode(), has_screen=True)
    assert imported.plain_games[0].dice == create_settings(**json.loads(text)).plain_games[0].dice


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "has no games or dice"),
        ('{"build": "scroll"}', "has no games or dice"),
        ('{"hamster_die": [1, 2', UNREADABLE),
        ("[1]", UNREADABLE),
        ('{"hamster_dice": [1]}', UNREADABLE),
        ('{"plain_games": [{"name": "B\ufffdr", "dice": [[1]]}]}', UNREADABLE),
        ('{"hamster_die": [7]}', "in the setting hamster_die."),
        (json.dumps({"plain_games": [LUDO] * 5}), "in the setting plain_games."),
        (json.dumps({"plain_games": [LUDO | {"again": [0]}]}), "in the setting plain_games."),
        ('{"hamster_die": [1]}'.ljust(MAX_SETTINGS_BYTES + 1), "larger than 8192 bytes"),
    ],
    ids=lambda value: value[:24],
)
def test_invalid_import_has_a_translated_error(monkeypatch, text, expected):
    preview = describe_import(text)
    assert expected in preview["error"]
    assert "text" not in preview

    class AnyMessage(dict):
        def get(self, message):
            return ["translated"]

    monkeypatch.setattr(translation, "_catalogue", {"messages": AnyMessage()})
    assert describe_import(text)["error"] == "translated"


def test_file_at_the_size_limit_opens():
    assert "error" not in describe_import('{"hamster_die": [1]}'.ljust(MAX_SETTINGS_BYTES))

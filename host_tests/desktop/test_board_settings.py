"""How `flash` merges settings, and how `settings` reads them, against a fake transport."""

import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from leaffall.settings import Settings
from leaffall.settings.formatter import format_settings
from leaffall.settings.keys import ALL_KEYS, HOUSE_RULE_KEYS
from leaffall.settings.pins import BUILDS
from leaffall.settings.validator import parse_settings
from leaffall_desktop.build import build_board_files
from leaffall_desktop.cli import app
from leaffall_desktop.errors import UserError

from ..support.fake_transport import FakePico
from ..support.releases import RELEASE_FILES

PIXELS_SETTINGS = b'{"build": "pixels", "pins": {"strip": 2}}'


def create_pico(settings_data):
    return FakePico(build_board_files() | {"settings.json": settings_data})


def read_board_settings(host):
    return json.loads(host.pico.files["settings.json"])


def print_connected_settings(*arguments):
    arguments = arguments or ["--connected"]
    return CliRunner().invoke(app, ["settings", *arguments], catch_exceptions=False).output


@pytest.mark.parametrize(
    ("old_settings", "new_settings", "expected"),
    [
        (
            b'{"build": "pixels"}',
            b'{"plain_dice": [["red"]]}',
            {"build": "pixels", "plain_dice": [["red"]]},
        ),
        (
            b'{"build": "pixels"}',
            b'{"pins": {"strip": 3}}',
            {"build": "pixels", "pins": {"strip": 3}},
        ),
        (
            b'{"build": "pixels", "pins": {"strip": 2, "back": null}}',
            b'\xef\xbb\xbf{"Build": "Pixels",\r\n"PINS": {"Back": 5}}',
            {"build": "Pixels", "pins": {"strip": 2, "back": 5}},
        ),
        (
            b'{"build": "matrix", "Matrix_Rotation": 90}',
            b'{"brightness": 30}',
            {"build": "matrix", "matrix_rotation": 90, "brightness": 30},
        ),
        (
            b'{"build": "pixels", "pins": {"strip": 2}, "pixel_order": "rgb", "hamster_die": [6]}',
            b'{"build": "classic"}',
            {"build": "classic", "hamster_die": [6]},
        ),
        (
            b'{"build": "scroll", "pins": {"back": null}}',
            b'{"pins": {"hooray": 14}}',
            {"build": "scroll", "pins": {"back": None, "hooray": 14}},
        ),
        (
            b'{"build": "scroll", "pins": {"back": 12}}',
            b'{"build": "scroll", "pins": {"hooray": 14}}',
            {"build": "scroll", "pins": {"back": 12, "hooray": 14}},
        ),
    ],
)
def test_omitted_keys_keep_the_boards_values(host, old_settings, new_settings, expected):
    host.pico = create_pico(old_settings)
    assert "The Pico keeps {" in host.flash(settings=new_settings)
    assert read_board_settings(host) == expected
    assert host.pico.files["kept1-settings.json"] == old_settings
    host.flash(settings=new_settings)
    assert "kept2-settings.json" not in host.pico.files


def test_build_option_with_a_file_is_checked_against_the_boards_pins(host):
    host.pico = create_pico(b'{"build": "scroll", "pins": {"back": null}}')
    host.flash(settings=b'{"pins": {"hooray": 14}}', build="scroll")
    assert read_board_settings(host)["pins"] == {"back": None, "hooray": 14}


@pytest.mark.parametrize("settings", [None, b'{"brightness": 30}'])
def test_new_pico_gets_no_build_key_and_the_output_says_how_it_plays(host, settings):
    output = host.flash(settings=settings)
    assert b"build" not in host.pico.files.get("settings.json", b"")
    assert "Scroll Pack if one is fitted, and otherwise as classic" in output
    assert "For colour LEDs, flash again with --build" in output


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("old_files", [{}, {"settings.json": b"{}"}])
def test_chosen_build_is_stored_explicitly_and_named_by_each_flash(host, old_files, build):
    host.pico = FakePico(old_files)
    for options in {"build": build}, {}, {"settings": b'{"brightness": 30}'}:
        assert f"The Pico has the {build} build." in host.flash(**options)
        assert read_board_settings(host)["build"] == build


def test_house_rules_from_the_page_keep_brightness_and_standby(host):
    host.pico = create_pico(b'{"brightness": 15, "standby_minutes": 30, "hamster_die": [6]}')
    download = format_settings(Settings(), HOUSE_RULE_KEYS)
    host.flash(settings=download.encode())
    expected = json.loads(download) | {"brightness": 15, "standby_minutes": 30}
    assert read_board_settings(host) == expected


@pytest.mark.parametrize("new_settings", [b"", b"{}", b'{"build": "pixels"}'])
def test_settings_that_change_nothing_write_nothing(host, new_settings):
    host.pico = create_pico(PIXELS_SETTINGS)
    host.flash(settings=new_settings)
    assert host.pico.files == create_pico(PIXELS_SETTINGS).files


def test_settings_with_nothing_to_inherit_are_copied_unchanged(host):
    host.pico = create_pico(PIXELS_SETTINGS)
    assert "keeps" not in host.flash(settings=b'{"build": "classic"}')
    assert host.pico.files["settings.json"] == b'{"build": "classic"}'


@pytest.mark.parametrize("build", BUILDS)
def test_build_option_sets_the_build_and_keeps_the_dice(host, build):
    host.pico = create_pico(b'{"build": "matrix", "hamster_die": [6]}')
    host.flash(build=build)
    assert read_board_settings(host) == {"build": build, "hamster_die": [6]}


@pytest.mark.parametrize(
    ("old_settings", "new_settings", "cause"),
    [
        (PIXELS_SETTINGS, b'{"pins": {"roll": 2}, "build": "pixels"}', "GP2 is used twice"),
        (b'{"build": "scroll"}', b'{"pins": {"hooray": 14}}', "GP14 is used twice"),
        (b"{}", b'{"pins": {"hooray": 14}, "brightness": 50}', "GP14 is used twice"),
        (b"{}", b'{"plain_leaves": 5}', "a countdown needs"),
        (b"{}", b'{"pins": {"strip": 2}}', 'belongs with "build"'),
        (b'{"build": "scroll"}', b'{"plain_dice": [["red"]]}', "needs colour LEDs"),
        (b'{"build": "matrix", "plain_dice": [["red"]]}', b'{"build": "scroll"}', "needs colour"),
    ],
)
def test_merged_settings_that_are_invalid_change_no_file(host, old_settings, new_settings, cause):
    files = RELEASE_FILES["2.0.0"] | {"settings.json": old_settings, "boot.py": b""}
    host.pico = FakePico(files)
    with pytest.raises(UserError, match=f"do not fit this Pico's.*{cause}"):
        host.flash(settings=new_settings)
    assert host.pico.files == files


def test_invalid_settings_are_replaced_with_the_last_good_settings(host):
    misspelled_settings = b'{"build": "pixels", "brigthness": 30}'
    host.pico = create_pico(misspelled_settings)
    host.pico.files["saves/settings.good"] = PIXELS_SETTINGS
    assert "last settings that worked" in host.flash()
    assert host.pico.files["settings.json"] == PIXELS_SETTINGS
    assert host.pico.files["kept1-settings.json"] == misspelled_settings


def test_memory_error_on_the_board_does_not_discard_its_settings(host):
    def raise_memory_error(data):
        raise MemoryError

    host.pico = create_pico(PIXELS_SETTINGS)
    host.pico.module_overrides["json"] = SimpleNamespace(loads=raise_memory_error)
    with pytest.raises(UserError, match="MemoryError"):
        host.flash()
    assert host.pico.files == create_pico(PIXELS_SETTINGS).files


@pytest.mark.parametrize("version", RELEASE_FILES)
@pytest.mark.parametrize("arguments", [["--connected"], ["--port", "fake"]])
def test_connected_boards_settings_are_printed(host, arguments, version):
    host.pico = FakePico(RELEASE_FILES[version] | {"settings.json": PIXELS_SETTINGS})
    expected = format_settings(parse_settings(PIXELS_SETTINGS), ALL_KEYS)
    assert (print_connected_settings(*arguments), host.pico.reset_count) == (expected, 1)
    del host.pico.files["settings.json"]
    assert print_connected_settings(*arguments) == format_settings(Settings(), ALL_KEYS[1:])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "not on this Pico yet"),
        (build_board_files(), "The Pico's settings.json: brightness: 5 is not allowed"),
    ],
)
def test_unreadable_settings_of_a_connected_board_are_reported(host, files, message):
    host.pico = FakePico(files | {"settings.json": b'{"brightness": 5}'})
    with pytest.raises(UserError, match=message):
        print_connected_settings()


ORCHARD = {"name": "Orchard", "dice": [[1, "leaf"]], "leaves": 5, "again": [1]}
LUDO = {"name": "Ludo", "dice": [[1, 2, 3, 4, 5, 6]], "again": [6]}


@pytest.mark.parametrize(
    ("old_settings", "changes", "expected"),
    [
        ({"plain_games": [ORCHARD, LUDO]}, {"plain_leaves": 8}, [ORCHARD | {"leaves": 8}, LUDO]),
        ({"plain_games": [ORCHARD, LUDO]}, {"plain_dice": [[2]]}, [{"dice": [[2]]}, LUDO]),
        ({"plain_games": [ORCHARD, LUDO]}, {"plain_games": [LUDO]}, [LUDO]),
        ({"plain_games": [ORCHARD, LUDO]}, {"brightness": 30}, [ORCHARD, LUDO]),
        ({"plain_dice": [["leaf"]], "plain_leaves": 5}, {"plain_games": [LUDO]}, [LUDO]),
        (
            {"plain_dice": [["leaf"]], "plain_leaves": 5},
            {"plain_dice": [[2, "leaf"]]},
            [{"dice": [[2, "leaf"]]}],
        ),
        ({"plain_dice": [["leaf"]]}, {"plain_leaves": 8}, [{"dice": [["leaf"]], "leaves": 8}]),
    ],
)
def test_flash_replaces_a_plain_games_description_whole(host, old_settings, changes, expected):
    host.pico = create_pico(json.dumps(old_settings).encode())
    host.flash(settings=json.dumps(changes).encode())
    assert read_board_settings(host)["plain_games"] == expected

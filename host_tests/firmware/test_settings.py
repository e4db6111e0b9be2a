import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaffall.settings import Settings
from leaffall.settings.formatter import format_settings
from leaffall.settings.keys import ALL_KEYS
from leaffall.settings.validator import SettingsError, parse_settings, to_document
from leaffall.ui.panel import DIE, PIP_MASKS, TREE, TREE_MIDDLE

INVALID_SETTINGS = {
    '{"brigtness": 40}': '"brigtness": unknown key (the nearest is "brightness")',
    '{"deep": ' + "[" * 900 + "]" * 900 + "}": '"deep": unknown key',
    '{"pins": {"rol": 3}}': 'pins."rol": unknown key (the nearest is "roll")',
    '{"pins": {"roll": 14}}': "pins.roll: GP14 is used twice, by pins.back too",
    '{"pins": {"buzzer": 25}}': "pins.buzzer: GP25 is reserved on every Pico; use a GPIO from 0",
    '{"pins": {"roll": null}}': "pins.roll: null is not allowed",
    '{"pins": {"leaves": [1]}}': "pins.leaves: a list of 1 is not allowed; use a list of 14",
    '{"brightness": "40"}': 'brightness: "40" is not allowed; use a whole number from 10 to 100',
    '{"standby_minutes": true}': "standby_minutes: true is not allowed",
    '{"hamster_die": [1, 7]}': "hamster_die: 7 is not allowed; use a whole number from 1 to 6",
    '{"hedgehog_die": ["rain"]}': '"rain" is not allowed; use "one" or "two" or "wind"',
    '{"leaf_before_first_turn": 0}': "use true or false",
    '{"build": ["pixels"]}': 'build: a list of 1 is not allowed; use "classic" or "matrix" or',
    '{"matrix_rotation": 45}': "matrix_rotation: 45 is not allowed; use 0 or 90 or 180 or 270",
    '{"matrix_rotation": false}': "matrix_rotation: false is not allowed",
    '{"matrix_row_order": "zigzag"}': 'use "progressive" or "serpentine"',
    '{"pins": {"strip": 5}}': '"strip": this key belongs with "build": "matrix" or "pixels"',
    '{"build": "pixels", "pins": {"pips": []}}': 'this key belongs with "build": "classic"',
    '{"roll": 3}': '"roll": this key belongs with "pins": { }',
    '{"players": 3}': '"players": this is chosen at the table',
    '{"Leaves": 10}': '"Leaves": this is chosen at the table',
    '{"sound": false}': '"sound": this is chosen at the table',
    '{"players": [20, 21]}': '"players": this key belongs with "pins": { }',
    '{"build": "scroll", "pins": {"sda": 6}}': "pins.sda: 6 is not allowed; use 4, which",
    '{"build": "scroll", "pins": {"roll": 5}}': "pins.scl: GP5 is used twice, by pins.roll too",
    '{"matrix_rotation": 90.0}': "matrix_rotation: 90.0 is not allowed",
    '{"pixel_order": "rg"}': 'pixel_order: "rg" is not allowed; use "bgr" or',
    '{"hamster_die": 1, 2, 3}': "not JSON",
    '{"hamster_die": 1, [2], 3}': "not JSON",
    "{}".encode("utf-16-le").decode(): "the file is UTF-16",
    "[]": "the file: a list of 0 is not allowed",
    '{"build": ': "not JSON",
    "[" * 4000: "not JSON",
    " " * 8193: "over the limit of 8192 bytes",
    '{\n\u201cbuild\u201d: "pixels"}': "line 2 has a curly quote",
    '{"build": "pixels\u201d,\n"brightness": 30}': "line 1 has a curly quote",
    "{'build': 'pixels'}": "line 1 has a single quote",
    '{\r\n\r\n"brightness": 30 // Mum\u2019s choice\r\n}': "line 3 has a comment",
    "```json\n{}\n```": "line 1 has a Markdown code fence",
    "/* dimmer */ {}": "line 1 has a comment",
    "{}\n# dimmer": "line 2 has a comment",
    '{"build": "\\"#1\', // ,]"}': "is not allowed",  # inside a string, these are not syntax
    '{\n\xa0\xa0"brightness": 30}': "line 2 has a no-break space",
    '{"build": "pixels\xa0"}': "line 1 has a no-break space",
    '{"build\xa0": "pixels"}': "line 1 has a no-break space",
    "\xa0": "line 1 has a no-break space",
    '{"brightness":\u200b 30}': "line 1 has an invisible zero-width character",
    '{\\rtf1\\ansi \\{"brightness": 30\\}}\r\n\0': "the file is rich text (RTF)",
    "{\\rtf1" + " " * 9000: "the file is rich text (RTF)",
}
# MicroPython's parser accepts these, and CPython's does not.
TRAILING_COMMA_LINE_NUMBERS = {
    '{"brightness": 30,}': 1,
    '{\n"brightness": 30, \n\n}': 2,
    '{"brightness": 30,\n\n"hamster_die": [1, 2, ]\n}': 3,
}
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["roll", "players"]), inner),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("text", "message"), INVALID_SETTINGS.items(), ids=range(len(INVALID_SETTINGS))
)
def test_error_names_the_key_and_allowed_values(text, message):
    with pytest.raises(SettingsError) as error:
        parse_settings(text.encode())
    assert message in str(error.value)


@pytest.mark.parametrize(("text", "line_number"), TRAILING_COMMA_LINE_NUMBERS.items())
def test_trailing_comma_is_reported_with_its_own_line(text, line_number):
    with pytest.raises(SettingsError, match=f"line {line_number} has a trailing comma"):
        parse_settings(text.encode())


@pytest.mark.parametrize("data", [b"", b"{}", b"\xef\xbb\xbf\r\n{ }\r\n\r\n"])
def test_empty_file_gives_the_defaults(data):
    assert to_document(parse_settings(data)) == to_document(Settings())


def test_keys_and_values_are_case_insensitive():
    assert parse_settings(b'{"Build": "PIXELS", "PINS": {"Strip": 5}}').pins["strip"] == 5


@given(st.dictionaries(st.sampled_from(sorted(to_document(Settings()))), VALUES, max_size=2))
def test_any_document_is_rejected_or_round_trips(document):
    try:
        settings = parse_settings(json.dumps(document).encode())
    except SettingsError:
        return
    for explicit_keys in ((), ALL_KEYS):
        text = format_settings(settings, explicit_keys)
        assert to_document(parse_settings(text.encode())) == to_document(settings)


def test_formatted_file_has_the_explicit_keys_and_the_changed_values():
    settings = parse_settings(
        b'{"hedgehog_die": ["Wind"], "pins": {"strip": 2, "roll": 15}, "build": "matrix"}'
    )
    assert format_settings(settings, ["brightness"]).splitlines() == [
        "{",
        '  "build": "matrix",',
        '  "pins": {"strip": 2},',
        '  "brightness": 50,',
        '  "hedgehog_die": ["wind"]',
        "}",
    ]


def test_manual_documents_every_key_in_order():
    manual = (Path(__file__).parents[2] / "docs/settings.md").read_text()
    documented_keys = re.findall(r"^\| `(\w+)` \|", manual.partition("\n## ")[0], re.MULTILINE)
    assert documented_keys == ALL_KEYS


def test_board_applies_its_settings(boot_board):
    pins = {"roll": 27, "hooray": None, "players": []}
    document = {"pins": pins, "hamster_die": [5], "standby_minutes": 1}
    Path("settings.json").write_text(json.dumps(document))
    board = boot_board()
    board.press("hooray", then_ms=3000)
    assert board.get_lit_leds() & DIE == PIP_MASKS[5]
    assert not board.configured_gpios & {15, 20, 21, 22, 26}
    board.run(60_000)
    assert board.get_lit_leds() == 0


def test_invalid_file_warns_and_keeps_the_game_and_pin_map(boot_board, capsys):
    Path("settings.json").write_text('{"pins": {"roll": 27, "hooray": 15}}')
    board = boot_board()
    board.press("hooray", then_ms=3000)
    idle_frame = board.get_lit_leds()
    Path("settings.json").write_text('{"brigtness": 40}')
    board = boot_board()
    board.run_until(lambda: board.get_lit_leds() & TREE == TREE_MIDDLE, 4000)
    board.run_until(lambda: board.get_lit_leds() == idle_frame, 6000)
    assert INVALID_SETTINGS['{"brigtness": 40}'] in capsys.readouterr().out
    board.press("hooray", then_ms=3000)
    assert board.get_lit_leds() != idle_frame

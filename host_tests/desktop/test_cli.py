import json
import os
import re
import socket

import pytest
import serial

from leaffall import VERSION
from leaffall_desktop.output import replace_directory

from ..conftest import posix_only
from ..support.synthetic_images import write_image


def get_single_error_line(result):
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


@pytest.mark.slow
def test_help_and_version(leaffall):
    assert leaffall("--version").stdout == f"leaffall {VERSION}\n"
    assert "selftest" in leaffall("--help").stdout


@pytest.mark.slow
def test_settings_output_is_a_valid_settings_file(leaffall, tmp_path):
    (tmp_path / "mine.json").write_text('{"build": "pixels"}')
    stdout = leaffall("settings", "mine.json").stdout
    (tmp_path / "mine.json").write_text(stdout)
    assert json.loads(stdout)["pins"]["strip"] == 0
    assert leaffall("settings", "mine.json").stdout == stdout


@pytest.mark.parametrize("command", [["settings"], ["demo"], ["odds", "hamster", "--burrow"]])
@pytest.mark.slow
def test_missing_file_is_reported_by_name(leaffall, command):
    assert (
        get_single_error_line(leaffall(*command, "nowhere"))
        == "nowhere: No such file or directory\n"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b'{"brightness": 30, "brightness": 5}', '"brightness" is given twice'),
        (b'\xef\xbb\xbf{"Build": "pixels", " BUILD": "classic"}', '"build" is given twice'),
        (b'{"pins": {"roll": 15, "Roll": 15}}', '"roll" is given twice'),
        (b'{"pins": {"strip": 2}}', 'belongs with "build": "matrix" or "pixels"'),
        (b'{"build": "pixels", "pins": {"pips": []}}', 'belongs with "build": "classic"'),
        ("{}".encode("utf-16"), "UTF-16"),
        ("{}".encode("utf-16-be"), "UTF-16"),
        (b'{"build": "p\xefxels"}', "not JSON in UTF-8"),
        (b'{\n"brightness": 30,\n"build" "pixels"}', "(line 3)"),
        (b'{\n"brightness": 30,\n}', "line 2 has a trailing comma"),
        pytest.param(b"{\\rtf1" + b" " * 40_000, "rich text (RTF)", id="oversized-rtf"),
        pytest.param(b"[" * 4096, "not JSON", id="brackets"),
    ],
)
def test_invalid_settings_file_reports_the_cause(leaffall, tmp_path, text, cause):
    (tmp_path / "mine.json").write_bytes(text)
    assert cause in get_single_error_line(leaffall("settings", "mine.json"))


@pytest.mark.parametrize("game", ["hamster", "hedgehog"])
@pytest.mark.slow
def test_odds_fit_40_columns_without_truncating_numbers(leaffall, monkeypatch, game):
    def render_chart(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return leaffall("odds", game, "--games", 50, "--seed", 1).stdout

    narrow, wide = render_chart(40), render_chart(100)
    assert max(map(len, narrow.splitlines())) <= 40
    assert re.findall(r"[\d.]+", narrow) == re.findall(r"[\d.]+", wide)


def test_flash_validates_settings_before_opening_the_port(leaffall, tmp_path):
    (tmp_path / "mine.json").write_text('{"pins": {"roll": 24}}')
    result = leaffall("flash", "--port", "nowhere", "--settings", "mine.json")
    assert "GP24 is reserved" in get_single_error_line(result)


@posix_only
@pytest.mark.parametrize("command", ["flash", "selftest", "backup"])
def test_missing_or_busy_port_gives_a_one_line_error(leaffall, command):
    assert "Cannot open nowhere" in get_single_error_line(leaffall(command, "--port", "nowhere"))
    port = os.ttyname(os.openpty()[1])
    with serial.Serial(port, exclusive=True):
        assert "is busy" in get_single_error_line(leaffall(command, "--port", port))


def test_play_reports_a_port_in_use(leaffall):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = leaffall("play", "--no-browser", "--port", listener.getsockname()[1])
    assert "is in use" in get_single_error_line(result)


def test_build_writes_exactly_the_board_files(leaffall, tmp_path):
    replace_directory(tmp_path / "build/board", {"outdated.mpy": b""})
    leaffall("build")
    assert sorted(os.listdir(tmp_path / "build/board")) == ["leaffall.mpy", "main.py"]


@pytest.mark.parametrize(("command", "directory"), [("build", "board"), ("site", "site")])
def test_foreign_output_directory_is_not_overwritten(leaffall, tmp_path, command, directory):
    user_file = tmp_path / directory / "thesis.txt"
    user_file.parent.mkdir()
    user_file.touch()
    image_options = ["--uf2", write_image(tmp_path, "pico")] if command == "site" else []
    assert "did not write" in get_single_error_line(
        leaffall(command, "--into", ".", *image_options)
    )
    assert user_file.exists()


@pytest.mark.parametrize("arguments", [(), ("--build", "classic")])
def test_settings_prints_a_build_only_if_one_was_chosen(leaffall, arguments):
    assert ('"build"' in leaffall("settings", *arguments).stdout) == bool(arguments)

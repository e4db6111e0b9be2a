"""SETTINGS= and BUILD= are passed to each command, and each command uses them."""

import json
import re
import shlex
import subprocess
from urllib.request import urlopen

import pytest

from leaffall.settings.pins import BUILDS

from ..conftest import INSTALLED, ROOT, posix_only
from ..support.synthetic_images import write_image

ONLY_SIXES_SETTINGS = b'{"hamster_die": [6]}'
COLOUR_DIE_SETTINGS = b'{"plain_dice": [["red", "leaf"]], "plain_leaves": 3, "standby_minutes": 7}'


@pytest.fixture
def settings_path(tmp_path):
    (tmp_path / "mine.json").write_bytes(ONLY_SIXES_SETTINGS)
    return tmp_path / "mine.json"


@posix_only
@pytest.mark.parametrize("target", ["play", "site", "demo", "flash", "uf2"])
def test_make_forwards_the_settings_option(target):
    dry_run = ["make", "--dry-run", "--silent", target, "SETTINGS=my die.json", "UF2="]
    recipe = subprocess.check_output(dry_run, cwd=ROOT, text=True).splitlines()[-1]
    assert shlex.split(recipe)[1:] == [target, "--settings", "my die.json"]


@posix_only
@pytest.mark.parametrize("target", ["demo", "flash", "uf2", "settings"])
def test_make_forwards_the_build_option(target):
    dry_run = ["make", "--dry-run", "--silent", target, "BUILD=matrix", "UF2="]
    recipe = subprocess.check_output(dry_run, cwd=ROOT, text=True).splitlines()[-1]
    assert shlex.split(recipe)[1:] == [target, "--build", "matrix"]


def test_build_option_replaces_the_files_build_and_is_validated_with_it(leaffall, tmp_path):
    (tmp_path / "mine.json").write_text('{"Build": "pixels", "pins": {"strip": 2}}')
    printed = json.loads(leaffall("settings", "mine.json", "--build", "Matrix").stdout)
    assert (printed["build"], printed["pins"]["strip"]) == ("matrix", 2)
    for command in "demo", "uf2", "flash":
        result = leaffall(command, "--settings", "mine.json", "--build", "scroll")
        assert 'mine.json: pins."strip": this key belongs with' in result.stderr


@pytest.mark.parametrize(
    ("arguments", "is_accepted"),
    [
        ("demo --settings mine.json", True),
        ("odds hedgehog --games 1 --settings mine.json", True),
        ("settings mine.json --build matrix", True),
        ("settings mine.json", False),
        ("uf2 --settings mine.json", False),
        ("flash --port nowhere --settings mine.json --build scroll", False),
    ],
)
def test_colour_faces_need_a_screen_or_colour_leds(leaffall, tmp_path, arguments, is_accepted):
    (tmp_path / "mine.json").write_bytes(COLOUR_DIE_SETTINGS)
    result = leaffall(*arguments.split())
    assert (result.returncode == 0) == is_accepted
    assert is_accepted or '"red" needs colour LEDs' in result.stderr


def test_site_with_colour_faces_keeps_them_out_of_its_stored_images(leaffall, tmp_path):
    (tmp_path / "mine.json").write_bytes(COLOUR_DIE_SETTINGS)
    leaffall("site", "--settings", "mine.json", "--uf2", write_image(tmp_path, "pico"))
    assert (tmp_path / "build/site/settings.json").read_bytes() == COLOUR_DIE_SETTINGS
    image = (tmp_path / "build/site/leaffall-pico.uf2").read_bytes()
    assert (b'"standby_minutes": 7' in image, b'"red"' in image) == (True, False)


def test_unknown_build_is_refused_with_the_names(leaffall):
    message = leaffall("settings", "--build", "scrol").stderr
    assert all(name in message for name in BUILDS)


def test_factory_image_contains_the_build(leaffall, tmp_path):
    leaffall("uf2", "--build", "scroll", "--uf2", write_image(tmp_path, "pico"))
    assert b'"build": "scroll"' in (tmp_path / "build/leaffall-pico-scroll.uf2").read_bytes()


def test_demo_uses_the_configured_die(leaffall, settings_path):
    assert set(
        re.findall(r"rolled (\d)", leaffall("demo", "--settings", settings_path).stdout)
    ) == {"6"}


def test_site_and_factory_image_contain_the_settings(leaffall, settings_path, tmp_path):
    leaffall("site", "--settings", settings_path, "--uf2", write_image(tmp_path, "pico"))
    assert (tmp_path / "build/site/settings.json").read_bytes() == ONLY_SIXES_SETTINGS
    (image,) = (tmp_path / "build/site").rglob("*.uf2")
    assert b'"hamster_die": [6]' in image.read_bytes()


def test_play_serves_the_settings(settings_path):
    command = [INSTALLED, "play", "--port", "0", "--no-browser", "--settings", settings_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+/", process.stdout.readline())[0]
            assert urlopen(url + "settings.json").read() == ONLY_SIXES_SETTINGS
        finally:
            process.terminate()


@pytest.mark.parametrize(("minutes", "is_asleep"), [(1, True), (6, False)])
def test_demo_uses_the_configured_standby_time(leaffall, tmp_path, minutes, is_asleep):
    (tmp_path / "mine.json").write_text(f'{{"standby_minutes": {minutes}}}')
    (tmp_path / "wait.txt").write_text("wait 5min")
    assert (
        "Asleep." in leaffall("demo", "wait.txt", "--settings", "mine.json").stdout
    ) == is_asleep


def test_play_serves_the_guide_and_an_image_with_the_settings(settings_path, tmp_path):
    options = ["--settings", settings_path, "--uf2", write_image(tmp_path, "pico_w")]
    command = [INSTALLED, "play", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+/", process.stdout.readline())[0]
            form = urlopen(url + "toy-en.html").read().decode()
            assert re.findall(r'name="toy_board" value="(\w+)"', form) == ["pico_w"]
            assert b'"hamster_die": [6]' in urlopen(url + "leaffall-pico_w.uf2").read()
            assert b"<svg" in urlopen(url + "guide/wiring/scroll/labels.svg").read()
        finally:
            process.terminate()

"""The compiled firmware on real MicroPython."""

import json
import random

import pytest

from leaffall.saving.envelope import decode_save, encode_save
from leaffall.settings import Settings
from leaffall.settings.validator import SettingsError, parse_settings, to_document
from leaffall_desktop import scenario
from leaffall_desktop.build import FIRMWARE_DIRECTORY, find_modules

from ..firmware.test_plain_games import COUNTDOWN, SHELF, TWO_DICE
from ..firmware.test_save_formats import RELEASE_3_DIRECTORY, for_each_save_fixture
from ..firmware.test_settings import INVALID_SETTINGS
from ..support.people import RESTORE_GESTURE
from ..support.wasm import run_on_micropython

SIMULATION_SOURCE = """
simulator = Simulator(seed, parse_settings(settings, has_screen=True))
frames = []
def record_output():
    frames.append([simulator.now, simulator.app.frame, simulator.app.tone])
simulator.on_update = record_output
for event in events:
    simulator.apply_event(*event)
    frames.append(get_status(simulator.app))
frames.append(simulator.storage.files["game"].hex())
"""
IMPORTS = (
    "from {0}portable.simulator import Simulator\nfrom {0}portable.messages import get_status\n"
    "from leaffall.settings.validator import parse_settings\n"
)
SELF_TEST_AND_STANDBY = (
    "down roll\npower-cut\nwait 2s\nup roll\nwait 50s\npress roll\nwait 11min\npress back"
)
DOCUMENTS = [{}, TWO_DICE, COUNTDOWN, {"plain_games": [*SHELF, {"name": "é🎲", "dice": [[0]]}]}]
SCENARIOS = {
    path.stem: path.read_text() for path in sorted(scenario.SCENARIO_DIRECTORY.glob("*.txt"))
}


def generate_plain_die_scenario():
    """Choose the plain die, and then play, undo, restore and visit every field at random."""
    gestures = ["press roll"] * 8 + ["press hooray", "press back", "\n".join(RESTORE_GESTURE)]
    gestures.append("hold back 2.1s\n" + "wait 1s\nhold roll 1s\nwait 1s\npress roll\n" * 4)
    gestures.append("hold back 2.1s\nwait 1s\npress back\nwait 1s\npress hooray")  # the last game
    lines = ["hold back 2.1s", "press roll", "press roll", "press hooray"]
    return "\nwait 6s\n".join(lines + random.Random(1).choices(gestures, k=120))


@pytest.mark.parametrize(
    ("text", "document"),
    [(text, {}) for text in [*SCENARIOS.values(), SELF_TEST_AND_STANDBY]]
    + [(generate_plain_die_scenario(), document) for document in DOCUMENTS],
    ids=[*SCENARIOS, "self-test-and-standby", "plain-die", "two-dice", "countdown", "shelf"],
)
def test_scenario_frames_status_and_save_match_cpython(text, document):
    script = scenario.parse_scenario(text)
    program = f"seed, events = {script.seed}, {script.events}\n"
    program += f"settings = {json.dumps(document).encode()}\n{SIMULATION_SOURCE}"
    on_cpython = {}
    exec(IMPORTS.format("leaffall_desktop.") + program, on_cpython)
    stdout = run_on_micropython(
        IMPORTS.format("") + program + "import json\nprint(json.dumps(frames))"
    )
    assert len(on_cpython["frames"]) > 50
    assert json.loads(stdout.splitlines()[-1]) == on_cpython["frames"]


def test_every_unlinked_module_imports_without_hardware_access():
    names = list(find_modules(FIRMWARE_DIRECTORY))
    hardware_stubs = {
        "machine.py": b"ADC=I2C=PWM=Pin=mem32=None\n"
        b"bitstream=disable_irq=enable_irq=idle=lightsleep=None",
    }
    program = f"for name in {names}:\n    __import__(name)\n    print(name)"
    assert run_on_micropython(program, hardware_stubs).split() == names


def test_validator_errors_match_cpython():
    texts = [*INVALID_SETTINGS, '\ufeff{"Build": "pixel"}', '{"caf\xe9": 1}', '{"brightness": 1.5}']
    program = f"""
from leaffall.settings.validator import SettingsError, parse_settings
for data in {[text.encode() for text in texts]}:
    try:
        parse_settings(data)
    except SettingsError as error:
        print(error)
"""
    for text, micropython_error in zip(
        texts, run_on_micropython(program).splitlines(), strict=True
    ):
        with pytest.raises(SettingsError) as error:
            parse_settings(text.encode())
        assert micropython_error == str(error.value)


def mutate_text(text, rng):
    """Return `text` as bytes with 1 to 3 spans deleted, duplicated or replaced."""
    fragments = [
        "",
        ",",
        ":",
        "[",
        "]",
        "{",
        "}",
        '"',
        "1",
        "-",
        "1e999",
        "null",
        "[1]",
        "\\u",
        "é",
    ]
    data = text.encode()
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 2, 12])
        fragment = rng.choice(
            [data[start:end] * 2, b"\xff", *(fragment.encode() for fragment in fragments)]
        )
        data = data[:start] + fragment + data[end:]
    return data


def test_mutated_settings_are_rejected_or_playable():
    rng = random.Random(1)
    texts = [json.dumps(to_document(Settings())), '{"build": "pixels", "hamster_die": [1, 2, 3]}']
    files = [mutate_text(rng.choice(texts), rng) for _ in range(3000)]
    program = """
import gc
from leaffall.settings.validator import SettingsError, parse_settings
from portable.simulator import Simulator
def check_files(files):
    for data in files:
        try:
            simulator = Simulator(1, parse_settings(data))
        except SettingsError as error:
            print("refused", len(str(error)) < 400)
            continue
        simulator.apply_event("down", 0)
        simulator.apply_event("wait", 10)
        print("played", simulator.app.game.face > 0)
    gc.collect()
"""
    program += "".join(f"check_files({files[n : n + 50]})\n# collect\n" for n in range(0, 3000, 50))
    results = run_on_micropython(program).splitlines()
    assert (len(results), set(results)) == (len(files), {"refused True", "played True"})


@for_each_save_fixture
def test_decoded_save_matches_cpython(save):
    program = "from leaffall.saving.envelope import decode_save, encode_save\n"
    program += f"print(encode_save(decode_save({save})).hex())"
    assert run_on_micropython(program).strip() == encode_save(decode_save(save)).hex()


def test_release_3_files_decode_as_on_cpython():
    files = [path.read_bytes() for path in sorted(RELEASE_3_DIRECTORY.rglob("*")) if path.is_file()]
    program = "from leaffall.saving.envelope import decode_save, encode_save\n"
    program += f"for data in {files}:\n    print(encode_save(decode_save(data)).hex())"
    expected = [encode_save(decode_save(data)).hex() for data in files]
    assert (len(files), run_on_micropython(program).split()) == (10, expected)

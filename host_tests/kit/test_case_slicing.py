"""Slice the committed 3MF plates with PrusaSlicer, for their print times and colour changes."""

import configparser
import hashlib
import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from tools.kit.case import plates, screws
from tools.kit.case.dimensions import LAYER_HEIGHT, Colour
from tools.kit.case.shapes import extrude_shape, make_disc, make_rectangle

from .case_assembly import CASE_DIRECTORY
from .gcode import PIXELS_PER_MM, find_floating_perimeters, parse_layers, rasterise_extrusions

VENDOR_PROFILES = Path("/usr/share/PrusaSlicer/profiles/PrusaResearch.ini")
PROFILE_NAMES = {
    "print": "0.20mm SPEED @MINI",
    "filament": "Generic PLA",
    "printer": "Original Prusa MINI & MINI+",
}
TOY_PLATES = ["face.3mf", "tub.3mf", "small-parts.3mf"]
SLICER_OPTIONS = ["--export-gcode", "--skirts", "0", "--dont-arrange"]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("prusa-slicer") and VENDOR_PROFILES.exists()),
        reason="THE PLATES WERE NOT SLICED. This needs Debian's prusa-slicer.",
    ),
]


def resolve_profile(profiles, kind, name):
    """Return a vendor profile's settings, with those that it inherits."""
    settings = dict(profiles[f"{kind}:{name.strip()}"])
    inherited = {}
    for parent in filter(None, settings.pop("inherits", "").split(";")):
        inherited |= resolve_profile(profiles, kind, parent)
    return inherited | settings


@pytest.fixture(scope="module")
def slice_plate(tmp_path_factory, pytestconfig):
    """Return a function that returns a plate's G-code.

    Slicing takes 50 s in all, so pytest's cache keeps each result under a digest of every input:
    the slicer, its options and settings, and the plate. `pytest --cache-clear` empties it.
    """
    profiles = configparser.RawConfigParser(strict=False)
    profiles.read(VENDOR_PROFILES, encoding="utf-8")
    settings = {}
    for kind, name in PROFILE_NAMES.items():
        settings |= resolve_profile(profiles, kind, name)
    config_path = tmp_path_factory.mktemp("slicer") / "config.ini"
    config_path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()))
    slicer_digest = hashlib.sha256(Path(shutil.which("prusa-slicer")).read_bytes())
    slicer_digest.update(repr((SLICER_OPTIONS, settings)).encode())

    def run_slicer(path):
        import fcntl  # not on Windows, where this module is skipped

        digest = hashlib.sha256(slicer_digest.digest() + path.read_bytes()).hexdigest()
        gcode_path = pytestconfig.cache.mkdir("gcode") / f"{digest}.gcode"
        with gcode_path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # so that two xdist workers slice a plate only once
            if not gcode_path.exists():  # PrusaSlicer renames its output into place when complete
                options = [*SLICER_OPTIONS, "--load", config_path, "--output", gcode_path]
                subprocess.run(["prusa-slicer", *options, path], check=True)
        return gcode_path.read_text()

    return run_slicer


@pytest.fixture(scope="module")
def gcode_by_plate(slice_plate):
    return {name: slice_plate(CASE_DIRECTORY / name) for name in ["sample.3mf", *TOY_PLATES]}


def parse_hours(gcode):
    estimate = re.search(r"printing time \(normal mode\) = (.*)", gcode)[1]
    hours_per_unit = {"d": 24, "h": 1, "m": 1 / 60, "s": 1 / 3600}
    return sum(int(field[:-1]) * hours_per_unit[field[-1]] for field in estimate.split())


def test_toy_prints_within_15_hours_and_sample_within_85_minutes(gcode_by_plate):
    assert sum(parse_hours(gcode_by_plate[name]) for name in TOY_PLATES) <= 15
    assert parse_hours(gcode_by_plate["sample.3mf"]) <= 85 / 60


def test_manual_states_each_print_time(gcode_by_plate):
    manual = (CASE_DIRECTORY / "README.md").read_text()
    for name, gcode in gcode_by_plate.items():
        hours, minutes = re.search(rf"(?m)^\| \[{name}\].*\| (\d+) h (\d+) \|", manual).groups()
        assert int(hours) + int(minutes) / 60 == pytest.approx(parse_hours(gcode), rel=0.05), name


@pytest.mark.parametrize("name", ["face.3mf", "sample.3mf"])
def test_filament_changes_before_first_layer_of_each_colour(gcode_by_plate, name):
    layers = gcode_by_plate[name].split("\n;Z:")[1:]
    heights = [float(layer.partition("\n")[0]) for layer in layers if "\nM600" in layer]
    expected = [lower.height + LAYER_HEIGHT for lower, _ in pairwise(Colour)]
    assert heights[: len(expected)] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["tub.3mf", "small-parts.3mf"])
def test_no_perimeter_starts_in_mid_air(gcode_by_plate, name):
    assert find_floating_perimeters(parse_layers(gcode_by_plate[name])) == []


def test_control_shelf_without_bridge_steps_starts_in_mid_air(slice_plate, tmp_path):
    post = extrude_shape(make_rectangle(20, -20, 10, 10), 0, 5)
    bore = extrude_shape(make_disc(20, -20, screws.LOCK_NUT_BORE_RADIUS), 0, 3)
    hole = extrude_shape(make_disc(20, -20, screws.CLEARANCE_HOLE_RADIUS), 0, 5)
    plate = plates.Plate([plates.PlateObject("post", post - bore - hole, plates.COARSE_SETTINGS)])
    (tmp_path / "post.3mf").write_bytes(plates.encode_3mf(plate))
    assert find_floating_perimeters(parse_layers(slice_plate(tmp_path / "post.3mf")))


def test_light_guard_stands_on_a_brim_and_wide_feet(gcode_by_plate):
    layers = parse_layers(gcode_by_plate["small-parts.3mf"])
    first_layer, _, third_layer, *_ = layers.values()
    brim = [extrusion for extrusion in first_layer if "Brim" in extrusion.feature]
    brim_points = np.vstack([extrusion.points for extrusion in brim])
    assert brim_points.min() > 0, "the brim is off the bed"
    width, depth = (brim_points.max(axis=0) * PIXELS_PER_MM).astype(int) + 2

    def measure_thin_fraction(extrusions):
        """Return the fraction of the guard's area that is in features narrower than 1.8 mm."""
        image = rasterise_extrusions(extrusions)[:depth, :width]
        return 1 - ndimage.binary_opening(image, np.ones((9, 9))).sum() / image.sum()

    assert measure_thin_fraction(first_layer) < 0.1
    assert measure_thin_fraction(third_layer) > 0.5, "control: the walls above the feet"

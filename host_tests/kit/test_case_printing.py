"""The committed STL files, plates and pictures: watertight, printable and up to date."""

import io
import re
from itertools import pairwise
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
import trimesh
from manifold3d import Manifold
from PIL import Image

from tools.kit.case import pictures, plates, stl_export
from tools.kit.case.dimensions import LAYER_HEIGHT, Colour

from .case_assembly import CASE_DIRECTORY
from .case_measurements import convert_to_solid, find_unsupported_points, measure_surface_distance

STL_NAMES = [
    "bay-lid.stl",
    "door.stl",
    "face.stl",
    "led-spacer.stl",
    "light-guard.stl",
    "sample.stl",
    "switch-retainer.stl",
    "tub.stl",
]
SAMPLE_PIECE_COUNT = 13
BED_SIZE, MAX_BRIDGE_LENGTH = 180, 24
# In mm. Manifold's releases simplify a mesh differently, each within `SIMPLIFY_TOLERANCE`.
MAX_SURFACE_DISTANCE = 0.05
parametrize_stl_names = pytest.mark.parametrize("name", STL_NAMES)


@pytest.fixture(scope="module")
def built_solids():
    return stl_export.make_printable_parts()


def load_committed_mesh(name):
    return trimesh.load_mesh(CASE_DIRECTORY / name)


def has_difference(first, second):
    return measure_surface_distance(first, second) > MAX_SURFACE_DISTANCE


@pytest.mark.slow
def test_directory_contains_exactly_the_built_parts(built_solids):
    committed_names = sorted(path.name for path in CASE_DIRECTORY.glob("*.stl"))
    assert committed_names == sorted(built_solids) == STL_NAMES


@parametrize_stl_names
def test_mesh_is_watertight_without_loose_fragments(name):
    mesh = load_committed_mesh(name)
    assert mesh.is_volume
    assert mesh.body_count == (SAMPLE_PIECE_COUNT if name == "sample.stl" else 1)


def test_control_missing_triangle_is_not_watertight():
    mesh = load_committed_mesh("door.stl")
    assert not trimesh.Trimesh(mesh.vertices, mesh.faces[1:]).is_volume


@parametrize_stl_names
def test_part_fits_print_bed_with_margin(name):
    minimum, maximum = load_committed_mesh(name).bounds
    assert minimum == pytest.approx([0, 0, 0], abs=0.02)
    assert maximum.max() <= BED_SIZE - 5


@pytest.mark.slow
@parametrize_stl_names
def test_part_prints_without_supports(name):
    solid = convert_to_solid(load_committed_mesh(name))
    assert find_unsupported_points(solid, MAX_BRIDGE_LENGTH) == []


def test_control_cantilever_long_bridge_and_inverted_door_need_supports():
    def make_arch(span):
        return Manifold.cube((span + 4, 5, 10)) - Manifold.cube((span, 5, 8)).translate((2, 0, 0))

    assert not find_unsupported_points(make_arch(20), MAX_BRIDGE_LENGTH)
    assert find_unsupported_points(make_arch(30), MAX_BRIDGE_LENGTH)
    assert find_unsupported_points(make_arch(20).trim_by_plane((1, 0, 0), 19), MAX_BRIDGE_LENGTH)
    assert find_unsupported_points(
        convert_to_solid(load_committed_mesh("door.stl")).rotate((180, 0, 0)), MAX_BRIDGE_LENGTH
    )


@pytest.mark.slow
@parametrize_stl_names
def test_stl_file_is_up_to_date(name, built_solids):
    committed = convert_to_solid(load_committed_mesh(name))
    assert not has_difference(committed, built_solids[name]), "run `make case`"


@pytest.mark.slow
@pytest.mark.parametrize("depth", [9, LAYER_HEIGHT])
def test_control_pinhole_makes_stl_file_stale(built_solids, depth):
    committed = convert_to_solid(load_committed_mesh("door.stl"))
    changed = built_solids["door.stl"] - Manifold.cylinder(depth, 0.4).translate((20, 8, 0))
    assert has_difference(committed, changed)
    assert has_difference(changed, committed)


def read_plate(data):
    """Return a 3MF file's settings and colour changes as text, and its objects' solids by name."""
    with ZipFile(io.BytesIO(data)) as archive:
        metadata = [archive.read(name) for name in archive.namelist() if "Metadata" in name]
        model = ElementTree.fromstring(archive.read("3D/3dmodel.model"))
    solids = {}
    for element in model.iterfind(".//{*}object"):
        vertices, faces = (
            [list(map(float, row.attrib.values())) for row in element.iterfind(f".//{{*}}{tag}")]
            for tag in ("vertex", "triangle")
        )
        solids[element.get("name")] = convert_to_solid(
            trimesh.Trimesh(vertices, faces, process=False)
        )
    # The triangle count varies with the platform's rounding.
    return re.sub(rb'lastid="\d+"', b"", b"".join(metadata)), solids


@pytest.mark.slow
def test_plates_are_up_to_date_and_fit_the_bed():
    built_plates = plates.make_plates()
    assert {path.name for path in CASE_DIRECTORY.glob("*.3mf")} == built_plates.keys()
    for name, plate in built_plates.items():
        committed_metadata, committed = read_plate((CASE_DIRECTORY / name).read_bytes())
        built_metadata, built = read_plate(plates.encode_3mf(plate))
        assert committed_metadata == built_metadata, "run `make case`"
        assert not any(has_difference(committed[key], built[key]) for key in built), name
        assert max(max(solid.bounding_box()) for solid in built.values()) < BED_SIZE - 2


@pytest.fixture(scope="module")
def shots():
    return pictures.make_shots()


def is_picture_current(name, shot):
    """Return whether the checksums in the committed picture `name` match `shot`."""
    with Image.open(CASE_DIRECTORY / "pictures" / name) as image:
        geometry_checksum, settings_digest = image.info["comment"].decode().split()
    return (
        settings_digest == pictures.compute_settings_digest(shot)
        and abs(float(geometry_checksum) - pictures.compute_geometry_checksum(shot)) < 2
    )


@pytest.mark.slow
def test_pictures_are_up_to_date(shots):
    assert {path.name for path in (CASE_DIRECTORY / "pictures").glob("*.jpg")} == shots.keys()
    stale_names = [name for name, shot in shots.items() if not is_picture_current(name, shot)]
    assert stale_names == [], "run `make case`"


@pytest.mark.slow
def test_control_changed_position_colour_or_label_makes_picture_stale(shots):
    shot = shots["exploded.jpg"]
    first, *rest = shot.objects
    assert not is_picture_current(
        "exploded.jpg", shot._replace(objects=[first.translate(x=2), *rest])
    )
    assert not is_picture_current(
        "exploded.jpg", shot._replace(objects=[first._replace(colour="red"), *rest])
    )
    assert not is_picture_current("exploded.jpg", shot._replace(labels=shot.labels[1:]))


def test_manual_states_first_layer_of_each_colour():
    manual = (CASE_DIRECTORY / "README.md").read_text()
    for previous, colour in pairwise(Colour):
        first_layer, top = previous + 1, previous.height + LAYER_HEIGHT
        assert f"| {first_layer} | {top:.1f} mm | {colour.name.lower()}" in manual

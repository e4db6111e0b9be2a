"""Compare the committed Gerber archive, read by gerbonara, with the KiCad board and the layout."""

import io
from functools import cache
from zipfile import ZipFile

import drawsvg as svg
import numpy as np
import pytest
from gerbonara.apertures import CircleAperture
from gerbonara.graphic_objects import Line
from gerbonara.utils import MM
from PIL import Image
from resvg_py import svg_to_bytes
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from tools.kit import layout
from tools.kit.board import gerbers, kicad, pictures

from .board_project import (
    POSITION_TOLERANCE,
    PROJECT_DIRECTORY,
    copy_mutated_project,
    group_pads_by_net,
    load_components,
    load_layer_stack,
    needs_kicad,
    reverse_led,
    swap_two_nets,
)

PIXELS_PER_MM = 20
SIDES = ("top", "bottom")
STALE_MESSAGE = "run `make board`"


@cache
def rasterise_svg(source):
    png = svg_to_bytes(source, width=int(layout.WIDTH * PIXELS_PER_MM), background="black")
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("L")) > 127


def rasterise_layer(layer):
    """Return a boolean image of `layer`, at `PIXELS_PER_MM`. Equal layers share one array."""
    drawing = svg.Drawing(layout.WIDTH, layout.HEIGHT)
    drawing.append(gerbers.draw_layer(layer, "white"))
    return rasterise_svg(drawing.as_svg())


def to_pixel_index(x, y):
    """Convert board coordinates in mm to a (row, column) index."""
    return int(y * PIXELS_PER_MM), int(x * PIXELS_PER_MM)


def list_holes(drills):
    """Return the sorted (x, y, diameter) of each hole, in board coordinates."""
    return sorted((hole.x, -hole.y, hole.aperture.diameter) for hole in drills.objects)


def list_pads():
    return [pad for component in load_components().values() for pad in component.pads.values()]


def trace_nets(layer_stack, components):
    """Return the sets of pads that the copper and the plated holes connect."""
    islands = {
        side: ndimage.label(rasterise_layer(layer_stack[side, "copper"]))[0] for side in SIDES
    }

    def get_island(side, x, y):
        island_id = islands[side][to_pixel_index(x, y)]
        assert island_id, f"no copper at {x}, {y}"
        return side, int(island_id)

    connected = DisjointSet()
    for x, y, _ in list_holes(layer_stack.drill_pth):
        top, bottom = (get_island(side, x, y) for side in SIDES)
        connected.add(top)
        connected.add(bottom)
        connected.merge(top, bottom)

    def assign_traced_nets(component):
        pads = {
            pad_number: pad._replace(net=connected[get_island("top", *pad.position)])
            for pad_number, pad in component.pads.items()
        }
        return component._replace(pads=pads)

    return group_pads_by_net(
        {reference: assign_traced_nets(component) for reference, component in components.items()}
    )


def find_changed_layers(project, directory):
    """Return the layers of a new plot that differ from the archive's by over 2 pixels' width."""
    gerbers.write_archive(directory / "fresh.zip", kicad.plot_gerbers(project))
    fresh = gerbers.read_archive(directory / "fresh.zip")
    assert (list_holes(fresh.drill_pth), list_holes(fresh.drill_npth)) == (
        list_holes(load_layer_stack().drill_pth),
        list_holes(load_layer_stack().drill_npth),
    ), STALE_MESSAGE
    return {
        name
        for name, layer in load_layer_stack().graphic_layers.items()
        if ndimage.binary_erosion(rasterise_layer(layer) ^ rasterise_layer(fresh[name])).any()
    }


def test_archive_contains_exactly_the_two_layer_files():
    with ZipFile(PROJECT_DIRECTORY / gerbers.ZIP_FILE) as archive:
        extensions = sorted(name.rpartition(".")[2] for name in archive.namelist())
    assert extensions == ["drl", "drl", "gbl", "gbo", "gbs", "gm1", "gtl", "gto", "gts"]


def test_outline_is_closed_and_at_most_100_mm_square():
    edges = load_layer_stack().outline.objects
    endpoints = [
        endpoint for edge in edges for endpoint in ((edge.x1, -edge.y1), (edge.x2, -edge.y2))
    ]
    assert {endpoints.count(endpoint) for endpoint in endpoints} == {2}
    xs, ys = map(set, zip(*endpoints, strict=True))
    corner = layout.CORNER_RADIUS
    assert xs == {0, corner, layout.WIDTH - corner, layout.WIDTH}
    assert ys == {0, corner, layout.HEIGHT - corner, layout.HEIGHT}
    assert max(layout.WIDTH, layout.HEIGHT) <= 100


def test_mounting_holes_match_layout():
    assert list_holes(load_layer_stack().drill_npth) == sorted(
        (*position, layout.HOLE_DIAMETER) for position in layout.HOLES
    )


@pytest.mark.slow
@pytest.mark.parametrize("side", SIDES)
def test_screw_head_and_antenna_keep_outs_have_no_copper(side):
    ys, xs = (
        np.argwhere(rasterise_layer(load_layer_stack()[side, "copper"])).T + 0.5
    ) / PIXELS_PER_MM
    for x, y in layout.HOLES:
        assert np.hypot(xs - x, ys - y).min() >= layout.HOLE_KEEP_OUT_DIAMETER / 2
    left, top, right, bottom = layout.ANTENNA.bounds
    assert not ((left < xs) & (xs < right) & (top < ys) & (ys < bottom)).any()


@pytest.mark.parametrize("side", SIDES)
def test_tracks_meet_minimum_width(side):
    tracks = [item for item in load_layer_stack()[side, "copper"].objects if isinstance(item, Line)]
    assert min(track.aperture.diameter for track in tracks) >= 0.6


@pytest.mark.slow
def test_silkscreen_marks_led_polarity_on_both_sides():
    front, back = (
        rasterise_layer(load_layer_stack()["top", "silk"]),
        rasterise_layer(load_layer_stack()["bottom", "silk"]),
    )
    for _, _, x, y in layout.ALL_LEDS:
        assert [front[to_pixel_index(x + direction * 2.65, y)] for direction in (-1, 1)] == [
            True,
            False,
        ]
        assert [back[to_pixel_index(x + direction * 3.25, y)] for direction in (-1, 1)] == [
            False,
            True,
        ]


@needs_kicad
def test_drill_holes_match_pads_except_vias():
    drilled = [hole for hole in list_holes(load_layer_stack().drill_pth) if hole[2] > 0.5]
    assert len(drilled) == len(list_pads())
    for pad in list_pads():
        assert pytest.approx((*pad.position, pad.drill_diameter), abs=POSITION_TOLERANCE) in drilled


@needs_kicad
@pytest.mark.parametrize("side", SIDES)
def test_solder_mask_exposes_only_pads_with_minimum_annular_ring(side):
    exposed = rasterise_layer(load_layer_stack()[side, "mask"]) & rasterise_layer(
        load_layer_stack()[side, "copper"]
    )
    assert ndimage.label(exposed)[1] == len(list_pads())
    depth = ndimage.distance_transform_edt(exposed) / PIXELS_PER_MM
    assert (
        min(depth[to_pixel_index(*pad.position)] - pad.drill_diameter / 2 for pad in list_pads())
        > 0.3
    )
    assert not (exposed & rasterise_layer(load_layer_stack()[side, "silk"])).any()


@needs_kicad
def test_traced_copper_matches_netlist():
    assert trace_nets(load_layer_stack(), load_components()) == group_pads_by_net(load_components())


@needs_kicad
@pytest.mark.parametrize("mutate", [swap_two_nets, reverse_led])
def test_control_copper_tracing_detects_netlist_mutation(tmp_path, mutate):
    mutated_components = kicad.read_components(copy_mutated_project(tmp_path, mutate))
    assert trace_nets(load_layer_stack(), mutated_components) != group_pads_by_net(
        mutated_components
    )


@needs_kicad
def test_control_copper_tracing_detects_thin_bridge():
    bridged = gerbers.read_archive(PROJECT_DIRECTORY / gerbers.ZIP_FILE)
    (x1, y1), (x2, y2) = (load_components()["A1"].pads[pin].position for pin in (1, 2))
    bridge = Line(x1, -y1, x2, -y2, CircleAperture(0.1, unit=MM), unit=MM)
    bridged["bottom", "copper"].objects.append(bridge)
    (short,) = trace_nets(bridged, load_components()) - group_pads_by_net(load_components())
    assert {reference for reference, _ in short} == {"A1", "R1", "R2"}


@needs_kicad
def test_archive_is_up_to_date(tmp_path):
    assert find_changed_layers(PROJECT_DIRECTORY, tmp_path) == set(), STALE_MESSAGE


@needs_kicad
def test_control_one_changed_character_makes_archive_stale(tmp_path):
    project = copy_mutated_project(tmp_path, lambda board: board.replace('"3 AA"', '"2 AA"'))
    assert find_changed_layers(project, tmp_path) == {("bottom", "silk")}


def find_stale_pictures(layer_stack, components):
    """Return the names of the committed pictures that were rendered from another SVG source."""
    drawings = pictures.draw_pictures(layer_stack, components)
    committed_digests = {}
    for path in (PROJECT_DIRECTORY / "pictures").iterdir():
        with Image.open(path) as image:
            committed_digests[path.name] = image.info[pictures.DIGEST_KEY]
    assert committed_digests.keys() == drawings.keys(), STALE_MESSAGE
    return {
        name
        for name, drawing in drawings.items()
        if committed_digests[name] != pictures.compute_source_digest(drawing)
    }


@needs_kicad
def test_pictures_are_up_to_date():
    assert find_stale_pictures(load_layer_stack(), load_components()) == set(), STALE_MESSAGE


@needs_kicad
def test_control_moved_led_or_missing_silkscreen_stroke_makes_pictures_stale():
    led = load_components()["D1"]
    moved_led = led._replace(position=(led.position[0] + 0.01, led.position[1]))
    components = load_components() | {"D1": moved_led}
    assert find_stale_pictures(load_layer_stack(), components) == {"assembly.png", "step-leds.png"}
    layer_stack = gerbers.read_archive(PROJECT_DIRECTORY / gerbers.ZIP_FILE)
    layer_stack["top", "silk"].objects.pop()
    assert find_stale_pictures(layer_stack, load_components()) == {"front.png", "step-leds.png"}

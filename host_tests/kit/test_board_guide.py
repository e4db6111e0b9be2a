"""Compare the kit's guide with the board and the case that it describes."""

import re
from collections import Counter
from decimal import Decimal

from leaffall.ui.notices import BATTERY_REPEAT_MS
from tools.kit.board import kicad
from tools.kit.case import components, dimensions, screws

from .board_project import PROJECT_DIRECTORY, load_components, needs_kicad, read_csv

KIT_DIRECTORY = PROJECT_DIRECTORY.parent
GUIDE = (KIT_DIRECTORY / "README.md").read_text(encoding="utf-8")
SHOPPING_LIST = GUIDE.partition("## Shopping list")[2].partition("###")[0]
HEADER, _, *ROWS, TOTAL = (
    [cell.strip() for cell in line.split("|")[1:-1]]
    for line in re.findall(r"(?m)^\|.*", SHOPPING_LIST)
)
ITEMS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def expand_references(references):
    """Expand ranges of reference designators, such as "D1-D3, D5", to a list."""
    return [
        f"{prefix}{number}"
        for prefix, first, last in re.findall(
            r"([A-Z]+)(\d+)(?:\N{EN DASH}[A-Z]+(\d+))?", references
        )
        for number in range(int(first), int(last or first) + 1)
    ]


def get_item_count(description):
    """Return the quantity of the one shopping list item that contains `description`."""
    (item,) = (item for item in ITEMS if description in item["part"])
    return int(item["count"])


@needs_kicad
def test_shopping_list_has_each_component_once_with_its_value():
    listed = []
    for item in (item for item in ITEMS if item["reference"]):
        item_references = expand_references(item["reference"])
        assert len(item_references) == int(item["count"])
        values = {
            load_components()[reference].value
            for reference in item_references
            if not reference.startswith("J")
        }
        assert values <= set(re.findall(r"\w+", item["part"]))
        listed += item_references
    assert sorted(listed) == sorted(load_components())


@needs_kicad
def test_guide_states_solder_joint_count():
    assert (
        f" {sum(len(component.pads) for component in load_components().values())} joints" in GUIDE
    )


def test_shopping_list_has_the_part_numbers_of_the_bom():
    listed = {
        reference: item["part number"]
        for item in ITEMS
        for reference in expand_references(item["reference"])
    }
    for row in read_csv(kicad.BOM_FILE):
        for reference in row["Designator"].split(","):
            assert listed[reference] == f"{row['Manufacturer']} {row['MPN']}"


def test_shopping_list_matches_case_screws_and_nuts():
    kinds = Counter(
        f"{screw.length}, {'countersunk' if screw.countersunk else 'pan head'}"
        for screw in screws.ALL
    )
    assert {kind: get_item_count(kind) for kind in kinds} == kinds
    assert get_item_count("lock nut") == len(screws.DOOR)
    assert get_item_count("hexagon nut") == len(screws.ALL)


def test_total_equals_sum_of_prices():
    assert f"**{sum(Decimal(item['price']) for item in ITEMS)}**" in TOTAL


def test_guide_states_lock_nut_position():
    assert f"{screws.LOCK_NUT_TIP_DISTANCE} mm of thread" in GUIDE


def test_guide_states_component_sizes_that_the_case_assumes():
    def format_size(*lengths):
        return " \N{MULTIPLICATION SIGN} ".join(f"{length:g}" for length in lengths) + " mm"

    for spec in components.BUTTON_SPECS.values():
        assert f"a nut {spec.nut_diameter} mm across; {spec.tab_depth} mm from" in GUIDE
    assert format_size(*components.SWITCH_BEZEL, components.SWITCH_BEZEL_THICKNESS) in GUIDE
    assert f"{format_size(*components.SWITCH_CUT_OUT)}; {components.SWITCH_TAB_DEPTH:g} mm" in GUIDE
    holder_size = dimensions.HOLDER_LENGTH, dimensions.HOLDER_WIDTH, dimensions.HOLDER_HEIGHT
    assert format_size(*holder_size) in GUIDE


def test_guide_states_battery_warning_interval():
    assert f"at most once in {BATTERY_REPEAT_MS // 60_000} minutes" in GUIDE


def test_each_step_with_a_make_command_has_a_route_without_python():
    steps = [step for step in GUIDE.split("\n### ") if re.search(r"(?m)(^|`)make \w", step)]
    assert steps
    assert all("Without Python" in step for step in steps)


def test_guide_references_every_picture():
    pictures = {
        path.relative_to(KIT_DIRECTORY).as_posix() for path in KIT_DIRECTORY.glob("*/pictures/*")
    }
    assert set(re.findall(r"\w+/pictures/[\w.-]+", GUIDE)) == pictures

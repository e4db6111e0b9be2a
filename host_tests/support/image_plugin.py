"""A pytest plugin: the `uf2` fixture, and one line in the summary that says which images ran.

A test runs once for each board in its `boards` marker, or on the plain Pico. It is deselected for a
board that has no image.
"""

import pytest

from leaffall_desktop.errors import UserError
from leaffall_desktop.pico.images import ImageUnavailableError

from .images import find_newest_image

IMAGE_NAMES_KEY = pytest.StashKey()  # the file name for each selected board, or None


@pytest.fixture(scope="session")
def uf2(request):
    """The path of a MicroPython image."""
    return find_newest_image(request.param)


def pytest_configure(config):
    config.stash[IMAGE_NAMES_KEY] = {}


def pytest_generate_tests(metafunc):
    if "uf2" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("boards")
        metafunc.parametrize("uf2", marker.args if marker else ["pico"], indirect=True)


@pytest.hookimpl(trylast=True)  # after `-m` and `-k`, so that an unused image is not downloaded
def pytest_collection_modifyitems(config, items):
    board_names = {item: item.callspec.params["uf2"] for item in items if _uses_image(item)}
    image_names = {name: _find_image_name(name) for name in sorted(set(board_names.values()))}
    config.stash[IMAGE_NAMES_KEY] = image_names
    if hasattr(config, "workeroutput"):  # an xdist worker, whose controller prints the summary
        config.workeroutput["image_names"] = image_names
    deselected = [item for item, name in board_names.items() if not image_names[name]]
    config.hook.pytest_deselected(items=deselected)
    items[:] = [item for item in items if item not in deselected]


def pytest_testnodedown(node, error):
    if not error:
        node.config.stash[IMAGE_NAMES_KEY] = node.workeroutput.get("image_names", {})


def pytest_terminal_summary(terminalreporter, config):
    image_names = config.stash[IMAGE_NAMES_KEY]
    if not image_names:
        return
    line = f"Emulated images: {', '.join(filter(None, image_names.values())) or 'none'}."
    if missing := [board_name for board_name, name in image_names.items() if not name]:
        line += f" NOT RUN, FOR LACK OF AN IMAGE: {', '.join(missing)} (pass one as UF2=FILE)."
    terminalreporter.write_line(line, yellow=bool(missing), bold=bool(missing))


def _uses_image(item):
    return "uf2" in item.fixturenames


def _find_image_name(board_name):
    try:
        return find_newest_image(board_name).name
    except ImageUnavailableError:
        return None
    except UserError as error:
        return f"an invalid one for {board_name} ({error})"  # the fixture fails each of its tests

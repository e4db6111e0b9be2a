import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import leaffall_desktop
from leaffall_desktop.build import FIRMWARE_DIRECTORY, find_modules

DESKTOP_DIRECTORY = Path(leaffall_desktop.__file__).parent
ALLOWED_IMPORTS = {
    "rules": set(),
    "saving": {"leaffall.rules", "struct", "binascii"},
    "settings": {"leaffall.rules", "json"},
    "ui": {"leaffall.rules", "leaffall.saving", "leaffall.settings"},
}
TYPING_MODULES = {"leaffall.annotations"}


def collect_imports(package):
    """Map each module to its imports, including deferred and type-only imports."""
    sources = find_modules(package)
    imports = {name: set() for name in sources}
    for name, source in sources.items():
        parent = name if source.name == "__init__.py" else name.rpartition(".")[0]
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                imports[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), parent)
                candidates = [f"{origin}.{alias.name}" for alias in node.names]
                imports[name] |= {module if module in sources else origin for module in candidates}
    return imports


@pytest.mark.parametrize("layer", ALLOWED_IMPORTS)
def test_layer_imports_only_its_allowed_modules(layer):
    layer_package = f"leaffall.{layer}"
    imported = {
        ".".join(module.split(".")[:2])
        for name, modules in collect_imports(FIRMWARE_DIRECTORY).items()
        if name.startswith(layer_package)
        for module in modules
    }
    assert imported - TYPING_MODULES - {layer_package} == ALLOWED_IMPORTS[layer]


@pytest.mark.parametrize(
    "package", [FIRMWARE_DIRECTORY, DESKTOP_DIRECTORY], ids=lambda package: package.name
)
def test_package_has_no_import_cycle(package):
    imports = collect_imports(package)
    assert set(TopologicalSorter(imports).static_order()) >= set(imports)


def test_control_import_cycle_is_detected(tmp_path):
    (tmp_path / "hen.py").write_text("from . import egg")
    (tmp_path / "egg.py").write_text("def hatch():\n    from .hen import Hen")
    with pytest.raises(CycleError):
        TopologicalSorter(collect_imports(tmp_path)).prepare()


def test_desktop_does_not_import_the_hardware_layer():
    imported = set().union(*collect_imports(DESKTOP_DIRECTORY).values())
    assert "leaffall.ui.application" in imported
    assert not [module for module in imported if module.startswith("leaffall.hardware")]


def test_only_optional_parts_are_imported_inside_a_function():
    late_imports = [
        node.module or node.names[0].name
        for path in find_modules(FIRMWARE_DIRECTORY).values()
        for function in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.ImportFrom)
    ]
    assert sorted(late_imports) == [
        *("device", "diagnosis", "diagnostics", "diagnostics", "format_1"),
        *("leds", "pixel_calibration", "pixels", "recovery", "scroll_pack"),
    ]

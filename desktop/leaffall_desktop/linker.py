"""Joins the modules that every boot needs into a few, which MicroPython loads much faster.

It looks up each name of each module by a linear search, and a joined module has each name once.
The parts share one namespace, so no two of them may define the same name.
"""

import ast
from collections import defaultdict
from importlib.util import resolve_name
from pathlib import Path

from .errors import UserError

type Imports = defaultdict[str, set[str]]  # the names that come from each module

# Each takes in what it imports at the top level, unless an earlier one has. A name's hash is one
# byte on the Pico, so in a module of more than about 150 names every lookup becomes slow.
ROOT_MODULES = (
    "leaffall.hardware.board",
    "leaffall.ui.panel",  # which the LED drivers need for the first frame
    "leaffall.saving.save_manager",
    "leaffall.ui.animations",
    "leaffall.ui.mode",
    "leaffall.ui.application",
    "leaffall.hardware.device",
)


class Linker:
    def __init__(self, paths: dict[str, Path]) -> None:
        """`paths` maps dotted names to source files."""
        self._paths = paths
        self._trees = {name: ast.parse(path.read_bytes()) for name, path in paths.items()}
        self._roots: dict[str, str] = {}  # of each joined module, after those that it imports
        self._owners: dict[str, str] = {}  # of each name that a joined module defines
        for root in ROOT_MODULES:
            self._add_module(root, root)

    def link_modules(self) -> tuple[dict[Path, str], str]:
        """Return the new source of each file that remains, and JOINED_FILE_INDEX."""
        sources, index, line_count = {}, [], 0
        for name, path in self._paths.items():
            if name not in self._roots:
                sources[path] = self._redirect_imports(name, None)
            elif path.name == "__init__.py":
                sources[path] = ""  # its other modules need a package
        for root in ROOT_MODULES:
            source = "\n" * (line_count + 1)  # so that a line's number tells its module
            imports: Imports = defaultdict(set)
            for name in [name for name in self._roots if self._roots[name] == root]:
                file_name = self._paths[name].relative_to(self._paths["leaffall"].parent).as_posix()
                index.append(f"{source.count('\n') + 1} {file_name}")
                source += self._redirect_imports(name, imports)
            sources[self._paths[root]] = _format_imports(imports) + source
            line_count = source.count("\n")
        return sources, "\n".join(index)

    def _resolve_import(self, name: str, node: ast.ImportFrom) -> list[str]:
        """Return the module that each name of `node` is, or else the one that it comes from."""
        package = name if self._paths[name].name == "__init__.py" else name.rpartition(".")[0]
        origin = resolve_name("." * node.level + (node.module or ""), package)
        submodules = [f"{origin}.{alias.name}" for alias in node.names]
        return [module if module in self._paths else origin for module in submodules]

    def _add_module(self, name: str, root: str) -> None:
        if name in self._roots or name == "leaffall":
            return
        for statement in self._trees[name].body:
            if isinstance(statement, ast.ImportFrom) and statement.level:
                for module in self._resolve_import(name, statement):
                    self._add_module(module, root)
            for defined in _list_defined_names(statement):
                if (owner := self._owners.setdefault(defined, name)) != name:
                    raise UserError(f"Cannot join {name} and {owner}: rename {defined} in one.")
        self._roots[name] = root

    def _redirect_imports(self, name: str, hoisted: Imports | None) -> str:
        """Return the source with the same line numbers. Top-level imports move to any `hoisted`."""
        lines = self._paths[name].read_text("utf-8").splitlines()
        for node in ast.walk(self._trees[name]):
            if not (isinstance(node, ast.ImportFrom) and node.level):
                continue
            in_place: Imports = defaultdict(set)
            imports = in_place if hoisted is None or node.col_offset else hoisted
            for alias, module in zip(node.names, self._resolve_import(name, node), strict=True):
                root = self._roots.get(module, module)
                if module.endswith(f".{alias.name}"):
                    package, _, leaf = root.rpartition(".")
                    imports[package].add(f"{leaf} as {alias.name}")
                elif root != self._roots.get(name):
                    imports[root].add(ast.unparse(alias))
            new_lines = [" " * node.col_offset + _format_imports(in_place)]
            new_lines += [""] * ((node.end_lineno or 0) - node.lineno)
            lines[node.lineno - 1 : node.end_lineno] = new_lines
        return "\n".join(lines) + "\n"


def _format_imports(imports: Imports) -> str:
    """Return one line. It is relative, because `flash` verifies the bundle under another name."""
    statements = [
        f"from ..{module.partition('.')[2]} import {', '.join(sorted(names))}"
        for module, names in imports.items()
    ]
    return "; ".join(statements) or "pass"


def _list_defined_names(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.AnnAssign(ast.Name(name)):
            return {name}
        case ast.Assign(targets):
            nodes = [node for target in targets for node in ast.walk(target)]
            return {node.id for node in nodes if isinstance(node, ast.Name)}
    return set()

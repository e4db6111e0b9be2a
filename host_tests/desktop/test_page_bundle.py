"""The page's scripts and styles in a clone, which bundles them on each run."""

import shutil

import pytest

from leaffall_desktop.errors import UserError
from leaffall_desktop.page import bundle
from leaffall_desktop.page.site import STATIC_DIRECTORY

from ..conftest import ROOT, posix_only

read_uncached_bundle = bundle.read_bundle.__wrapped__


@posix_only
def test_clone_bundles_each_edit_and_reports_a_syntax_error(tmp_path, monkeypatch):
    sources = shutil.copytree(STATIC_DIRECTORY, tmp_path / "leaffall_desktop/page/static")
    for path in (bundle.BUNDLER_PATH, ROOT / "package.json"):
        shutil.copy(path, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    monkeypatch.setattr(bundle, "BUNDLER_PATH", tmp_path / bundle.BUNDLER_PATH.name)
    (sources / "toy.css").write_text("#edited { a { color: red } }")
    assert b"#edited a{color:red}" in read_uncached_bundle()["main.css"]
    (sources / "draw.js").write_text("let = = 1")
    with pytest.raises(UserError, match=r"draw\.js:1"):
        read_uncached_bundle()


def test_missing_node_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=r"Node\.js"):
        read_uncached_bundle()

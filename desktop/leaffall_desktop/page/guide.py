"""Copies the build guides in wiring/ into the site, with every file that they link to.

The kit's files are megabytes that the wheel does not hold, so this needs a clone.
"""

import io
import posixpath
import re
from itertools import pairwise
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markdown_it import MarkdownIt

from ..build import Files

REPOSITORY_ROOT = Path(__file__).parents[3]
TEMPLATE_PATH = Path(__file__).with_name("static") / "guide.html"
# The site's own copy of each card prints on one sheet.
CARD_URLS = {f"docs/card{build}.md": f"card{build}-en.html" for build in ("", "-scroll", "-matrix")}
ADDED_SUFFIXES = {".md": ".html", ".kicad_pro": ".zip"}
KICAD_PATTERNS = "**/*.kicad_*", "*-lib-table"
URL_ATTRIBUTE = re.compile(r'(?<=\s)(href|src)="([^"]*)"')


def build_guide_files(root: Path = REPOSITORY_ROOT) -> Files:
    """Return the files by their path in the site, or none if `root` has no guide."""
    files: Files = {}
    pending_paths = [path.relative_to(root).as_posix() for path in root.glob("wiring/**/*.md")]
    while pending_paths:
        path = pending_paths.pop()
        url = _get_site_path(path)
        if url in files or path in CARD_URLS:
            continue
        if path.endswith(".md"):
            html, linked_paths = _render_document(root, path)
            files[url] = html.encode()
            pending_paths += linked_paths
        elif path.endswith(".kicad_pro"):
            files[url] = _pack_kicad_project((root / path).parent)
        else:
            files[url] = (root / path).read_bytes()
    return files


def _get_site_path(path: str) -> str:
    return CARD_URLS.get(path) or f"guide/{path}{ADDED_SUFFIXES.get(Path(path).suffix, '')}"


def _pack_kicad_project(directory: Path) -> bytes:
    """A project opens only with its libraries beside it, so they are one download."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(path for pattern in KICAD_PATTERNS for path in directory.glob(pattern)):
            entry = ZipInfo(path.relative_to(directory).as_posix())  # with a constant date
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue()


def _read_markdown(path: Path) -> str:
    """A static host lists no directory, so one without a README gets a list of its files."""
    if not path.exists():
        names = sorted(file.name for file in path.parent.glob("[!.]*") if file.is_file())
        items = [f"- [`{name}`]({quote(name)})" for name in names]
        return "\n".join([f"# `{path.parent.name}`", *items])
    source = path.read_text("utf-8-sig")
    for project in path.parent.glob("*.kicad_pro"):
        source = source.replace("\n", f"\n\n[Download the KiCad project]({project.name}).\n", 1)
    return source


def _render_document(root: Path, path: str) -> tuple[str, list[str]]:
    """Return the HTML of the Markdown file at `path`, and the paths of the files that it links."""
    linked_paths = []

    def rewrite_url(match: re.Match[str]) -> str:
        url = urlsplit(match[2])
        if url.scheme or not url.path:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(url.path)))
        if target.split("/")[0] in ("..", "") or not (root / target).exists():
            return ""
        if (root / target).is_dir():
            target = posixpath.normpath(f"{target}/README.md")
        linked_paths.append(target)
        site_directory = posixpath.dirname(_get_site_path(path))
        relative_url = quote(posixpath.relpath(_get_site_path(target), site_directory))
        fragment = "" if target in CARD_URLS else url.fragment  # a card is only one sheet
        return f'{match[1]}="{url._replace(path=relative_url, fragment=fragment).geturl()}"'

    body = URL_ATTRIBUTE.sub(rewrite_url, render_markdown(_read_markdown(root / path)))
    title = re.sub("<.*?>", "", body.partition("\n")[0])  # a document starts with its heading
    page_url = "../" * _get_site_path(path).count("/")
    template = Template(TEMPLATE_PATH.read_text("utf-8"))
    return template.substitute(title=title, body=body, page_url=page_url), linked_paths


def render_markdown(source: str) -> str:
    """Return HTML, with the same anchors on the headings as on GitHub."""
    markdown = MarkdownIt(options_update={"tasklists": True, "tasklists_editable": True})
    tokens = markdown.enable("table").parse(source)
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", inline.content.lower()).replace(" ", "-"))
    return str(markdown.renderer.render(tokens, markdown.options, {}))

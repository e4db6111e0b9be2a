"""Copies the kit's guide into the site, with every document and file that it links to.

The kit's files are megabytes that the wheel does not hold, so this needs a clone.
"""

import io
import posixpath
import re
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template
from urllib.parse import quote, unquote, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markdown_it import MarkdownIt

from ..build import Files

REPOSITORY_ROOT = Path(__file__).parents[3]
TEMPLATE_PATH = Path(__file__).with_name("static") / "guide.html"
GUIDE_PATH = "wiring/kit/README.md"
GUIDE_URL = f"guide/{GUIDE_PATH}.html"
# The site's own copy of each card prints on one sheet.
CARD_URLS = {f"docs/card{build}.md": f"card{build}-en.html" for build in ("", "-scroll", "-matrix")}
KICAD_ARCHIVE_NAME = "kicad-project.zip"
KICAD_PATTERNS = (
    *(f"*.kicad_{kind}" for kind in ("pro", "sch", "pcb", "sym", "dru")),
    "*-lib-table",
    "*.pretty/*",
)
URL_ATTRIBUTE = re.compile(r'(?<=\s)(href|src)="([^"]*)"')


def build_guide_files(root: Path = REPOSITORY_ROOT) -> Files:
    """Return the files by their path in the site, or none if `root` has no guide."""
    files: Files = {}
    pending_paths = [GUIDE_PATH] if (root / GUIDE_PATH).is_file() else []
    while pending_paths:
        path = pending_paths.pop()
        url = _get_site_path(path)
        if url in files or path in CARD_URLS:
            continue
        if path.endswith(".md"):
            html, linked_paths = _render_document(root, path)
            files[url] = html.encode()
            pending_paths += linked_paths
        elif _is_kicad_archive(root / path):
            files[url] = _pack_kicad_project((root / path).parent)
        else:
            files[url] = (root / path).read_bytes()
    return files


def _get_site_path(path: str) -> str:
    if path in CARD_URLS:
        return CARD_URLS[path]
    return f"guide/{path}.html" if path.endswith(".md") else f"guide/{path}"


def _is_kicad_archive(path: Path) -> bool:
    return path.name == KICAD_ARCHIVE_NAME and any(path.parent.glob("*.kicad_pro"))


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
    if _is_kicad_archive(path.with_name(KICAD_ARCHIVE_NAME)):
        title, _, body = source.partition("\n")
        return f"{title}\n\n[Download the KiCad project]({KICAD_ARCHIVE_NAME}).\n{body}"
    return source


def _render_document(root: Path, path: str) -> tuple[str, list[str]]:
    """Return the HTML of the Markdown file at `path`, and the paths of the files that it links."""
    linked_paths = []

    def rewrite_url(match: re.Match[str]) -> str:
        url = urlsplit(match[2])
        if url.scheme or not url.path:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(url.path)))
        is_outside = target.split("/")[0] in ("..", "")
        if is_outside or not ((root / target).exists() or _is_kicad_archive(root / target)):
            return ""
        if (root / target).is_dir():
            target = posixpath.normpath(f"{target}/README.md")
        linked_paths.append(target)
        site_directory = posixpath.dirname(_get_site_path(path))
        relative_url = quote(posixpath.relpath(_get_site_path(target), site_directory))
        return f'{match[1]}="{url._replace(path=relative_url).geturl()}"'

    markdown = MarkdownIt(options_update={"tasklists": True, "tasklists_editable": True})
    tokens = markdown.enable("table").parse(_read_markdown(root / path))
    headings = [pair for pair in pairwise(tokens) if pair[0].type == "heading_open"]
    for token, inline in headings:  # the same anchors as on GitHub
        token.attrSet("id", re.sub(r"[^\w -]", "", inline.content.lower()).replace(" ", "-"))
    title = escape(headings[0][1].content.strip("`")) if headings else "Leaffall"
    body = URL_ATTRIBUTE.sub(rewrite_url, markdown.renderer.render(tokens, markdown.options, {}))
    template = Template(TEMPLATE_PATH.read_text("utf-8"))
    return template.substitute(title=title, body=body), linked_paths

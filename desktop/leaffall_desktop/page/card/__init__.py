"""Renders the card of each build in each language, as one page to print.

text.md is the text of every card. `make pictures` draws pictures/, and writes docs/card*.md.
"""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt

from ...build import Files
from ...button_labels import get_button_labels
from ..catalogues import collect_translations, list_languages

CARD_BUILDS = ("classic", "scroll", "matrix")  # the pixels build has the classic build's panel
PICTURE_DIRECTORY = Path(__file__).with_name("pictures")
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), undefined=StrictUndefined, trim_blocks=True
)


def render_card(
    build: str, translate: Callable[[str], str], picture_url: str, card_urls: dict[str, str]
) -> str:
    """Return Markdown. `picture_url` is that of PICTURE_DIRECTORY; `card_urls` is by build."""
    labels = get_button_labels(build)
    return TEMPLATES.get_template("text.md").render(
        _=lambda message, **values: translate(message).format(**labels, **values),
        build=build,
        picture_url=picture_url,
        card_urls=card_urls,
    )


def build_card_files() -> Files:
    """Return each card-BUILD-LANGUAGE.html, and the pictures. card-LANGUAGE.html is the kit's."""
    files = {f"card/{path.name}": path.read_bytes() for path in PICTURE_DIRECTORY.glob("*.svg")}
    for language in list_languages():
        pages = {build: _render_page(build, language) for build in CARD_BUILDS}
        files |= {f"card-{build}-{language}.html": page for build, page in pages.items()}
        files[f"card-{language}.html"] = pages["classic"]
    return files


def _render_page(build: str, language: str) -> bytes:
    translations = collect_translations(language, for_card=True)
    card_urls = {other: f"card-{other}-{language}.html" for other in CARD_BUILDS}
    text = render_card(build, lambda text: translations.get(text, [text])[0], "card", card_urls)
    body = MarkdownIt().enable("table").render(text)
    return TEMPLATES.get_template("page.html").render(language=language, body=body).encode()

"""Renders each build's card as one page to print, and "Make a toy" (toy.md), in each language.

text.md is the text of every card. `make pictures` draws pictures/, and writes docs/card*.md.
"""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...build import Files
from ...button_labels import get_button_labels
from ..catalogues import collect_translations, list_languages
from ..guide import render_markdown

CARD_BUILDS = ("classic", "scroll", "matrix")  # the pixels build has the classic build's panel
PICTURE_DIRECTORY = Path(__file__).with_name("pictures")
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent), undefined=StrictUndefined, trim_blocks=True
)


def render_card(
    build: str, get_translation: Callable[[str], str], picture_url: str, card_urls: dict[str, str]
) -> str:
    """Return Markdown. `picture_url` is that of PICTURE_DIRECTORY; `card_urls` is by build."""
    labels = get_button_labels(build)
    return TEMPLATES.get_template("text.md").render(
        _=lambda message, **values: get_translation(message).format(**labels, **values),
        build=build,
        picture_url=picture_url,
        card_urls=card_urls,
    )


def build_card_files(**toy_values: object) -> Files:
    """Return each card-BUILD-LANGUAGE.html, its pictures, and each fragment toy-LANGUAGE.html."""
    files = {f"card/{path.name}": path.read_bytes() for path in PICTURE_DIRECTORY.glob("*.svg")}
    for language in list_languages():
        files |= _render_language(language, toy_values)
    return files


def _render_language(language: str, toy_values: dict[str, object]) -> Files:
    translations = collect_translations(language, for_card=True)

    def get_translation(message: str) -> str:
        return translations.get(message, [message])[0]

    values = {"language": language, "get_button_labels": get_button_labels, **toy_values}
    toy_text = TEMPLATES.get_template("toy.md").render(values, _=get_translation)
    fragment = render_markdown(toy_text).replace("<a ", '<a target="_blank" ')
    pages = {f"toy-{language}.html": fragment}
    card_urls = {build: f"card-{build}-{language}.html" for build in CARD_BUILDS}
    for build, url in card_urls.items():
        body = render_markdown(render_card(build, get_translation, "card", card_urls))
        pages[url] = TEMPLATES.get_template("page.html").render(language=language, body=body)
    pages[f"card-{language}.html"] = pages[card_urls["classic"]]  # the address in release 4.0
    return {name: page.encode() for name, page in pages.items()}

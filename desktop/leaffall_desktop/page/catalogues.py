"""Reads the gettext catalogues in locales/, and compiles one JSON file for each language."""

import json
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from ..build import Files

LOCALE_DIRECTORY = Path(__file__).with_name("locales")
SOURCE_LANGUAGE = "en"
CARD_DIRECTORY = "page/card/"  # its texts are rendered in advance, so the page needs none
MAX_COUNT = 255  # every field of a game is one byte


def list_languages() -> list[str]:
    return sorted([SOURCE_LANGUAGE, *(path.stem for path in LOCALE_DIRECTORY.glob("*.po"))])


def get_language_name(language: str) -> str:
    """Return the language's name in that language."""
    return str(Locale(language).get_display_name()).capitalize()


@cache
def read_catalogue(language: str) -> Catalog:
    if language == SOURCE_LANGUAGE:
        return Catalog(locale=language)
    with (LOCALE_DIRECTORY / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def list_forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Convert a message's `id` or `string`, which Babel makes a sequence only for plurals."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def is_translated(message: Message) -> bool:
    return all(list_forms(message.string)) and not message.fuzzy


def collect_translations(language: str, *, for_card: bool) -> dict[str, list[str]]:
    """Map each msgid of the card, or of the page, to its forms. Omit what is not translated."""
    return {
        list_forms(message.id)[0]: list_forms(message.string)
        for message in read_catalogue(language)
        if is_translated(message)
        and any(path.startswith(CARD_DIRECTORY) == for_card for path, _line in message.locations)
    }


def compile_catalogue(language: str) -> bytes:
    """Return the `Catalogue` of portable/translation.py as JSON.

    The plural rule becomes a table, so that the page needs no parser for its expression.
    """
    get_plural_index = c2py(read_catalogue(language).plural_expr)
    catalogue = {
        "messages": collect_translations(language, for_card=False),
        "plural_indices": [get_plural_index(count) for count in range(MAX_COUNT + 1)],
    }
    return json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).encode()


def build_catalogue_files() -> Files:
    return {f"locale-{language}.json": compile_catalogue(language) for language in list_languages()}

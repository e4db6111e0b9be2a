"""The catalogues match the English sources. After a failure, run `make translations`."""

import json
import re
from copy import deepcopy

import pytest

from leaffall_desktop.page import catalogues
from leaffall_desktop.portable import translation
from tools.translations.checks import list_problems
from tools.translations.extraction import extract_template

TRANSLATED_LANGUAGES = ["de", "es", "fr", "it", "nl"]
MOVE, STORED = "Move one space.", "Food stored: {count} of {total}."


@pytest.fixture(scope="module")
def template():
    return extract_template()


def test_page_has_the_six_languages():
    assert set(catalogues.list_languages()) >= {"en", *TRANSLATED_LANGUAGES}


@pytest.mark.parametrize("language", sorted(set(catalogues.list_languages()) - {"en"}))
def test_catalogue_is_complete_and_current(template, language):
    assert list_problems(catalogues.read_catalogue(language), template) == []


def test_template_has_messages_from_every_kind_of_source(template):
    for message in [MOVE, "Roll", "Ready for offline", "What the die shows", "At the table"]:
        assert message in template


@pytest.mark.parametrize(
    ("damage_catalogue", "expected"),
    [
        (lambda de: de.delete(STORED), "missing"),
        (lambda de: setattr(de[MOVE], "id", (MOVE, "Hop {count} times.")), "missing"),
        (lambda de: de.add("Old text.", "Alter Text."), "no longer used"),
        (lambda de: de[STORED].flags.add("fuzzy"), "untranslated or fuzzy"),
        (lambda de: setattr(de[MOVE], "string", ("Geh.", "")), "untranslated or fuzzy"),
        (lambda de: setattr(de[MOVE], "string", ("{count}",)), "wrong number of plural forms"),
        (lambda de: setattr(de[STORED], "string", "{count} von {alle}"), "wrong placeholders"),
        (lambda de: setattr(de[STORED], "string", "{count} von {total"), "wrong placeholders"),
        (lambda de: de[STORED].locations.clear(), "outdated locations"),
    ],
)
def test_control_damaged_catalogue_is_reported(template, damage_catalogue, expected):
    catalogue = deepcopy(catalogues.read_catalogue("de"))
    damage_catalogue(catalogue)
    assert [problem.split(":")[0] for problem in list_problems(catalogue, template)] == [expected]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 players", "1 player", "2 players"]),
        ("es", ["0 jugadores", "1 jugador", "2 jugadores"]),
        ("fr", ["0 joueur", "1 joueur", "2 joueurs"]),
    ],
)
def test_plural_form_follows_the_rule_of_the_language(monkeypatch, language, expected):
    monkeypatch.setattr(
        translation, "_catalogue", json.loads(catalogues.compile_catalogue(language))
    )
    forms = [translation.ngettext("{count} player", "{count} players", n) for n in range(3)]
    assert [form.format(count=count) for count, form in enumerate(forms)] == expected


@pytest.mark.parametrize("language", TRANSLATED_LANGUAGES)
def test_button_names_in_a_sentence_are_quoted(language):
    messages = catalogues.collect_translations(language, for_card=False)
    names = "|".join(messages[name][0] for name in ("Roll", "Back", "Hooray"))
    unquoted = re.compile(rf"(?<![„«\N{{LEFT SINGLE QUOTATION MARK}}\xa0])\b({names})\b")
    sentences = [
        forms[0]
        for text, forms in messages.items()
        if re.search(r"\b(Roll|Back|Hooray)\b.* ", text)
    ]
    assert [sentence for sentence in sentences if unquoted.search(sentence)] == []

"""Speech, with a fake `speechSynthesis`. test_announcer.py covers the words and their timing."""

import pytest
from playwright.sync_api import expect

from .fake_speech import (
    AMERICAN_VOICE,
    BRITISH_VOICE,
    GERMAN_VOICE,
    IPHONE_VOICES,
    REMOTE_VOICE,
    SET_VOICES,
    build_voices_script,
)


@pytest.fixture
def open_with_voices(open_tab):
    return lambda *voices: open_tab(build_voices_script(*voices), locale="en-US").wait_until_ready()


def get_synthesis_field(tab, name):
    return tab.page.evaluate(f"speechSynthesis.{name}")


def test_roll_is_spoken_after_the_tumble_by_a_local_voice_of_the_language(open_with_voices):
    tab = open_with_voices(REMOTE_VOICE, GERMAN_VOICE, BRITISH_VOICE, AMERICAN_VOICE)
    tab.press_button("Roll", after_ms=900)
    assert (tab.status_text, get_synthesis_field(tab, "spoken")) == ("", [])
    assert get_synthesis_field(tab, "unlockCount") == 1
    tab.advance_clock(2000)
    tab.unlock_panel("language").get_button("Deutsch").click()
    expect(tab.status).to_contain_text("Spieler 1")
    assert get_synthesis_field(tab, "pending") == []
    tab.close_dialog()
    tab.press_button("Roll")
    (first_voice, first_text), (second_voice, second_text) = get_synthesis_field(tab, "spoken")
    assert (first_voice, second_voice) == ("american", "german")
    assert first_text.endswith("Player 2, blue, is next.")
    assert second_text.endswith("Spieler 1, Rot, ist dran.")


def test_speech_is_absent_until_a_local_voice_arrives(open_with_voices):
    tab = open_with_voices(REMOTE_VOICE, GERMAN_VOICE).roll_die(1).open_panel("language")
    expect(tab.get_switch("Speech")).to_have_count(0)
    tab.page.evaluate(SET_VOICES, [REMOTE_VOICE, BRITISH_VOICE])
    expect(tab.get_switch("Speech")).to_be_checked()
    assert get_synthesis_field(tab, "spoken") == []
    tab.close_dialog()
    assert [voice for voice, _ in get_synthesis_field(tab.roll_die(1), "spoken")] == ["british"]


def test_page_plays_without_the_speech_api(open_tab):
    tab = open_tab("delete window.speechSynthesis").wait_until_ready()
    assert tab.page.evaluate("typeof speechSynthesis") == "undefined"
    assert "Player 2 rolled" in tab.roll_die(2).status_text
    expect(tab.open_panel("language").get_switch("Speech")).to_have_count(0)


def test_hammering_queues_nothing_and_hiding_cancels(open_with_voices):
    tab = open_with_voices(BRITISH_VOICE)
    for name in ["Roll", "Roll", "Hooray", "Roll", "Back"] * 4:
        tab.press_button(name, after_ms=0)
        tab.advance_clock(600)
    assert len(get_synthesis_field(tab, "spoken")) > 4
    assert get_synthesis_field(tab, "maxPending") == len(get_synthesis_field(tab, "pending")) == 1
    tab.set_hidden(True)
    assert get_synthesis_field(tab, "pending") == []


@pytest.mark.parametrize(("switch", "panel"), [("Sound", "game"), ("Speech", "language")])
def test_switch_cancels_speech_and_persists(open_with_voices, switch, panel):
    tab = open_with_voices(BRITISH_VOICE).roll_die(1)
    tab.unlock_panel("language").open_panel(panel).get_switch(switch).click()
    assert get_synthesis_field(tab, "pending") == []
    tab.reload().roll_die(1)
    assert (get_synthesis_field(tab, "spoken"), get_synthesis_field(tab, "unlockCount")) == ([], 0)


def test_language_panel_says_why_it_is_silent_and_what_to_do(open_with_voices):
    tab = open_with_voices().unlock_panel("language")
    reason = tab.page.get_by_text("so Leaffall does not speak").filter(visible=True)
    expect(reason).to_contain_text("Add one in the device's text-to-speech settings")
    tab.page.evaluate(SET_VOICES, [BRITISH_VOICE])
    expect(reason).to_have_count(0)
    tab.open_panel("game").get_switch("Sound").click()
    tab.open_panel("language")
    expect(reason).to_contain_text("Switch Sound on under Game.")
    tab.get_switch("Speech").click()
    expect(reason).to_have_count(0)


def test_android_voice_tags_are_recognised(open_with_voices):
    tab = open_with_voices()
    tags = ["eng-US-f000", "eng-GBR-default", "en_GB_#Latn", "en"]
    for tag in tags:
        voices = [GERMAN_VOICE | {"lang": ""}, BRITISH_VOICE | {"name": tag, "lang": tag}]
        tab.page.evaluate(SET_VOICES, voices)
        tab.roll_die(1)
    assert [voice for voice, _ in get_synthesis_field(tab, "spoken")] == tags


def test_natural_voice_is_the_default_and_another_can_be_sampled_and_kept(open_with_voices):
    tab = open_with_voices(*IPHONE_VOICES).roll_die(1).unlock_panel("language")
    expect(tab.page.get_by_role("option")).to_have_text(["Karen", "Daniel", "Eddy", "Bubbles"])
    tab.page.get_by_label("Voice").select_option(label="Daniel")
    (default_voice, _), sample = get_synthesis_field(tab, "spoken")
    assert (default_voice, sample) == ("Karen", ["Daniel", "Hello! Shall we play?"])
    assert get_synthesis_field(tab.reload().roll_die(1), "spoken")[0][0] == "Daniel"

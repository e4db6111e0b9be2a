from io import BytesIO
from itertools import product

from pypdf import PdfReader

from leaffall_desktop.page.card import CARD_BUILDS
from leaffall_desktop.page.catalogues import list_languages


def test_every_card_prints_on_one_a4_and_one_letter_page(blank_page, host):
    """Every card is as wide on both papers, so only the highest is printed."""
    blank_page.set_viewport_size({"width": 1000, "height": 600})
    blank_page.emulate_media(media="print")
    heights = {}
    for build, language in product(CARD_BUILDS, list_languages()):
        url = f"{host.url}card-{build}-{language}.html"
        blank_page.goto(url)
        assert blank_page.evaluate("[...document.images].every(image => image.naturalWidth)")
        heights[url] = blank_page.evaluate("document.body.offsetHeight")
    highest_url = max(heights, key=heights.get)
    blank_page.goto(highest_url)
    last_word = blank_page.locator("p").last.inner_text().split()[-1]
    for paper in ("A4", "Letter"):
        pages = PdfReader(BytesIO(blank_page.pdf(format=paper))).pages
        assert len(pages) == 1, (highest_url, paper)
        assert pages[0].extract_text().split()[-1] == last_word

"""Extracts the English messages from the Python, JavaScript and HTML of the page, and the card."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from leaffall_desktop.page.markup import MARKED_TEXT, get_message_id

ROOT = Path(__file__).parents[2]
PACKAGE_DIRECTORY = ROOT / "desktop/leaffall_desktop"
CODE_PATTERNS = {
    "portable/**/*.py": "python",
    "page/*.py": "python",
    "page/static/*.js": "javascript",
    "page/card/*.md": "jinja2.ext:babel_extract",
}
INDEX_LOCATION = "page/static/index.html"
KEYWORDS = {**DEFAULT_KEYWORDS, "setText": (2,), "getText": (1,)}


def extract_template() -> Catalog:
    template = Catalog()
    for pattern, method in CODE_PATTERNS.items():
        for path in sorted(PACKAGE_DIRECTORY.glob(pattern)):
            location = path.relative_to(PACKAGE_DIRECTORY).as_posix()
            messages = extract_from_file(method, path, KEYWORDS, ["Translators:"])
            for line_number, message, comments, _context in messages:
                template.add(message, locations=[(location, line_number)], auto_comments=comments)
    for text in MARKED_TEXT.findall((PACKAGE_DIRECTORY / INDEX_LOCATION).read_text("utf-8")):
        template.add(get_message_id(text), locations=[(INDEX_LOCATION, 0)])
    return template

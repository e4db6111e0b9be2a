"""Names the likely cause of an error in a settings file. Imported only after a failure."""

from ..annotations import Iterable
from .pins import BUILDS
from .schemas import SettingsError, UnknownKeyError, format_choices

SETUP_FIELDS = ("game", "players", "leaves", "tiles", "sound")
RTF_SIGNATURE = b"{\\rtf"
COMMENT_MARKERS = ("//", "/*", "#")
# Characters that word processors and web pages substitute. Only a game's name may have one.
SUBSTITUTED_CHARACTERS = (
    ("\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb", 'a curly quote; type a straight " in its place'),
    ("\u00a0\u2007\u202f", "a no-break space; type an ordinary space in its place"),
    ("\u200b\u2060", "an invisible zero-width character; type the line again"),
)


def explain_error(data: bytes, error: SettingsError) -> str:
    if cause := _find_syntax_error(data):
        return cause
    if isinstance(error, UnknownKeyError):
        return f"{error.args[0]}: {_explain_unknown_key(*error.args[1:])}"
    return str(error)


def _explain_unknown_key(name: str, value: object, known: Iterable[str]) -> str:
    if name in SETUP_FIELDS and not isinstance(value, list):  # a list would be of GPIOs
        return "this is chosen at the table, in set-up; take the key out"
    builds = [build for build, pins in BUILDS.items() if name in pins]
    if builds:
        location = f'"build": {format_choices(builds)}' if "roll" in known else '"pins": { }'
        return f"this key belongs with {location}; add that, or take the key out"
    nearest = _find_nearest_key(name, known)
    return f'unknown key (the nearest is "{nearest}"); use {", ".join(sorted(known))}'


def _find_nearest_key(name: str, keys: Iterable[str]) -> str:
    def get_ngrams(word: str) -> set[str]:
        return set(word) | {word[index : index + 2] for index in range(len(word))}

    expected = get_ngrams(name)
    return max(
        sorted(keys),
        key=lambda key: len(get_ngrams(key) & expected) / len(get_ngrams(key) | expected),
    )


def _find_syntax_error(data: bytes) -> str | None:
    """Return a message with the first recognised cause and its line number, or None."""
    if data.startswith(RTF_SIGNATURE):
        return "the file is rich text (RTF); save it as plain text"
    try:
        text = data.decode()
    except UnicodeError:
        return None
    open_comma_line_number = 0  # of a comma that no token has followed yet
    for line_number, line in enumerate(text.split("\n"), 1):
        tokens = _remove_strings_and_whitespace(line)
        if open_comma_line_number and tokens[:1] in ("}", "]"):
            return _format_trailing_comma(open_comma_line_number)
        cause = _find_invalid_characters(line, tokens)
        if cause:
            return f"line {line_number} has {cause}"
        if ",}" in tokens or ",]" in tokens:
            return _format_trailing_comma(line_number)
        if tokens:
            open_comma_line_number = line_number if tokens.endswith(",") else 0
    return None


def _remove_strings_and_whitespace(line: str) -> str:
    """Return `line` with each JSON string reduced to one quote."""
    segments = line.replace("\\\\", "").replace('\\"', "").split('"')
    return "".join('"'.join(segments[::2]).split())


def _find_invalid_characters(line: str, tokens: str) -> str | None:
    if any([marker in tokens for marker in COMMENT_MARKERS]):
        return "a comment, which JSON does not allow; take it out"
    if "```" in tokens:
        return "a Markdown code fence; take it out"
    strings = line.split('"')
    for index in range(1, len(strings) - 3):
        if strings[index].lower() == "name":
            strings[index + 2] = ""
    for characters, cause in SUBSTITUTED_CHARACTERS:
        if any([character in "".join(strings) for character in characters]):
            return cause
    return 'a single quote; type a " in its place' if "'" in tokens else None


def _format_trailing_comma(line_number: int) -> str:
    return f"line {line_number} has a trailing comma; take out the comma after the last item"

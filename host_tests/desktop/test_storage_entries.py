"""The merge of the page's replicas, run by Node.js without a browser."""

import json
import subprocess

import pytest

from leaffall_desktop.page.site import STATIC_DIRECTORY

MERGE_SCRIPT = """const { mergeEntries } = await import(process.argv[1]);
    const [first, second] = JSON.parse(process.argv[2]);
    console.log(JSON.stringify([mergeEntries(first, second), mergeEntries(second, first)]));"""


@pytest.mark.parametrize(
    ("older_history", "expected"),
    [
        ([["a", 2]], {"game": "newer"}),
        ([["a", 3]], {"game": "newer", "diverged/a-3": "older"}),
        ([["c", 3], ["a", 2]], {"game": "newer", "diverged/c-3": "older"}),
    ],
)
def test_save_that_loses_is_kept_unless_the_winner_descends_from_it(older_history, expected):
    replicas = [
        {"game": {"text": "newer", "history": [["b", 5], ["a", 2]]}},
        {"game": {"text": "older", "history": older_history}},
    ]
    arguments = [(STATIC_DIRECTORY / "storage_entries.js").as_uri(), json.dumps(replicas)]
    output = subprocess.check_output(
        ["node", "--input-type=module", "-e", MERGE_SCRIPT, *arguments]
    )
    for merged in json.loads(output):
        assert {name: entry["text"] for name, entry in merged.items()} == expected

import io
import subprocess

import pytest

from leaffall_desktop.errors import UserError
from leaffall_desktop.table.input_lines import MAX_LINE_LENGTH, MAX_REDIRECTED_LINES, read_lines

from ..conftest import INSTALLED, posix_only

LENGTH_ERROR = "line 1 is over the limit of 10000 characters"
COUNT_ERROR = "over the limit of 2000 lines"


class FakeTerminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("line_ending", ["\n", ""])
def test_line_length_limit_is_inclusive(line_ending):
    line = "x" * MAX_LINE_LENGTH
    assert list(read_lines(io.StringIO(line + line_ending))) == [line]
    with pytest.raises(UserError, match=LENGTH_ERROR):
        list(read_lines(io.StringIO(line + "x" + line_ending)))


def test_line_count_limit_is_inclusive():
    text = "\n" * MAX_REDIRECTED_LINES
    assert len(list(read_lines(io.StringIO(text)))) == MAX_REDIRECTED_LINES
    with pytest.raises(UserError, match=COUNT_ERROR):
        list(read_lines(io.StringIO(text + "\n")))


def test_line_count_limit_does_not_apply_to_terminal():
    line_count = MAX_REDIRECTED_LINES + 1
    assert len(list(read_lines(FakeTerminal("\n" * line_count)))) == line_count


@posix_only
@pytest.mark.parametrize(
    ("shell_command", "expected_message"),
    [
        ('"$0" table hamster </dev/zero', LENGTH_ERROR),
        ('"$0" table hedgehog </dev/zero', LENGTH_ERROR),
        pytest.param('yes invalid | "$0" table hamster', COUNT_ERROR, marks=pytest.mark.slow),
        pytest.param('yes "" | "$0" table hamster --seed 1', COUNT_ERROR, marks=pytest.mark.slow),
        ('"$0" odds hamster --burrow /dev/zero', "over the limit of 200000 bytes"),
        ('"$0" odds hedgehog --settings /dev/zero', "over the limit of 8192 bytes"),
    ],
)
def test_endless_input_is_rejected_with_its_limit(shell_command, expected_message):
    result = subprocess.run(
        ["sh", "-c", shell_command, INSTALLED], capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 1
    assert expected_message in result.stderr
    assert "Traceback" not in result.stderr


def test_byte_order_mark_is_removed():
    assert list(read_lines(io.StringIO("\ufeff1\n2\n"))) == ["1", "2"]

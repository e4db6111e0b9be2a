"""`leaffall selftest`: runs the firmware's self-test, and streams its output."""

from mpremote.transport import stdout_write_bytes

from ..errors import UserError
from . import connection
from .pico import ScriptError

SELF_TEST_TIMEOUT_S = 600


def run_self_test(port: str | None) -> bool:
    """Return whether the self-test passed."""
    with connection.connect_pico(port) as pico:
        pico.require_leaffall()
        pico.soft_reset()
        script = "from leaffall.hardware.boot import run_self_test; passed = run_self_test()"
        try:
            pico.execute_code(script, SELF_TEST_TIMEOUT_S, data_consumer=stdout_write_bytes)
        except ScriptError as error:
            raise UserError(f"The self-test raised {error}: run `leaffall flash`.") from None
        return bool(pico.evaluate_expression("passed"))

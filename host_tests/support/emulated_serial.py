"""A pyserial port to the emulated Pico that runs in the caller's thread, on the emulated clock.

The emulator advances only while the host waits, so a command's duration is reproducible. It
includes the host's sleeps and excludes the host's CPU time.
"""

import math
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from .usb_serial_bridge import UsbSerialBridge

READ_TIMEOUT_MS = 10_000
MODULES_THAT_WAIT = (
    "mpremote.transport_serial",
    "leaffall_desktop.pico.pico",
    "leaffall_desktop.pico.transport",
)


class EmulatedSerial:
    def __init__(self, pico):
        self._bridge = UsbSerialBridge(pico)
        self._received = self._bridge.console

    def write(self, data):
        self._bridge.send_input(data)

    def read(self, size=1):
        for _ in range(READ_TIMEOUT_MS):
            if len(self._received) >= size:
                break
            self._bridge.run(1)
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def inWaiting(self):
        return len(self._received)

    def isOpen(self):
        return True

    def close(self):
        pass

    def sleep(self, seconds):
        self._bridge.run(math.ceil(seconds * 1000))


@contextmanager
def attach_serial_port(pico):
    """Yield a port name. In this process, every name then opens `pico`, and no real port."""
    port = EmulatedSerial(pico)
    clock = SimpleNamespace(sleep=port.sleep, monotonic=lambda: pico.now / 1000)
    with ExitStack() as stack:
        stack.enter_context(patch("serial.serial_for_url", return_value=port))
        stack.enter_context(patch("serial.tools.list_ports.comports", return_value=[]))
        for module_name in MODULES_THAT_WAIT:
            stack.enter_context(patch(f"{module_name}.time", clock))
        yield "emulated"

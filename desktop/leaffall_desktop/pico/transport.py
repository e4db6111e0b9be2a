"""mpremote's serial transport, made to tolerate an old program's timers and threads.

They keep running after Ctrl-C. Their output breaks mpremote's raw-paste handshake, and restarts
its timeouts, which apply to each character.
"""

import time
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

HANDSHAKE_TIMEOUT_S = 10
POLL_INTERVAL_S = 0.001
CTRL_D = b"\x04"
STDIN_BUFFER_SIZE = 512  # MicroPython's; a longer command needs raw-paste mode's flow control


class PicoTransport(SerialTransport):  # type: ignore[misc]
    def __init__(self, port: str) -> None:
        super().__init__(port, timeout=HANDSHAKE_TIMEOUT_S)
        self.serial.write_timeout = HANDSHAKE_TIMEOUT_S

    def read_until(self, _: int, ending: bytes, timeout: float = 0, **options: Any) -> bytes:
        """Raise TransportError after `timeout` seconds in total, even while data arrives."""
        data, deadline = bytearray(), time.monotonic() + (timeout or HANDSHAKE_TIMEOUT_S)
        while not data.endswith(ending):
            if time.monotonic() > deadline:
                raise TransportError("the deadline has passed")
            if not self.serial.inWaiting():
                time.sleep(POLL_INTERVAL_S)
                continue
            data += (byte := self.serial.read(1))
            if data_consumer := options.get("data_consumer"):
                data_consumer(byte)
        return bytes(data)

    def exec_raw_no_follow(self, command: str) -> None:
        data = command.encode() + CTRL_D
        if len(data) > STDIN_BUFFER_SIZE:
            super().exec_raw_no_follow(command)
        else:
            self.serial.write(data)
            self.read_until(1, b"OK")

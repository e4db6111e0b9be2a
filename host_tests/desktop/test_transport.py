"""The transport's deadlines, against a loopback server that prints forever and never answers."""

import select
import socket
import threading
import time
from contextlib import suppress

import pytest
from mpremote.transport import TransportError

from leaffall_desktop.pico import transport
from leaffall_desktop.pico.pico import Pico

TIMEOUT_S = 0.1
USB_FRAME_S = 0.001
SERVER_LIFETIME_S = 20  # ends a test whose wait has no deadline


@pytest.fixture
def connect_to_printer(monkeypatch):
    """Return a function that connects to a server that sends `data` repeatedly."""
    monkeypatch.setattr(transport, "HANDSHAKE_TIMEOUT_S", TIMEOUT_S)

    def send_repeatedly(server, data):
        deadline = time.monotonic() + SERVER_LIFETIME_S
        with server, server.accept()[0] as client, suppress(OSError):
            while time.monotonic() < deadline:
                client.sendall(data)
                time.sleep(USB_FRAME_S)

    def connect_to_printer(data):
        server = socket.create_server(("127.0.0.1", 0))
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        threading.Thread(target=send_repeatedly, args=[server, data], daemon=True).start()
        pico_transport = transport.PicoTransport(url)
        select.select([pico_transport.serial], [], [], SERVER_LIFETIME_S)  # for the first output
        return pico_transport

    return connect_to_printer


@pytest.mark.parametrize(
    ("output", "operation"),
    [
        pytest.param(b"21.5\r\n", lambda t: t.enter_raw_repl(soft_reset=False), id="raw REPL"),
        pytest.param(b"21.5\r\n", lambda t: Pico(t).execute_code("pass"), id="acknowledgement"),
        pytest.param(
            b"21.5\r\n", lambda t: Pico(t).execute_code("pass\n" * 200), id="raw-paste prompt"
        ),
        pytest.param(
            b"21.5 OK\r\n", lambda t: Pico(t).execute_code("pass", TIMEOUT_S), id="result"
        ),
    ],
)
def test_wait_ends_at_its_deadline_while_output_keeps_arriving(
    connect_to_printer, output, operation
):
    pico_transport = connect_to_printer(output)
    with pytest.raises(TransportError, match="deadline"):
        operation(pico_transport)
    pico_transport.serial.close()

"""Finds a Pico's serial port, and opens a raw REPL session through mpremote."""

import errno
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import serial
from mpremote.transport import TransportError
from serial.tools import list_ports

from ..errors import UserError
from .pico import CIRCUITPYTHON_MESSAGE, CONNECTION_ERRORS, NoMicroPythonError, Pico, ScriptError
from .transport import PicoTransport

MICROPYTHON_USB_ID = 0x2E8A, 0x0005
# CircuitPython has one id per board: the Pico, the W, the Pico 2 and the 2 W.
CIRCUITPYTHON_USB_IDS = (0x239A, 0x80F4), (0x239A, 0x8120), (0x2E8A, 0x000B), (0x239A, 0x8162)
NO_PICO_MESSAGE = "No Pico with MicroPython found: plug one in with a data cable."


class ReplUnavailableError(UserError):
    """A MicroPython program blocks the REPL, and would block it again after a power cycle."""


class Port(NamedTuple):
    name: str
    has_micropython_id: bool = True  # when it was found; a program can disconnect it later


def list_pico_ports(usb_ids: Container[tuple[int, int]] = (MICROPYTHON_USB_ID,)) -> set[str]:
    return {port.device for port in list_ports.comports() if (port.vid, port.pid) in usb_ids}


def find_port(name: str | None) -> Port:
    """Return the port `name`, from --port, or else the only one with MicroPython's USB id."""
    pico_ports = sorted(list_pico_ports())
    if name:
        return Port(name, os.path.realpath(name) in map(os.path.realpath, pico_ports))
    if not pico_ports:
        has_circuitpython = list_pico_ports(CIRCUITPYTHON_USB_IDS)
        raise NoMicroPythonError(CIRCUITPYTHON_MESSAGE if has_circuitpython else NO_PICO_MESSAGE)
    if len(pico_ports) > 1:
        names = ", ".join(pico_ports)
        raise UserError(f"Found several Picos ({names}): choose one with --port (PORT= with make).")
    return Port(pico_ports[0])


@contextmanager
def connect_pico(port: Port | str | None) -> Iterator[Pico]:
    """Yield the Pico on `port` with its program stopped. Reboot it on exit, even after an error."""
    port = port if isinstance(port, Port) else find_port(port)
    try:
        pico = Pico(PicoTransport(port.name))
    except TransportError, OSError, ValueError:
        raise _diagnose_open_failure(port) from None
    try:
        _interrupt_program(pico, port)
        yield pico
        pico.reboot()  # unlike the one below, its failure is reported
    except ScriptError as error:
        raise UserError(f"The Pico reported {error}. Run this again.") from None
    except CONNECTION_ERRORS:
        raise UserError(
            f"The Pico on {port.name} stopped responding: check the cable and run this again."
        ) from None
    finally:
        with suppress(*CONNECTION_ERRORS):
            pico.reboot()
        pico.transport.serial.close()


def _interrupt_program(pico: Pico, port: Port) -> None:
    try:
        pico.interrupt_program()
    except CONNECTION_ERRORS:
        if not port.has_micropython_id:
            message = f"{port.name} has neither a MicroPython prompt nor its USB id."
            raise NoMicroPythonError(message) from None
        raise ReplUnavailableError(
            f"The program on {port.name} does not stop for Ctrl-C: its boot.py or main.py catches "
            "it with a bare `except:`, restarts, sleeps or hangs. `leaffall flash` can rename it."
        ) from None


def _diagnose_open_failure(port: Port) -> UserError:
    """Describe a missing, forbidden or busy port, which mpremote does not distinguish."""
    error_number = None
    try:
        serial.serial_for_url(port.name, exclusive=True).close()
    except (OSError, ValueError) as error:
        error_number = getattr(error, "errno", None)
    if error_number == errno.EACCES:
        return UserError(f"No access to {port.name}: join its group (`dialout`) and log in again.")
    # On Windows pyserial sets no errno, so a port that is still listed may only be busy.
    is_listed_on_windows = os.name == "nt" and port.name in list_pico_ports()
    if error_number in (errno.EBUSY, errno.EAGAIN) or is_listed_on_windows:
        return UserError(f"{port.name} is busy: close the program that uses it, such as Thonny.")
    if not port.has_micropython_id:
        return NoMicroPythonError(
            f"Cannot open {port.name}: check the name, the cable, and that no program uses it."
        )
    return ReplUnavailableError(
        f"{port.name} appeared and then disconnected: "
        "the Pico's boot.py or main.py may sleep or restart. `leaffall flash` can rename it."
    )

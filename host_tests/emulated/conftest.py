"""A busy emulated second costs about 9 s, so a test that needs no chip goes in ../firmware/."""

import pytest

from leaffall_desktop.build import build_board_files
from leaffall_desktop.pico.micropython_image import read_image

from ..support.emulator import EmulatedPico
from ..support.usb_serial_bridge import UsbSerialBridge


@pytest.fixture
def power_on(uf2):
    """Return a function that boots an emulated Pico on batteries, from `files` or an `image`."""

    def power_on(files=None, image=None, **options):
        contents = image or build_board_files() | (files or {})
        pico = EmulatedPico(uf2, contents, board=read_image(uf2).board, **options)
        pico.run_until_idle()
        return pico

    return power_on


@pytest.fixture
def connect_pico(uf2):
    return lambda files: UsbSerialBridge(EmulatedPico(uf2, files, usb=True, volts=4.7))

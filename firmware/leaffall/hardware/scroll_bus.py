"""The registers of the Scroll Pack's IS31FL3731, on I2C."""

from machine import I2C, Pin

from ..settings.pins import BUILDS

I2C_BUS, I2C_ADDRESS, I2C_HZ = 0, 0x74, 400_000
PAGE_REGISTER, FRAME_PAGE, FUNCTION_PAGE = 0xFD, 0x00, 0x0B
AUTO_PLAY_REGISTER = 0x02  # in the function page; it has no effect on a still picture
PROBE_PATTERN = b"\x55"
PROBE_TIMEOUT_US = 1000  # an LED on SCL looks like a device that holds the clock


class ScrollBus:
    """Any method may raise OSError."""

    def __init__(self, timeout_us: int = 50_000) -> None:
        sda, scl = Pin(BUILDS["scroll"]["sda"]), Pin(BUILDS["scroll"]["scl"])
        self._i2c = I2C(I2C_BUS, sda=sda, scl=scl, freq=I2C_HZ, timeout=timeout_us)

    def select_page(self, page: int) -> None:
        self.write_registers(PAGE_REGISTER, bytes((page,)))

    def write_registers(self, first_register: int, data: bytes | bytearray) -> None:
        self._i2c.writeto_mem(I2C_ADDRESS, first_register, data)

    def read_register(self, register: int) -> bytes:
        """Only the function page can be read while the chip is on."""
        return self._i2c.readfrom_mem(I2C_ADDRESS, register, 1)


def detect_scroll_pack() -> bool:
    """An LED on SDA acknowledges everything and reads as zeros, so a pattern must come back."""
    try:
        bus = ScrollBus(PROBE_TIMEOUT_US)
        bus.select_page(FUNCTION_PAGE)
        bus.write_registers(AUTO_PLAY_REGISTER, PROBE_PATTERN)
        return bus.read_register(AUTO_PLAY_REGISTER) == PROBE_PATTERN
    except OSError:
        return False

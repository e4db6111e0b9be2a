"""Connects the Scroll Pack's model to the emulated Pico."""

from rp2040py.peripherals.i2c import IC_FS_SPKLEN, R_TX_EMPTY

from .emulator import NANOS_PER_CYCLE
from .scroll_pack import ADDRESS, ScrollPack

CLOCKS_PER_BYTE = 9


class EmulatedScrollPack(ScrollPack):
    """On I2C0 of an emulated Pico. Each byte takes its time at the programmed clock rate."""

    def __init__(self, pico):
        super().__init__()
        self.history = []  # (ms, levels) after each write
        self.irq_write_count = 0  # of writes that began in an interrupt handler
        self._pico, self._bus = pico, pico.chip.i2c[0]
        self._data = []
        self._on_byte_sent = None
        self._alarm = pico.clock.create_alarm(lambda: self._on_byte_sent())
        self._bus.on_connect = self._handle_address
        self._bus.on_write_byte = self._handle_byte
        self._bus.on_read_byte = self._handle_read
        self._bus.on_stop = self._handle_stop

    def _handle_address(self, address, mode):
        self.irq_write_count += bool(self._pico.chip.core.ipsr)
        is_acknowledged = self.is_connected and address == ADDRESS
        self._schedule_completion(lambda: self._bus.complete_connect(is_acknowledged))

    def _handle_byte(self, value):
        self._data.append(value)
        self._schedule_completion(lambda: self._bus.complete_write(True))

    def _handle_read(self, is_acknowledged):
        self.write_registers(self._data)  # the register's address, before the repeated start
        self._data = []
        self._schedule_completion(lambda: self._bus.complete_read(self.read_register()))

    def _handle_stop(self):
        if self._data:
            self.write_registers(self._data)
            self.history.append((self._pico.now, self.levels))
            self._data = []
        self._bus.int_raw |= R_TX_EMPTY  # an abort empties the FIFO, which rp2040py omits
        self._bus.complete_stop()

    def _schedule_completion(self, callback):
        self._on_byte_sent = callback
        bus = self._bus
        # The RP2040 data sheet's SCL times: LCNT + 1 cycles low, and HCNT + SPKLEN + 7 high.
        period_cycles = bus.scl_low_period + bus.scl_high_period + bus.read_uint32(IC_FS_SPKLEN) + 8
        self._alarm.schedule(CLOCKS_PER_BYTE * period_cycles * NANOS_PER_CYCLE)

"""Runs the firmware's main loop on CPython, with a fake `machine` and a test-controlled clock.

Covers what the emulator lacks or is too slow for: days of ticks, the W boards, flash errors.
The current directory is the board's filesystem.
"""

import errno
import gc
import math
import sys
import time
import traceback
from itertools import batched
from pathlib import Path
from types import SimpleNamespace

from greenlet import getcurrent, greenlet

from .board_driver import BoardDriver
from .scroll_pack import ADDRESS, ScrollPack
from .usb_host import UsbHost

TICKS_PERIOD = 1 << 30
MIN_BUSY_WAIT_MS = 0.0625  # coarser than the firmware's polling, to keep the tests fast
PICO, PICO_W = "Raspberry Pi Pico with RP2040", "Raspberry Pi Pico W with RP2040"
PICO_2, PICO_2_W = "Raspberry Pi Pico2 with RP2350", "Raspberry Pi Pico 2 W with RP2350"
SOF_RD, SIE_STATUS, EP1_IN_CONTROL = 0x50110048, 0x50110050, 0x50100008
SIE_CTRL_SET, SIE_CTRL_CLEAR, PULL_UP_MASK = 0x5011204C, 0x5011304C, 1 << 16
TIMER_INTR = {"RP2040": 0x40054034, "RP2350": 0x400B003C}
LIGHTSLEEP_ALARM_MASK = 0b10

board = None  # the active FakeBoard


class Pin:
    IN, OUT, PULL_UP, PULL_DOWN, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 2, 4, 8

    def __init__(self, gpio, mode=IN, pull=None, value=None):
        self.gpio = gpio
        board.configured_gpios.add(gpio)
        if mode == Pin.OUT:
            board.output_gpios.add(gpio)
        self.init(mode, pull, value)

    def init(self, mode, pull=None, value=None):
        if pull:
            board.levels.setdefault(self.gpio, pull == Pin.PULL_UP)
        if value is not None:
            self.value(value)

    def value(self, level=None):
        if level is None:
            return int(board.is_high(self.gpio))
        if bool(level) != board.is_high(self.gpio):
            board.edges.append((board.now, self.gpio, bool(level)))
        board.levels[self.gpio] = bool(level)

    def on(self):
        self.value(1)

    def off(self):
        self.value(0)

    def irq(self, handler, trigger=0, hard=False):
        board.handlers[self.gpio] = handler and (lambda: handler(self))


class PWM:
    def __init__(self, pin, freq, duty_u16):
        self._pin = pin
        board.tone = freq
        board.tone_log.append(freq)

    def deinit(self):
        board.tone = 0
        self._pin.value(not self._pin.value())  # real hardware may leave either level


class ADC:
    def __init__(self, pin):
        pass

    def read_u16(self):
        connected = " W " not in board.name or board.is_high(25)
        volts = board.queued_volts.pop(0) if board.queued_volts else board.volts
        return int(volts / 3 / 3.3 * 65535) if connected else 0


class I2C:
    def __init__(self, bus, sda, scl, freq, timeout):
        assert (bus, sda.gpio, scl.gpio) == (0, 4, 5), "only the Scroll Pack's bus is modelled"

    def writeto_mem(self, address, register, data):
        assert not board.is_in_irq, "I2C was used in a hard IRQ handler"
        if board.is_sda_low:
            return  # every byte seems to be acknowledged
        if address != ADDRESS or not board.pack.is_connected:
            raise OSError(errno.EIO, "EIO")
        board.pack.write_registers([register, *data])
        board.on_i2c_write()

    def readfrom_mem(self, address, register, count):
        self.writeto_mem(address, register, b"")
        return bytes([0 if board.is_sda_low else board.pack.read_register()])


class Memory:
    def __getitem__(self, address):
        return {
            SOF_RD: board.usb_frame,
            SIE_STATUS: board.host.line_state << 2,
            EP1_IN_CONTROL: board.is_configured << 31,
        }[address]

    def __setitem__(self, address, value):
        if (address, value) == (TIMER_INTR[board.name.split()[-1]], LIGHTSLEEP_ALARM_MASK):
            board.has_alarm_flag = False
        else:
            assert value == PULL_UP_MASK, f"writing {value:#x} to {address:#x} is not modelled"
            board.has_pull_up = {SIE_CTRL_SET: True, SIE_CTRL_CLEAR: False}[address]


def send_bitstream(pin, encoding, timing_ns, data):
    board.strip_data.append(data)


def install_fake_modules(monkeypatch):
    machine = SimpleNamespace(
        Pin=Pin,
        PWM=PWM,
        ADC=ADC,
        I2C=I2C,
        bitstream=send_bitstream,
        mem32=Memory(),
        idle=lambda: board.wait(1, asleep=False),
        lightsleep=lambda ms: board.lightsleep(ms),
        disable_irq=lambda: 0,
        enable_irq=lambda mask: None,
    )
    monkeypatch.setitem(sys.modules, "machine", machine)
    micropython = SimpleNamespace(schedule=lambda *call: board.schedule_callback(*call))
    monkeypatch.setitem(sys.modules, "micropython", micropython)
    half_period = TICKS_PERIOD // 2
    for owner, name, value in [
        (time, "ticks_ms", lambda: (board.first_tick + math.floor(board.now)) % TICKS_PERIOD),
        (
            time,
            "ticks_us",
            lambda: (math.floor((board.first_tick + board.now) * 1000)) % TICKS_PERIOD,
        ),
        (time, "sleep_us", lambda us: board.wait(max(us / 1000, MIN_BUSY_WAIT_MS), asleep=False)),
        (time, "ticks_add", lambda ticks, ms: (ticks + ms) % TICKS_PERIOD),
        (
            time,
            "ticks_diff",
            lambda end, start: (end - start + half_period) % TICKS_PERIOD - half_period,
        ),
        (gc, "collect", lambda: 0),  # on CPython it would take most of the tests' time
        (sys, "print_exception", lambda error, file: traceback.print_exception(error, file=file)),
        (sys.implementation, "_machine", PICO),
    ]:
        monkeypatch.setattr(owner, name, value, raising=False)


class FakeBoard(BoardDriver):
    def __init__(
        self,
        name=PICO,
        usb=False,
        volts=4.2,
        first_tick=0,
        held=(),
        program=None,
        queued_volts=(),
        has_pack=False,
        is_sda_low=False,
    ):
        global board
        board = self
        sys.implementation._machine = self.name = name
        self.first_tick = first_tick
        self.now = self.asleep_ms = self.tone = self.usb_frame = 0
        self.queued_volts = list(queued_volts)
        self.asleep = self.has_alarm_flag = self.is_configured = False
        self.has_pull_up = True
        self.sleep_durations_ms = []
        self.host = UsbHost(self._handle_bus_reset)
        self.levels, self.handlers, self.configured_gpios = {}, {}, set()
        self.output_gpios = set()
        self.edges, self.tone_log, self.strip_data = [], [], []
        self.pack = ScrollPack()
        self.pack.is_connected = has_pack
        self.is_sda_low = is_sda_low  # as an LED on that pin may hold it
        self.on_i2c_write = lambda: None
        self.is_in_irq = False
        self._scheduled_callbacks = []
        self._resume_ms = 0
        self.set_supply(usb, volts)
        for button in held:
            self.set_contact(button, True)
        from leaffall.hardware.boot import run_game

        self._test_greenlet = getcurrent()
        self._firmware = greenlet(program or run_game)

    @property
    def running(self):
        return not self._firmware.dead

    @property
    def files(self):
        return {p.as_posix(): p.read_bytes() for p in Path().rglob("*") if p.is_file()}

    @property
    def strip_writes(self):
        """Each refresh as a GRB strip shows it, in (red, green, blue) pixels."""
        return [
            [(r, g, b) for g, r, b in batched(data, 3, strict=True)] for data in self.strip_data
        ]

    def is_high(self, gpio):
        return self.levels.get(gpio, False)

    def set_grounded(self, gpio, closed):
        changed = self.is_high(gpio) == closed
        self.levels[gpio] = not closed
        if changed and self.handlers.get(gpio):
            self.is_in_irq = True
            self.handlers[gpio]()
            self.is_in_irq = False
            self._run_scheduled_callbacks()
            self._resume_ms = self.now

    def schedule_callback(self, callback, argument):
        self._scheduled_callbacks.append(lambda: callback(argument))
        self._run_scheduled_callbacks()

    def set_supply(self, usb, volts, gp24=None):
        """`usb` means a connected host. On a non-W board GP24 equals `usb` unless `gp24` is set."""
        self.host.is_present, self.volts = usb, volts
        if " W " not in self.name:
            self.set_grounded(24, not (usb if gp24 is None else gp24))

    def run(self, ms):
        end = self.now + ms
        while self.now < end:
            if self._resume_ms <= self.now and self.running:
                self._firmware.switch()
                continue
            self._update_usb()
            until = min(end, self.host.deadline_ms, self._resume_ms if self.running else end)
            self.asleep_ms += self.asleep * (until - self.now)
            self.now = until
            self._update_usb()

    def raise_usb_interrupt(self):
        self._resume_ms = self.now

    def send_ctrl_c(self):
        self._firmware.throw(KeyboardInterrupt)

    def lightsleep(self, ms):
        """With interrupts masked, a timer wake leaves a flag that ends the next sleep at once."""
        start_ms = self.now
        self.wait(0 if self.has_alarm_flag else ms, asleep=True)
        self.has_alarm_flag = self.now >= start_ms + ms
        self.sleep_durations_ms.append(self.now - start_ms)

    def wait(self, ms, asleep):
        assert not (asleep and self.tone), "lightsleep would stop the PWM clock during a tone"
        assert ms <= 71 * 60_000, f"ms={ms} exceeds the lightsleep limit of 71 minutes"
        self._resume_ms, self.asleep = self.now + ms, asleep
        self._test_greenlet.switch()
        self.asleep = False

    def _run_scheduled_callbacks(self):
        while self._scheduled_callbacks and not self.is_in_irq:
            self._scheduled_callbacks.pop(0)()

    def _update_usb(self):
        self.host.update(self.now, self.has_pull_up, self.is_configured or not self.asleep)
        if self.host.is_sending_frames:
            self.is_configured = True
            self.usb_frame = int(self.now) % 2048

    def _handle_bus_reset(self):
        self.is_configured = False
        self.raise_usb_interrupt()

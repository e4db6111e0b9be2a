"""An emulated Pico or Pico W, driven and observed through its pins, in emulated time at 125 MHz.

Extends rp2040py with ring oscillator noise, flash busy time, a supply voltage, USB host frames
and a sleep time counter. Flash cache misses, PLL lock time, currents, PIO, DMA and the W's radio
are not modelled.
"""

import itertools
import random
from pathlib import Path

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.peripherals.usb import SIE_CTRL, SIE_CTRL_PULLUP_EN, SOF_RD
from rp2040py.simulator import Simulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.filesystem import BLOCK_SIZE, build_filesystem_image, open_littlefs

from .board_driver import BoardDriver
from .strip import decode_refreshes

PICO = BOARDS["pico"]
FLASH_ADDRESS = 0x10000000
NANOS_PER_CYCLE = 8
TIMER_INTR, LIGHTSLEEP_ALARM_MASK = 0x34, 0b10
IDLE_WINDOW_MS = 10
FLASH_COMMANDS = {0x02: "program", 0x20: "erase", 0xD8: "erase"}
FLASH_MS = {"program": 0.4, "erase": 45.0}  # the W25Q16JV's typical times


def get_filesystem_slice(board):
    start = board.filesystem_address - FLASH_ADDRESS
    return slice(start, start + board.block_count * BLOCK_SIZE)


def read_image_files(image, board=PICO):
    littlefs = open_littlefs(board, image)
    files = {}
    for directory, _, names in littlefs.walk("/"):
        for name in names:
            path = f"{directory}/{name}".lstrip("/")
            with littlefs.open(path, "rb") as file:
                files[path] = file.read()
    return files


def remove_dispatch_overhead(chip):
    """Make rp2040py 2.4 times as fast, with the same cycle counts.

    At each memory access its compiled core looks for a Python override of the access method, which
    allocates a bound method. Finding the plain function in the instance ends that lookup at once.
    The core also polls each PIO block after each instruction. Any use of PIO or DMA then raises.
    """
    for operation, width in itertools.product(["read", "write"], [8, 16, 32]):
        name = f"{operation}_uint{width}"
        setattr(chip, name, getattr(type(chip), name))
    chip.pio = []


class Oscillator(BasePeripheral):
    RANDOM_BIT = 0x1C

    def __init__(self, chip, seed):
        super().__init__(chip, "ROSC")
        self.rng = random.Random(seed)

    def read_uint32(self, offset):
        return self.rng.getrandbits(1) if offset == self.RANDOM_BIT else 0xFFFFFFFF

    def write_uint32(self, offset, value):
        pass


class SystemPll(BasePeripheral):
    """The PLL is powered down only in lightsleep, so its off time equals the sleep time."""

    POWER, POWER_DOWN, DIVIDER = 4, 0x2D, 8

    def __init__(self, chip, on_power_down):
        super().__init__(chip, "PLL_SYS")
        self.on_power_down = on_power_down
        self.off_since = None
        self.off_durations_nanos = []

    def read_uint32(self, offset):
        return 0xFFFFFFFF

    def write_uint32(self, offset, value):
        if (offset, value) == (self.POWER, self.POWER_DOWN):
            self.off_since = self.rp2040.clock.nanos
            self.on_power_down()
        elif offset == self.DIVIDER and self.off_since is not None:
            self.off_durations_nanos.append(self.rp2040.clock.nanos - self.off_since)
            self.off_since = None


class EmulatedPico(BoardDriver):
    """`files` maps paths to bytes, or is a filesystem image, or None for blank flash."""

    def __init__(self, uf2, files=None, seed=1, usb=False, volts=4.2, board=PICO):
        self._simulator = Simulator()
        self.chip = chip = self._simulator.rp2040
        self.clock = chip.clock
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        chip.load_bootrom(BOOTROM_B1)
        load_uf2(Path(uf2), chip)
        self.board = board
        self._filesystem_slice = get_filesystem_slice(board)
        if files is not None:
            image = build_filesystem_image(board, files) if isinstance(files, dict) else files
            chip.flash[self._filesystem_slice] = image
        self._pll = SystemPll(chip, self._handle_sleep_entry)
        chip.peripherals.update({0x40060: Oscillator(chip, seed), 0x40028: self._pll})
        self._read_usb = chip.usb_ctrl.read_uint32
        chip.usb_ctrl.read_uint32 = self._read_usb_register
        self._usb_frame = 0
        self.set_supply(usb, volts)
        chip.core.pc = FLASH_ADDRESS
        remove_dispatch_overhead(chip)

        self.edges = []  # (ms, gpio, high)
        self.flash_log = []  # (ms, "program" or "erase")
        self.flash_ms = dict(FLASH_MS)
        self.on_flash = lambda operation, address: None
        self._flash_busy_until = 0
        self._waiting_masked = self._is_alarm_pending = False
        for pin in chip.gpio[:29]:
            pin.add_listener(lambda new, old, gpio=pin.index: self._record_edge(gpio, new, old))
        self._apply_flash_command = chip.ssi._apply_command
        chip.ssi._apply_command = self._handle_flash_command
        self._stop = self.clock.create_alarm(self._simulator.stop)

    @property
    def now(self):
        return self.clock.nanos / 1e6

    @property
    def asleep(self):
        return self._pll.off_since is not None

    @property
    def asleep_ms(self):
        current = self.clock.nanos - self._pll.off_since if self.asleep else 0
        return (sum(self._pll.off_durations_nanos) + current) / 1e6

    @property
    def sleep_durations_ms(self):
        return [nanos / 1e6 for nanos in self._pll.off_durations_nanos]

    @property
    def has_pull_up(self):
        return bool(self._read_usb(SIE_CTRL) & SIE_CTRL_PULLUP_EN)

    @property
    def image(self):
        return bytes(self.chip.flash[self._filesystem_slice])

    @property
    def files(self):
        return read_image_files(self.image, self.board)

    @property
    def pixels(self):
        """Whether each pixel of a strip is lit."""
        refreshes = decode_refreshes(self.edges)
        return [any(colour) for colour in refreshes[-1][1]] if refreshes else []

    def is_high(self, gpio):
        return self.chip.gpio[gpio].value == GPIOPinState.HIGH

    def set_supply(self, usb, volts, gp24=None):
        """`usb` means a host's frames, without enumeration. A Pico's GP24 is `gp24`, else `usb`.

        A `UsbSerialBridge` or an `EnumeratingHost` also sends frames, but does not change GP24.
        """
        self.receives_frames = usb
        if self.board == PICO:  # on the W, GP24 belongs to the radio
            self.chip.gpio[24].set_input_value(usb if gp24 is None else gp24)
        self.chip.adc.channel_values[3] = int(volts / 3 / 3.3 * 4095)

    def run(self, ms):
        end = self.now + ms
        while end - self.now > 1e-6:
            if self._flash_busy_until - self.now > 1e-6:
                self.clock.tick((min(end, self._flash_busy_until) - self.now) * 1e6)
            elif self.asleep:
                self._step_asleep(end)
            else:
                self._simulator.stopped = False
                self._stop.schedule((end - self.now) * 1e6)
                execute_batch(self._simulator, 1)
                self._stop.cancel()

    def run_until_idle(self, timeout_ms=5000):
        """Run until the core mostly waits for interrupts: the boot and its flash jobs are done."""
        deadline_ms = self.now + timeout_ms
        while self.now < deadline_ms:
            start_ms, start_cycle = self.now, self.chip.core.cycles
            self.run(IDLE_WINDOW_MS)
            busy_ms = (self.chip.core.cycles - start_cycle) * NANOS_PER_CYCLE / 1e6
            if busy_ms < IDLE_WINDOW_MS / 4 and self._flash_busy_until <= start_ms:
                return
        raise AssertionError(f"the core is still busy after {timeout_ms} ms")

    def set_grounded(self, gpio, closed):
        pin = self.chip.gpio[gpio]
        pin.set_input_value(False) if closed else pin.release_input()

    def _handle_sleep_entry(self):
        # The NVIC latches an alarm flag that is still set, which rp2040py does not model.
        self._is_alarm_pending = bool(
            self.chip.timer.read_uint32(TIMER_INTR) & LIGHTSLEEP_ALARM_MASK
        )
        self._simulator.stop()

    def _step_asleep(self, end):
        """lightsleep waits with interrupts masked: one ends the wait, but its handler runs only
        once the clocks are restored. rp2040py would run it at once, and understate every latency.
        """
        core, clock = self.chip.core, self.clock
        if core.waiting:
            core.waiting, self._waiting_masked = False, not self._is_alarm_pending
        if self._waiting_masked and not core.pending_interrupts & core.enabled_interrupts:
            remaining_nanos = (end - self.now) * 1e6
            clock.tick(
                min(remaining_nanos, clock.nanos_to_next_alarm)
                if clock.has_scheduled_alarm
                else remaining_nanos
            )
        else:
            self._waiting_masked = False
            clock.tick(core.execute_instruction() * NANOS_PER_CYCLE)

    def _read_usb_register(self, offset):
        if offset != SOF_RD:
            return self._read_usb(offset)
        if self.receives_frames or self.chip.usb_ctrl.on_usb_enabled:
            self._usb_frame = int(self.now) % 2048
        return self._usb_frame

    def _record_edge(self, gpio, new, old):
        if GPIOPinState.HIGH in (new, old):
            self.edges.append((self.now, gpio, new == GPIOPinState.HIGH))

    def _handle_flash_command(self):
        command = bytes(self.chip.ssi._tx_buffer[:4])
        self._apply_flash_command()
        if operation := command and FLASH_COMMANDS.get(command[0]):
            self.flash_log.append((self.now, operation))
            self._flash_busy_until = self.now + self.flash_ms[operation]
            self._simulator.stop()
            self.on_flash(operation, int.from_bytes(command[1:]) - self._filesystem_slice.start)

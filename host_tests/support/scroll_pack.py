"""A Pico Scroll Pack: an IS31FL3731 modelled from its register map, and its 17 x 7 LEDs."""

import random

ADDRESS, WIDTH, HEIGHT = 0x74, 17, 7
COMMAND_REGISTER, FUNCTION_PAGE = 0xFD, 0x0B
ENABLE_BITS, BLINK_BITS, DUTY_CYCLES, FRAME_SIZE = 0x00, 0x12, 0x24, 0xB4
CONFIGURATION, PICTURE_DISPLAY, DISPLAY_OPTION, AUDIO_SYNC = 0x00, 0x01, 0x05, 0x06
BREATH_CONTROL_2, SHUTDOWN, FUNCTION_SIZE = 0x09, 0x0A, 0x0D
BUTTON_GPIOS = {"A": 12, "B": 13, "X": 14, "Y": 15}


def get_register_offset(x, y):
    """Columns 0 to 8 are on the chip's matrix A, in reverse, and the others on its matrix B."""
    return (8 - x) * 16 + 6 - y if x <= 8 else (x - 8) * 16 + y - 8


class ScrollPack:
    """Every register starts with an arbitrary value, as after another program."""

    def __init__(self):
        rng = random.Random(1)
        self.pages = {page: bytearray(rng.randbytes(FRAME_SIZE)) for page in range(8)}
        self.pages[FUNCTION_PAGE] = bytearray(rng.randbytes(FUNCTION_SIZE))
        self.page = 3
        self.is_connected = True

    def write_registers(self, data):
        """Apply one I2C write: a register's address, and then values for successive registers."""
        register, *values = data
        if register == COMMAND_REGISTER:
            (self.page,) = values
            return
        self._register = register
        for offset, value in enumerate(values):
            self.pages[self.page][register + offset] = value

    def read_register(self):
        """Read the register that the last write named."""
        assert self.page == FUNCTION_PAGE or self.is_shut_down, (
            "a frame is readable only in shutdown"
        )
        return self.pages[self.page][self._register]

    def lose_power(self):
        self.pages = {page: bytearray(len(registers)) for page, registers in self.pages.items()}
        self.page = 0

    @property
    def is_shut_down(self):
        return not self.pages[FUNCTION_PAGE][SHUTDOWN] & 1

    @property
    def levels(self):
        """Each LED's duty cycle, as rows from the top, or None unless the picture is still."""
        if self.is_shut_down:
            return [[0] * WIDTH for _ in range(HEIGHT)]
        functions = self.pages[FUNCTION_PAGE]
        frame = self.pages[functions[PICTURE_DISPLAY] & 0b111]
        is_blinking = functions[DISPLAY_OPTION] & 0x08 and any(frame[BLINK_BITS:DUTY_CYCLES])
        is_modulated = functions[AUDIO_SYNC] & 1 or functions[BREATH_CONTROL_2] & 0x10
        if functions[CONFIGURATION] & 0x18 or is_blinking or is_modulated:
            return None
        duty_frame = self.pages[0] if functions[DISPLAY_OPTION] & 0x20 else frame

        def get_level(offset):
            is_enabled = frame[ENABLE_BITS + offset // 8] >> offset % 8 & 1
            return duty_frame[DUTY_CYCLES + offset] if is_enabled else 0

        return [[get_level(get_register_offset(x, y)) for x in range(WIDTH)] for y in range(HEIGHT)]

    @property
    def picture(self):
        return render_text(self.levels)


def render_text(levels):
    """Return seven lines, with "#" for a bright LED, "+" for a faint one and "." for a dark one."""
    threshold = max(map(max, levels)) / 8
    symbols = [[".+#"[(level > 0) + (level > threshold)] for level in row] for row in levels]
    return ["".join(row) for row in symbols]


NEW_GAME_PICTURE = [
    "...#.#....+++++++",
    "..#.#.#...+.....+",
    ".#.#.#.#..+.....+",
    "..#.#.#...+.....+",
    "...#.#....+.....+",
    "....+.....+.....+",
    "#+#+++.+..+++++++",
]

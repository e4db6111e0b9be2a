"""The parts that start before the application: the settings, the buttons and the LEDs."""

from time import ticks_ms

from ..annotations import TYPE_CHECKING
from ..saving.framing import SAVE_NAME, extract_stored_frame
from ..settings import LAST_GOOD_SETTINGS_NAME, SETTINGS_PATH, Settings
from ..settings.pins import BUILDS
from ..settings.validator import parse_settings
from .button_edges import ButtonEdgeQueue
from .buzzer import Buzzer
from .scroll_bus import detect_scroll_pack
from .storage import FlashStorage, read_file

if TYPE_CHECKING:
    from .leds import GpioLeds
    from .pixels import PixelLeds
    from .scroll_pack import ScrollPackLeds

    Leds = GpioLeds | PixelLeds | ScrollPackLeds


class Board:
    def __init__(self) -> None:
        """From here on, presses are queued."""
        self.storage = FlashStorage()
        self.settings_error = ""
        self._settings_data: bytes | None = None
        self.settings = settings = self._load_settings()
        # The classic build would drive two of the pack's buttons as outputs.
        if not settings.has_chosen_build and detect_scroll_pack():
            settings.build, settings.pins = "scroll", BUILDS["scroll"]
        self.start_ticks = ticks_ms()  # no queued edge is older
        self.buttons = ButtonEdgeQueue(settings.pins)
        # The pad's reset pull-down turns an active-low module on until this drives the pin.
        self.buzzer = Buzzer(settings)
        self._leds: Leds | None = None

    def get_leds(self) -> "Leds":
        """Return the build's LED driver, which the first call loads."""
        self._leds = self._leds or _create_leds(self.settings)
        return self._leds

    def show_stored_frame(self) -> None:
        leds = self.get_leds()
        try:
            leds.show_frame(extract_stored_frame(self.storage.read(SAVE_NAME) or b""))
        except (OSError, ValueError):
            pass  # the application deals with a save that is missing, unreadable or damaged

    def store_good_settings(self) -> None:
        data, self._settings_data = self._settings_data, None  # frees the heap
        if data is not None and not self.settings_error:
            self.storage.try_write(LAST_GOOD_SETTINGS_NAME, data)

    def print_settings_error(self) -> None:
        if self.settings_error:
            print(self.settings_error)

    def shut_down(self) -> None:
        self.buttons.detach_handlers()
        self.buzzer.set_tone(0)
        if self._leds:
            self._leds.show_frame(0)

    def _load_settings(self) -> Settings:
        """Catches every exception, because no settings file may stop the game."""
        try:
            self._settings_data = read_file(SETTINGS_PATH) or b""
            return parse_settings(self._settings_data)
        except Exception as error:
            self.settings_error = f"{SETTINGS_PATH}: {error}"
        try:
            # The defaults would show nothing on a board with another pin map.
            return parse_settings(self.storage.read(LAST_GOOD_SETTINGS_NAME) or b"")
        except Exception:
            return Settings()


def _create_leds(settings: Settings) -> "Leds":
    if "strip" in settings.pins:
        from .pixels import PixelLeds

        return PixelLeds(settings)
    if settings.build == "scroll":
        from .scroll_pack import ScrollPackLeds

        return ScrollPackLeds(settings)
    from .leds import GpioLeds

    return GpioLeds(settings)

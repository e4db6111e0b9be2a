"""The entry points: the game at power-on, and the self-test from a host.

Loading the application takes most of the boot. So `Board` first arms the buttons, which queue an
early press, and shows the frame that is stored with the save.
"""

import gc
import sys

from .. import MIN_MICROPYTHON_VERSION


class IsolatedImportPath:
    """Takes the flash off `sys.path`, where another project's random.py would be found first.

    That also saves over 1 ms at each import of a built-in module.
    """

    def __enter__(self) -> None:
        self._original_path = sys.path[:]
        sys.path[:] = [directory for directory in sys.path if directory not in ("", "/lib")]

    def __exit__(self, *exception_info: object) -> None:
        sys.path[:] = self._original_path


with IsolatedImportPath():
    from ..annotations import TYPE_CHECKING
    from .board import Board

if TYPE_CHECKING:
    from .device import Device


def run_game() -> None:
    """Run until Ctrl-C, which leaves the LEDs and the buzzer off."""
    if sys.implementation.version[:2] < MIN_MICROPYTHON_VERSION:
        version = "{}.{}".format(*MIN_MICROPYTHON_VERSION)
        raise RuntimeError(f"Leaffall needs MicroPython {version} or later; run `leaffall flash`")
    with IsolatedImportPath():
        board = Board()
        board.print_settings_error()
        try:
            _run_with_restarts(board)
        finally:
            board.shut_down()
            board.print_settings_error()  # again, for a console that was opened after power-on


def run_self_test() -> bool:
    """Return whether the self-test passed."""
    with IsolatedImportPath():
        device = _create_device(Board())
        gc.collect()
        from ..diagnostics import self_test

        return self_test.run_from_host(device)


def _create_device(board: Board) -> "Device":
    board.show_stored_frame()
    board.store_good_settings()  # now, while the heap has room for a long file
    gc.collect()  # or the modules end up between garbage, and fragment the W's whole heap
    from .device import Device

    return Device(board)


def _run_with_restarts(board: Board) -> None:
    """After an exception, restart the application from its save."""
    device = recovery = None
    while True:
        app = None
        try:
            device = device or _create_device(board)
            app = device.start_application()
            if recovery is None and any(board.buttons.held):
                from ..diagnostics import self_test

                self_test.start_if_requested(device, app)
            device.run_loop(app)
        except Exception as error:
            from .recovery import Recovery

            recovery = recovery or Recovery(board.storage)
            if not recovery.prepare_restart(error, device, has_started=app is not None):
                raise

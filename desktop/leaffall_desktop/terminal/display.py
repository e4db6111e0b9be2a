"""Shows the panel in place, or by scrolling where the cursor cannot move back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.text import Text

from leaffall.ui.application import Application
from leaffall.ui.panel import BUTTONS

from ..portable import messages
from .drawing import draw_panel


class ScrollingDisplay:
    """Prints each new idle frame, and no animation."""

    def __init__(self, console: Console, build: str) -> None:
        self._console, self._build = console, build
        self._shown: tuple[list[str], int] | None = None

    def show_panel(self, app: Application, footer: Text) -> None:
        status, idle_frame = messages.get_status(app), app.idle_frame
        is_pressed = any(app.is_button_down(button) for button in BUTTONS)
        if status and not is_pressed and (status, idle_frame) != self._shown:
            self._shown = status, idle_frame
            panel = draw_panel(app, idle_frame, self._build)
            self._console.print(panel + footer, end="\n\n")


@contextmanager
def open_display(console: Console, build: str) -> Iterator[Callable[[Application, Text], None]]:
    if console.is_dumb_terminal:
        yield ScrollingDisplay(console, build).show_panel
        return
    with Live(console=console, auto_refresh=False) as live:
        yield lambda app, footer: live.update(
            draw_panel(app, app.frame, build) + footer, refresh=True
        )

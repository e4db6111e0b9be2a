"""The `leaffall` command. Subcommands import their modules lazily, to keep start-up fast."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from leaffall import VERSION
from leaffall.settings.formatter import format_settings
from leaffall.settings.keys import ALL_KEYS
from leaffall.settings.validator import parse_settings

from .errors import UserError
from .options import BuildOption, SettingsFile, console
from .settings_file import load_settings, read_validated_bytes
from .streams import configure_streams, discard_buffered_output
from .table import cli as table_cli

app = typer.Typer(
    help="A die and an autumn tree for Hamster Clan and Hedgehog Haberdash.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(table_cli.table_app, name="table")
app.add_typer(table_cli.odds_app, name="odds")

PortOption = Annotated[
    str | None, typer.Option(help="The Pico's serial port, if there are several.")
]
BoardOption = Annotated[str | None, typer.Option(help="pico, pico_w, pico2 or pico2_w.")]
ImageOption = Annotated[
    Path | None, typer.Option(help="A MicroPython image, in place of the pinned one.")
]
OutputDirectoryOption = Annotated[Path, typer.Option("--into", help="The output directory.")]
DEFAULT_OUTPUT_DIRECTORY = Path("build")


@app.callback(invoke_without_command=True)
def _print_version(
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        print(f"leaffall {VERSION}")
        raise typer.Exit


@app.command("play")
def serve_page(
    # The default is fixed, because the browser stores the game per origin, port included.
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8414,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    settings: SettingsFile = None,
    uf2: ImageOption = None,
) -> None:
    """Play in the browser, on the real firmware."""
    from .page import publish, server

    images = publish.prepare_images(settings, uf2)  # each is built when the page requests it
    files = publish.build_site_with_guide(settings, images, is_local=True)
    server.serve_page(files, images, port, browser)


@app.command("demo")
def run_demo(
    file: Annotated[Path | None, typer.Argument(help="A scenario to replay.")] = None,
    settings: SettingsFile = None,
    build: BuildOption = None,
) -> None:
    """Play in the terminal, on the firmware's own code."""
    from . import scenario
    from .terminal import demo

    loaded_settings = load_settings(settings, build)
    is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if is_interactive and not file:
        demo.play_interactively(loaded_settings, console)
    else:
        script = scenario.load_scenario(file or scenario.SCENARIO_DIRECTORY / "hamsters-win.txt")
        run_scenario = demo.show_scenario if is_interactive else demo.print_scenario
        run_scenario(script, loaded_settings, console)


@app.command("flash")
def flash_pico(
    port: PortOption = None,
    settings: SettingsFile = None,
    build: BuildOption = None,
    board: BoardOption = None,
    uf2: ImageOption = None,
) -> None:
    """Put Leaffall on a Pico and start the game. A blank one gets MicroPython first."""
    from .pico.flash import flash_board

    data = read_validated_bytes(settings, build, target="merge")
    flash_board(port, data if settings or build else None, board, uf2, console)


@app.command("backup")
def back_up_pico(
    file: Annotated[
        Path | None, typer.Argument(help="The ZIP file to write. By default it is named by date.")
    ] = None,
    restore: Annotated[
        Path | None, typer.Option(help="Write this backup's files to the Pico instead.")
    ] = None,
    port: PortOption = None,
) -> None:
    """Save all of a Pico's files in a ZIP file, or write them back."""
    from .pico import backup

    if file and restore:
        raise UserError("Give either a file to write or --restore FILE, not both.")
    if restore:
        backup.restore_board(port, restore, console)
    else:
        backup.back_up_board(port, file, console)


@app.command("selftest")
def check_wiring(port: PortOption = None) -> None:
    """Light each LED, sound the buzzer and ask for each button, naming their pins."""
    from .pico.self_test import run_self_test

    if not run_self_test(port):
        raise typer.Exit(1)


@app.command("settings")
def print_settings(
    file: Annotated[Path | None, typer.Argument(help="Leave it out for the defaults.")] = None,
    build: BuildOption = None,
    connected: Annotated[
        bool, typer.Option("--connected", help="Print a connected Pico's. --port implies it.")
    ] = False,
    port: PortOption = None,
) -> None:
    """Check a settings file, and print the settings in effect."""
    if connected or port:
        from .pico.board_settings import load_connected_settings

        if file or build:
            raise UserError("A connected Pico has its own settings: give no file and no --build.")
        settings = load_connected_settings(port)
    else:
        settings = parse_settings(read_validated_bytes(file, build, target="board"))
    # A printed "classic" would be flashed again, and would then drive a Scroll Pack's buttons.
    keys = [key for key in ALL_KEYS if key != "build" or settings.has_chosen_build]
    print(format_settings(settings, keys), end="")


@app.command("build")
def build_firmware(output_directory: OutputDirectoryOption = DEFAULT_OUTPUT_DIRECTORY) -> None:
    """Compile the board's files into build/board/."""
    from .build import write_build

    write_build(output_directory)
    console.print(f"Wrote {output_directory / 'board'}.")


@app.command("uf2")
def build_factory_images(
    board: BoardOption = None,
    uf2: ImageOption = None,
    settings: SettingsFile = None,
    build: BuildOption = None,
    output_directory: OutputDirectoryOption = DEFAULT_OUTPUT_DIRECTORY,
) -> None:
    """Write factory images for blank boards: MicroPython and Leaffall in one file."""
    from .output import write_files
    from .pico import boards, factory, images

    settings_data = read_validated_bytes(settings, build, target="board")
    board = images.resolve_board_name(board, uf2)
    for name in [board] if board else boards.BOARDS:
        file_name = factory.get_image_filename(name, build)
        data = factory.build_factory_image(name, settings_data, uf2)
        write_files(output_directory, {file_name: data})
        console.print(f"Wrote {output_directory / file_name}.")


@app.command("site")
def build_site(
    output_directory: OutputDirectoryOption = DEFAULT_OUTPUT_DIRECTORY,
    settings: SettingsFile = None,
    uf2: ImageOption = None,
) -> None:
    """Write the page and the factory images to build/site/, for any static host."""
    from .page.publish import write_site

    write_site(output_directory / "site", settings, uf2, console)


def main() -> None:
    configure_streams()
    console.soft_wrap = not sys.stdout.isatty()
    try:
        app(prog_name="leaffall")
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        discard_buffered_output()
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))

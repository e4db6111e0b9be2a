"""The free-space check of `flash`: on a fake transport, and its estimates on real littlefs."""

import pytest

from leaffall.rules.hamster_clan import HamsterClan
from leaffall_desktop.build import BUNDLE_NAME, build_board_files
from leaffall_desktop.errors import UserError
from leaffall_desktop.page.publish import SETTINGS_FILE_SIZE
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.filesystem import BLOCK_SIZE, open_littlefs
from leaffall_desktop.pico.free_space import count_file_blocks, count_required_blocks
from leaffall_desktop.pico.transaction import STAGING_PREFIX

from ..support.app_driver import build_full_save_files
from ..support.fake_transport import FakePico
from ..support.synthetic_images import write_image

OLD_PROGRAM_FILES = {"main.py": b"user code", "boot.py": b"user boot"}
FORMAT_3_POINT_BYTES = 480


def create_pico(files, free_count):
    pico = FakePico(files)
    pico.block_count = free_count + sum(count_file_blocks(len(data)) for data in files.values())
    pico.block_count += 2 * len(pico.directories)
    return pico


def get_required_count(old_bundle_size=0):
    return count_required_blocks(len(build_board_files()[BUNDLE_NAME]), old_bundle_size)


def assert_refused_without_a_write(host, message, **options):
    commands = []
    host.pico.on_command = commands.append
    with pytest.raises(UserError, match=message):
        host.flash(**options)
    assert not [code for code in commands if "rename" in code or "remove" in code or "wb" in code]
    assert host.written_images == []


@pytest.mark.parametrize("free_count", [0, 2, 13])
def test_insufficient_space_is_refused_with_the_sizes(host, free_count):
    host.pico = create_pico(OLD_PROGRAM_FILES, free_count)
    required_kib, free_kib = 4 * get_required_count(), 4 * free_count
    assert_refused_without_a_write(
        host, f"need {required_kib} KiB.* has {free_kib} KiB.* delete {required_kib - free_kib} KiB"
    )


def test_refusal_counts_each_directory_once_and_names_the_largest_entries(host):
    files = build_board_files() | {"saves/game": b"1", "notes.txt": b"1"}
    files |= {f"kept1-leaffall/{name}/a.py": b"1" for name in ("ui", "rules", "saving")}
    host.pico = create_pico(files | {"leaffall/ui/a.py": b"1"}, 11)
    largest = r"kept1-leaffall \(44 KiB\), leaffall \(20 KiB\), notes.txt \(4 KiB\)\."
    assert_refused_without_a_write(host, f"has 44 KiB.*{largest}")


@pytest.mark.parametrize("old_bundle", [{}, {BUNDLE_NAME: bytes(60_000)}])
def test_required_block_count_is_the_threshold(host, old_bundle):
    required_count = get_required_count(len(old_bundle.get(BUNDLE_NAME, b"")))
    host.pico = create_pico(old_bundle, required_count - 1)
    assert_refused_without_a_write(host, "delete 4 KiB")
    host.pico = create_pico(old_bundle, required_count)
    assert "The game is starting" in host.flash()


def test_installed_bundle_still_needs_space_for_saves(host):
    host.pico = create_pico(build_board_files(), 3)
    assert_refused_without_a_write(host, "need 72 KiB")


def test_leftover_of_an_interrupted_flash_counts_as_free(host):
    leftover = bytes(40_000)
    free_count = get_required_count() - count_file_blocks(len(leftover))
    host.pico = create_pico({STAGING_PREFIX + BUNDLE_NAME: leftover}, free_count)
    host.flash()
    assert host.pico.files == build_board_files()


def test_files_must_fit_the_file_system_of_the_new_micropython(host, tmp_path):
    host.pico = FakePico({"log.csv": bytes(BOARDS["pico_w"].block_count * BLOCK_SIZE)})
    image = write_image(tmp_path, "pico_w")
    assert_refused_without_a_write(
        host, "has 0 KiB with the MicroPython for the Pico W", image=image
    )


@pytest.mark.parametrize("old_bundle_size", [0, 20_000, 60_000])
def test_required_blocks_hold_an_update_and_every_save_on_littlefs(old_bundle_size):
    new_bundle_size = 65_000
    required_count = count_required_blocks(new_bundle_size, old_bundle_size)
    root_count = 2
    block_count = root_count + count_file_blocks(old_bundle_size) + required_count
    littlefs = open_littlefs(BOARDS["pico"]._replace(block_count=block_count))

    def replace_file(path, size):
        with littlefs.open(f"{path}.new", "wb") as file:
            file.write(bytes(size))
        littlefs.rename(f"{path}.new", path)

    replace_file(BUNDLE_NAME, old_bundle_size)
    assert littlefs.used_block_count == block_count - required_count
    for path, size in [("kept1-settings.json", 600), ("settings.json", 600), ("main.py", 60)]:
        replace_file(path, size)
    replace_file(BUNDLE_NAME, new_bundle_size)
    save_files = build_full_save_files(HamsterClan())
    save_files["saves/settings.good"] = bytes(SETTINGS_FILE_SIZE)
    old_points = {f"saves/restore/{slot}": FORMAT_3_POINT_BYTES for slot in range(1, 11)}
    sizes = [*old_points.items(), *[(path, len(data)) for path, data in save_files.items()] * 20]
    for path, size in sizes:
        littlefs.makedirs(path.rpartition("/")[0], exist_ok=True)
        replace_file(path, size)
    assert littlefs.stat("saves/game").size == len(save_files["saves/game"])

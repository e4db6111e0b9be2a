"""Port discovery and image handling, with fake ports and synthetic UF2 files."""

import hashlib
from types import SimpleNamespace

import pytest

from leaffall_desktop.cli import build_factory_images
from leaffall_desktop.errors import UserError
from leaffall_desktop.pico import connection, images, uf2
from leaffall_desktop.pico.boards import BOARDS
from leaffall_desktop.pico.filesystem import open_littlefs
from leaffall_desktop.pico.micropython_image import (
    RESCUE_MARKER,
    append_filesystem,
    build_rescue_image,
    build_update_image,
    read_image,
)

from ..support.browser import serve_files
from ..support.synthetic_images import ABSOLUTE_FAMILY_ID, extract_payload, write_image

PAGES_PER_SECTOR = 16


@pytest.fixture
def create_image(tmp_path):
    return lambda board: write_image(tmp_path, board)


def set_serial_ports(monkeypatch, **usb_ids):
    ports = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, (vid, pid) in usb_ids.items()]
    monkeypatch.setattr(connection.list_ports, "comports", lambda: ports)


def test_find_port_selects_by_usb_id(monkeypatch):
    set_serial_ports(
        monkeypatch, modem=(0x2341, 0x0043), probe=(0x2E8A, 0x000C), pico=(0x2E8A, 0x0005)
    )
    assert connection.find_port(None) == ("pico", True)
    assert connection.find_port("pico").has_micropython_id
    assert not connection.find_port("modem").has_micropython_id


def test_find_port_rejects_zero_or_multiple_picos(monkeypatch):
    set_serial_ports(monkeypatch)
    with pytest.raises(UserError, match="No Pico with MicroPython found"):
        connection.find_port(None)
    set_serial_ports(monkeypatch, one=(0x2E8A, 0x0005), two=(0x2E8A, 0x0005))
    with pytest.raises(UserError, match=r"\(one, two\): choose one with --port"):
        connection.find_port(None)


@pytest.fixture
def served_files(monkeypatch, tmp_path):
    """The files of a loopback download server. The Pico's image is pinned to b"valid"."""
    monkeypatch.setattr(images.pooch, "os_cache", lambda name: tmp_path)
    pinned_image = images.Image("pinned.uf2", hashlib.sha256(b"valid").hexdigest())
    monkeypatch.setitem(images.PINNED_IMAGES, "pico", pinned_image)
    files = {}
    with serve_files(files) as url:
        monkeypatch.setattr(images, "DOWNLOAD_URL", url)
        yield files


def test_every_board_has_a_pinned_image():
    for board in BOARDS:
        assert images.PINNED_IMAGES[board].name.startswith(f"RPI_{board.upper()}-")


def test_download_is_verified_and_cached(served_files):
    with pytest.raises(images.ImageUnavailableError, match="cannot be downloaded"):
        images.fetch_official_image("pico")
    served_files["pinned.uf2"] = b"corrupt"
    with pytest.raises(UserError, match="wrong SHA-256") as raised:
        images.fetch_official_image("pico")
    assert raised.type is UserError  # ImageUnavailableError would make the emulated tests skip
    served_files["pinned.uf2"] = b"valid"
    assert images.fetch_official_image("pico").read_bytes() == b"valid"
    served_files.clear()
    assert images.fetch_official_image("pico").read_bytes() == b"valid"


def test_corrupt_cached_image_is_not_reported_as_unavailable(served_files, tmp_path):
    (tmp_path / "pinned.uf2").write_bytes(b"corrupt")
    with pytest.raises(UserError, match="wrong SHA-256") as raised:
        images.fetch_official_image("pico")
    assert raised.type is UserError


@pytest.mark.parametrize("name", BOARDS)
def test_rescue_image_differs_only_in_three_strings(name, create_image):
    original = build_update_image(read_image(create_image(name)))
    rescue = build_rescue_image(read_image(create_image(name)))
    assert b"_boot.pz\0main.pz\0" in extract_payload(rescue)
    changed_count = sum(old != new for old, new in zip(original, rescue, strict=True))
    assert changed_count == len("zz") + len(RESCUE_MARKER)


@pytest.mark.parametrize("name", BOARDS)
def test_factory_image_has_full_sectors_in_order_and_contains_the_files(name, create_image):
    board = BOARDS[name]
    assert images.resolve_board_name(None, create_image(name)) == name
    data = append_filesystem(read_image(create_image(name)), {"main.py": b"hello"})
    blocks = uf2.parse_blocks(data)
    if "pico2" in name:
        assert blocks.pop(0).family_id == ABSOLUTE_FAMILY_ID
    assert [block.block_number for block in blocks] == list(range(len(blocks)))
    assert {block.total_blocks for block in blocks} == {len(blocks)}
    filesystem_blocks = blocks[PAGES_PER_SECTOR:]  # the synthetic program is padded to one sector
    assert len(filesystem_blocks) == PAGES_PER_SECTOR * board.block_count
    assert filesystem_blocks[0].address == board.filesystem_address
    with open_littlefs(board, uf2.join_payloads(filesystem_blocks)).open("main.py") as file:
        assert file.read() == "hello"


@pytest.mark.parametrize("layout", [{"filesystem_address": 0x10100000}, {"block_count": 3936}])
def test_factory_image_for_another_layout_is_refused_by_name(tmp_path, layout):
    image_path = write_image(tmp_path, "pico", machine_name="Acme Tiny with RP2040", **layout)
    with pytest.raises(UserError, match=r"is for the Acme Tiny, whose file system .* not a Pico's"):
        build_factory_images(uf2=image_path, output_directory=tmp_path / "build")
    with pytest.raises(UserError, match="is for the Acme Tiny, not the Pico"):
        build_factory_images("pico", image_path, output_directory=tmp_path / "build")
    assert not (tmp_path / "build").exists()


def test_image_that_contains_a_file_system_is_rejected(create_image):
    image_path = create_image("pico")
    image_path.write_bytes(append_filesystem(read_image(image_path), {}))
    with pytest.raises(UserError, match="overwrites the file system"):
        read_image(image_path)


@pytest.mark.slow
def test_truncated_or_mismatched_image_is_rejected(create_image, leaffall):
    image = create_image("pico_w")
    result = leaffall("uf2", "--uf2", image, "--board", "pico")
    assert "is for the Pico W, not the Pico" in result.stderr
    image.write_bytes(image.read_bytes()[:1024])
    assert "is truncated" in leaffall("uf2", "--uf2", image).stderr
    image.write_text("<html>")
    assert "not a MicroPython image" in leaffall("uf2", "--uf2", image).stderr

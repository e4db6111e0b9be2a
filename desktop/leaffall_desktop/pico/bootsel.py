"""Writes a UF2 image to the USB drive of a Pico in BOOTSEL mode."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil
from rich.console import Console

from ..errors import UserError
from . import connection

# The volume label identifies the chip, but not whether the board has a radio.
BOARDS_BY_LABEL = {"RPI-RP2": ["pico", "pico_w"], "RP2350": ["pico2", "pico2_w"]}
LINUX_LABEL_DIRECTORY = Path("/dev/disk/by-label")
# These are skipped, because reading from an unreachable mount can block.
NETWORK_FILESYSTEMS = ("afpfs", "autofs", "cifs", "fuse.sshfs", "nfs", "smb", "webdav")
DRIVE_TIMEOUT_S = 120
AUTOMOUNT_TIMEOUT_S = 3
PORT_TIMEOUT_S = 20
POLL_INTERVAL_S = 0.2
PORT_PERMISSIONS_DELAY_S = 1  # the host sets a new port's permissions after it appears


class Drive(NamedTuple):
    path: Path
    board_names: list[str]  # the boards that have this drive's chip


def list_mounted_drives() -> list[Drive]:
    drives_by_device = {}
    # Without all=True, psutil omits a drive whose device name is not a path, as happens on macOS.
    # With it, on Windows, psutil itself queries network drives, and stalls on a disconnected one.
    for partition in psutil.disk_partitions(all=not psutil.WINDOWS):
        if partition.fstype.startswith(NETWORK_FILESYSTEMS):
            continue
        try:
            info = Path(partition.mountpoint, "INFO_UF2.TXT").read_text(errors="replace")
        except OSError:
            continue
        for label, board_names in BOARDS_BY_LABEL.items():
            if f"Board-ID: {label}" in info:
                drives_by_device[partition.device] = Drive(Path(partition.mountpoint), board_names)
    return list(drives_by_device.values())


def has_drive() -> bool:
    """Return whether there is a BOOTSEL drive. On Linux, it need not be mounted."""
    device_paths = [LINUX_LABEL_DIRECTORY / label for label in BOARDS_BY_LABEL]
    return bool(list_mounted_drives()) or any(path.exists() for path in device_paths)


def wait_for_drive(console: Console) -> Drive:
    if not _poll_until_found(list_mounted_drives, AUTOMOUNT_TIMEOUT_S):
        console.print("Waiting for the Pico's drive. If it is not mounted by itself, mount it.")
        console.print(f"On Linux, in another shell: udisksctl mount -b {LINUX_LABEL_DIRECTORY}/RP*")
    drives = _poll_until_found(list_mounted_drives, DRIVE_TIMEOUT_S)
    if not drives:
        raise UserError("The Pico's drive did not appear, so no image was written: flash again.")
    if len(drives) > 1:
        raise UserError("Several Picos are in BOOTSEL mode: leave only one plugged in.")
    return drives[0]


def write_image(drive: Drive, data: bytes) -> connection.Port:
    """Copy the UF2 `data` to `drive`, and return the serial port that appears after the reboot."""
    old_ports = connection.list_pico_ports()
    file = (drive.path / "micropython.uf2").open("wb")
    failure_reason = "it does not accept this image"
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        # The drive disconnects on the last block, which macOS reports as an error. Success is
        # therefore decided by whether a new port appears.
        failure_reason = error.strerror or str(error)
    if ports := _poll_until_found(lambda: connection.list_pico_ports() - old_ports, PORT_TIMEOUT_S):
        time.sleep(PORT_PERMISSIONS_DELAY_S)
        return connection.Port(min(ports))
    if drive in list_mounted_drives():
        raise UserError(f"Copying to {drive.path} failed ({failure_reason}): try another cable.")
    raise connection.ReplUnavailableError(
        "The Pico has not reconnected: an old boot.py may be waiting for something, "
        "or an old program may put it to sleep."
    )


def _poll_until_found[T](list_items: Callable[[], T], timeout_s: float) -> T:
    """Return the first non-empty result of `list_items`, or an empty one after `timeout_s`."""
    deadline = time.monotonic() + timeout_s
    while not (items := list_items()) and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL_S)
    return items

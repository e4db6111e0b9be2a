"""The standard names that annotations use. MicroPython lacks them, and ignores annotations."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
    from typing import Any, Protocol, Self, TypeAlias, TypeVar

    from _mpy_shed.time_mp import _TicksMs as TicksMs
    from _mpy_shed.time_mp import _TicksUs as TicksUs

    Item = TypeVar("Item")
else:
    Callable = Collection = Iterable = Iterator = Sequence = object
    Any = Item = Protocol = Self = TicksMs = TicksUs = TypeAlias = object

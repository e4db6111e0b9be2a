"""Immutable value objects, since MicroPython has no dataclasses."""

from ..annotations import Item, Self


class Value:
    """Never mutated. The constructor takes each attribute by its name."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"

    def replace(self, **changes: object) -> Self:
        return type(self)(**dict(self.__dict__, **changes))


def replace_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return items[:index] + (item,) + items[index + 1 :]

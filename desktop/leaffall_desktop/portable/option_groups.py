"""The dialog's unit of content: a labelled group of buttons. setup_dialog.js lists the keys."""

from leaffall.ui.pending_setup import NEXT_PLAYER


def create_group(name: str, label: str, options: object = (), **keys: object) -> dict[str, object]:
    return dict(keys, name=name, label=label, options=options)


def create_number_group(
    name: str, label: str, numbers: list[int], chosen: int
) -> dict[str, object]:
    options = [{"value": n, "label": str(n), "chosen": n == chosen} for n in numbers]
    if name == NEXT_PLAYER:
        options = [dict(option, icons=[f"acorn-{option['value']}"]) for option in options]
    return create_group(name, label, options)

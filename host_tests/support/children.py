"""Models of a small child with the toy. Each yields scenario lines, and looks at nothing."""

from leaffall.settings.pins import BUTTON_NAMES


def generate_fast_child_input(rng, minutes):
    """Yield scenario lines: taps, bursts, holds, two buttons at once, pauses and power cuts."""
    buttons = rng.sample(BUTTON_NAMES, rng.randint(1, 3))
    long_pause_probability = rng.choice([0.02, 0.1, 0.2])
    max_burst_size = rng.choice([12, 12, 60])
    elapsed_ms = 0
    while True:
        events = []
        for button in rng.sample(buttons, min(len(buttons), rng.choice([1, 1, 1, 2]))):
            time_ms = rng.randrange(400)
            is_hold = rng.random() < 0.25
            for _ in range(1 if is_hold else rng.choice([1, 1, rng.randint(2, max_burst_size)])):
                held_ms = rng.randint(500, 5000) if is_hold else rng.randint(30, 250)
                events += [(time_ms, f"down {button}"), (time_ms + held_ms, f"up {button}")]
                time_ms += held_ms + rng.randint(100, 450)
        previous_ms = 0
        for time_ms, line in sorted(events):
            yield from (f"wait {time_ms - previous_ms}ms", line)
            previous_ms = time_ms
        is_long_pause = rng.random() < long_pause_probability
        pause_ms = rng.randint(6000, 40_000) if is_long_pause else rng.randint(100, 3000)
        elapsed_ms += previous_ms + pause_ms
        if elapsed_ms >= minutes * 60_000:
            return
        yield from (f"wait {pause_ms}ms", "power-cut" if rng.random() < 0.005 else "")


def generate_slow_child_input(rng, minutes):
    """Yield scenario lines: one tap or hold every 5 to 15 s, and now and then a power cut."""
    buttons = rng.sample(BUTTON_NAMES, rng.randint(1, 3))
    elapsed_ms = 0
    while elapsed_ms < minutes * 60_000:
        held_ms = rng.randint(500, 5000) if rng.random() < 0.15 else rng.randint(60, 400)
        period_ms = rng.randint(5000, 15_000)
        yield "power-cut" if rng.random() < 0.005 else f"hold {rng.choice(buttons)} {held_ms}ms"
        yield f"wait {period_ms - held_ms}ms"
        elapsed_ms += period_ms


def generate_visits(rng, visit_count, max_mid_visit_flicks):
    """Yield visits of 5 to 60 s, fast or slow, and 2 to 15 minutes apart.

    Half of the visits start with a flick of the switch, and each has from 0 to
    `max_mid_visit_flicks` more, at any moment.
    """
    for visit_index in range(visit_count):
        if visit_index:
            yield f"wait {rng.randint(120, 900)}s"
        generate_input = rng.choice([generate_fast_child_input, generate_slow_child_input])
        lines = list(generate_input(rng, minutes=rng.uniform(5, 60) / 60))
        if rng.random() < 0.5:
            yield "power-cut"
        for _ in range(rng.randint(0, max_mid_visit_flicks)):
            lines.insert(rng.randint(0, len(lines)), "power-cut")
        yield from lines

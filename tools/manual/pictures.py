"""The README's animation, rendered by running a scenario in the simulator."""

import drawsvg as svg

from leaffall_desktop import scenario
from leaffall_desktop.art.panel import draw_leds
from leaffall_desktop.portable.simulator import Simulator

from ..wiring.front_panel import draw_panel

PIXELS_PER_MM = 2


def generate_pictures() -> dict[str, bytes]:
    drawing = _draw_animation("first-rolls").set_pixel_scale(PIXELS_PER_MM)
    return {"playing.svg": drawing.as_svg().encode()}


def _draw_animation(scenario_name: str) -> svg.Drawing:
    script = scenario.load_scenario(scenario.SCENARIO_DIRECTORY / f"{scenario_name}.txt")
    simulator = Simulator(script.seed)
    frames_by_time = {0: simulator.app.frame}
    simulator.on_update = lambda: frames_by_time.update({simulator.now: simulator.app.frame})
    for event in script.events:
        simulator.apply_event(*event)

    led_groups = draw_leds(frames_by_time[simulator.now])
    for led, led_group in led_groups.items():
        _, on_layer = led_group.children
        transitions = [(0, (frames_by_time[0] >> led.bit) & 1)]
        for time_ms, frame in frames_by_time.items():
            level = (frame >> led.bit) & 1
            _, previous_level = transitions[-1]
            if level != previous_level:
                transitions.append((time_ms, level))
        on_layer.append_anim(
            svg.Animate(
                "opacity",
                f"{simulator.now}ms",
                ";".join(str(level) for _, level in transitions),
                keyTimes=";".join(f"{time_ms / simulator.now:.5f}" for time_ms, _ in transitions),
                calcMode="discrete",
                repeatCount="indefinite",
            )
        )
    return draw_panel(led_groups)

"""Models of a family and a parent. They press buttons, see LEDs and hear the buzzer."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from leaffall.ui.panel import DIE, PIP_MASKS, PLAYERS, TREE, TREE_RIM, get_leaves_mask

RESTORE_GESTURE = "down back", "wait 200ms", "hold hooray 1.3s", "up back"
LEAF_COUNTS = [get_leaves_mask(count) for count in range(1, TREE.bit_count() + 1)]
MAX_TAPS = 20  # in one field
HOLD_TIMEOUT_MS = 5000  # for a ring that does not close
POLL_MS = 50
FINAL_PAUSE_MS = 8000  # from the family's last press until it leaves


class Timings(NamedTuple):
    """One adult's speed. The ranges in `choose_timings` are estimates, not measurements."""

    tap_ms: int
    reaction_ms: int
    chord_offset_ms: int
    glance_ms: int
    look_ms: int


def choose_timings(rng):
    return Timings(
        tap_ms=rng.randint(60, 400),  # from a keystroke to a firm push
        reaction_ms=rng.randint(200, 1000),  # to let go at a signal: from alert to distracted
        chord_offset_ms=rng.randint(0, 500),  # from two fingers at once to one hand after the other
        glance_ms=rng.randint(250, 600),  # to read a small number: one or two fixations of the eye
        look_ms=rng.randint(4000, 7000),  # to compare the toy with the table or the card
    )


class Picture(NamedTuple):
    """What a person remembers of the toy at rest."""

    steady_leds: int
    is_moving: bool
    blinking_acorn: int


DARK_PICTURE = Picture(steady_leds=0, is_moving=False, blinking_acorn=0)


class LedOnlyDriver:
    """Restricts an `AppDriver` to what a person has."""

    def __init__(self, driver):
        self._driver = driver
        self.has_sounded = False  # during the last lines

    def run_lines(self, *lines):
        """Run scenario lines. Return what the LEDs showed meanwhile, as (leds, ms) pairs."""
        driver = self._driver
        driver.output_log[:] = [(driver.now, driver.leds, 0)]
        driver.run_lines(*lines)
        self.has_sounded = any(tone for *_, tone in driver.output_log)
        changes = [*driver.output_log, (driver.now, None, 0)]
        return [(leds, end - start) for (start, leds, _), (end, _, _) in pairwise(changes)]


def find_picture(frames):
    """A frame is steady if it is shown for most of the time. Otherwise the tree is moving."""
    durations_ms = Counter()
    for leds, ms in frames:
        durations_ms[leds] += ms
    leds, ms = durations_ms.most_common(1)[0]
    is_moving = 2 * ms <= durations_ms.total()
    acorn_changes = [(other ^ leds) & PLAYERS for other, _ in reversed(frames)]
    blinking_acorn = 0 if leds & DIE == DIE else next(filter(None, acorn_changes), 0)
    return Picture(leds & ~TREE if is_moving else leds, is_moving, blinking_acorn)


def find_tile_count(frames, glance_ms=400):
    """Return the last complete count on the tree, or None. The die must not change during it.

    A count is a dark tree, one leaf after another, a total that stands for `glance_ms`, and a dark
    tree. For 0, it is dark for two glances, one of them a wait for the first leaf, and returns.
    """
    groups = groupby(frames, lambda frame: frame[0] & ~PLAYERS)
    steps = [(leds, sum(ms for _, ms in group)) for leds, group in groups]
    pictures = [leds for leds, _ in steps] + [None]
    tile_count = None
    for index, (dark, dark_ms) in enumerate(steps):
        if dark & TREE:
            continue
        count = 0
        while pictures[index + count + 1] == dark | get_leaves_mask(count + 1):
            count += 1
        after = pictures[index + count + 1]
        if count and after == dark and steps[index + count][1] >= glance_ms:
            tile_count = count
        elif index and after == dark | pictures[index - 1] & TREE and dark_ms >= 2 * glance_ms:
            tile_count = 0
    return tile_count


def has_ring_closed(frames):
    """The ring must be seen to close, because a win and a HOORAY show a whole ring too."""
    return any(
        tree == TREE_RIM and (previous ^ tree).bit_count() == 1
        for previous, tree in pairwise(leds & TREE for leds, _ in frames)
    )


def is_panel_blinking(frames):
    """After HOORAY in set-up, only the question makes the whole panel go dark repeatedly."""
    return sum(not leds for leds, _ in frames) > 1


def is_running_hamster_picture(leds):
    return leds & TREE in LEAF_COUNTS and leds & DIE in PIP_MASKS[1:]


def count_leaves(leds):
    return (leds & TREE).bit_count()


class Parent:
    """Remembers the picture, the stored tiles and the sound, and follows the card."""

    def __init__(self, driver, rng):
        """`driver` is a `LedOnlyDriver`. `rng` chooses this person's habits."""
        self._driver = driver
        self._timings = choose_timings(rng)
        self._chord_buttons = rng.sample(["back", "hooray"], 2)
        self.picture, self._tile_count = DARK_PICTURE, 0
        self._gesture_count = 0
        self._field_frames, self._has_sound = [], False  # after the last gesture in set-up

    def play_with_family(self, rng, turn_seconds, changes_game=True):
        """Play up to 80 turns, each within the range `turn_seconds`. Stop 8 s after a press."""
        for _ in range(rng.randint(1, 80)):
            turn_ms = round(1000 * rng.uniform(*turn_seconds))
            lines, last_press_ms = self._choose_turn(rng, turn_ms, changes_game)
            self._watch_turn(lines, max(1500, turn_ms - last_press_ms))
        lines, _ = self._choose_turn(rng, turn_ms, changes_game)
        frames = self._watch_turn(lines, FINAL_PAUSE_MS // 2)
        last_look = self._driver.run_lines(f"wait {FINAL_PAUSE_MS // 2}ms")
        while find_picture(last_look).is_moving and any(leds & DIE for leds, _ in last_look):
            frames += last_look
            last_look = self._look_at_leds()  # nobody looks away from a celebration
        self._note_tile_count(frames + last_look)
        self.picture = find_picture(last_look)
        leds = self.picture.steady_leds
        if leds & DIE != DIE and not is_running_hamster_picture(leds):
            self._tile_count = 0

    def restore_game(self, max_gesture_count):
        """Return how many gestures it took until the game looked and sounded right, or None."""
        if self._seems_unchanged():
            return 0
        for gesture_count in range(1, max_gesture_count + 1):
            frames, has_sounded = self._hold_until_ring_closes(*self._chord_buttons)
            if self._shows_remembered_game(frames) and has_sounded:
                return gesture_count
        return None

    def match_table(self):
        """Set a two-player Hamster Clan to the remembered one. Return the number of gestures."""
        if find_picture(self._look_at_leds()) == DARK_PICTURE:
            self._tap_and_look("roll")  # it was in standby
        if not self._select_running_game():
            self._tap_and_look("hooray")
            if is_panel_blinking(self._field_frames):
                self._tap_and_look("hooray")
            self._tap_and_look("roll")
            self._select_running_game()
        self._hold_and_look("roll")
        self._set_leaf_count(count_leaves(self.picture.steady_leds))
        self._hold_and_look("roll")
        self._set_leaf_count(self._tile_count)
        self._hold_and_look("roll")
        self._tap_until(lambda leds: leds & PLAYERS == self.picture.blinking_acorn)
        if self._has_sound:
            self._tap_and_look("hooray")
        else:
            self._hold_and_look("hooray")
        return self._gesture_count

    def _seems_unchanged(self):
        """If the picture is right, or the toy is dark, switch it off and on to see the tiles."""
        if find_picture(self._look_at_leds()) not in (DARK_PICTURE, self.picture):
            return False
        if not self._shows_remembered_game(self._driver.run_lines("power-cut")):
            return False
        look = f"wait {self._timings.look_ms}ms"
        self._driver.run_lines(self._format_tap("roll"), look, self._format_tap("back"), look)
        return self._driver.has_sounded

    def _shows_remembered_game(self, frames):
        """Watch for a count of tiles, which may have begun in `frames`, and then the picture."""
        first_look, second_look = self._look_at_leds(), self._look_at_leds()
        tile_count = find_tile_count(frames + first_look + second_look, self._timings.glance_ms)
        return (find_picture(second_look), tile_count or 0) == (self.picture, self._tile_count)

    def _select_running_game(self):
        """Open set-up and choose the game and its players. Return False if that game is new."""
        self._hold_and_look("back")
        self._tap_until(lambda leds: leds & TREE in LEAF_COUNTS)
        is_running = is_running_hamster_picture(self._get_field_leds())
        self._hold_and_look("roll")
        has_two_players = self._get_field_leds() & DIE == PIP_MASKS[2]
        self._tap_until(lambda leds: leds & DIE == PIP_MASKS[2])
        return is_running and has_two_players

    def _set_leaf_count(self, expected_count):
        """Tap ROLL, and change to the other button whenever a tap leads away from the count."""
        button, other_button = "roll", "back"
        distance = abs(count_leaves(self._get_field_leds()) - expected_count)
        for _ in range(MAX_TAPS):
            if not distance:
                return
            self._tap_and_look(button)
            previous_distance = distance
            distance = abs(count_leaves(self._get_field_leds()) - expected_count)
            if distance > previous_distance:
                button, other_button = other_button, button

    def _tap_until(self, is_expected):
        for _ in range(MAX_TAPS):
            if is_expected(self._get_field_leds()):
                return
            self._tap_and_look("roll")

    def _get_field_leds(self):
        """Return the fullest frame of what blinks."""
        return max((leds for leds, _ in self._field_frames), key=int.bit_count)

    def _tap_and_look(self, button):
        self._gesture_count += 1
        self._driver.run_lines(self._format_tap(button), f"wait {self._timings.reaction_ms}ms")
        self._has_sound = self._driver.has_sounded
        self._field_frames = self._look_at_leds()

    def _hold_and_look(self, button):
        self._gesture_count += 1
        _, self._has_sound = self._hold_until_ring_closes(button)
        self._field_frames = self._look_at_leds()

    def _hold_until_ring_closes(self, first_button, *other_buttons):
        """Return the frames from the ring's closing to the release, and whether a tone sounded."""
        driver, timings = self._driver, self._timings
        frames = driver.run_lines(f"down {first_button}")
        for button in other_buttons:
            frames += driver.run_lines(f"wait {timings.chord_offset_ms}ms", f"down {button}")
        for _ in range(HOLD_TIMEOUT_MS // POLL_MS):
            frames += driver.run_lines(f"wait {POLL_MS}ms")
            if has_ring_closed(frames):
                break
        releases = [f"up {button}" for button in (first_button, *other_buttons)]
        return driver.run_lines(f"wait {timings.reaction_ms}ms", *releases), driver.has_sounded

    def _look_at_leds(self):
        return self._driver.run_lines(f"wait {self._timings.look_ms}ms")

    def _format_tap(self, button):
        return f"hold {button} {self._timings.tap_ms}ms"

    def _watch_turn(self, lines, pause_ms):
        """Run a turn's `lines`, answer any question, and keep count of the tiles."""
        frames = self._driver.run_lines(*lines)
        pause_frames = self._driver.run_lines(f"wait {pause_ms}ms")
        frames += pause_frames
        if is_panel_blinking(pause_frames):
            frames = self._driver.run_lines(self._format_tap("hooray")) + self._look_at_leds()
        last_leds, _ = frames[-1]
        if self._format_setup_hold() in lines or (last_leds & TREE and not last_leds & DIE):
            self._tile_count = 0  # another game, or a new one
        self._note_tile_count(frames)
        return frames

    def _note_tile_count(self, frames):
        if (tile_count := find_tile_count(frames, self._timings.glance_ms)) is not None:
            self._tile_count = tile_count

    def _format_setup_hold(self):
        """The card says two seconds."""
        return f"hold back {2000 + self._timings.reaction_ms}ms"

    def _choose_turn(self, rng, turn_ms, changes_game):
        """Return one turn's scenario lines, and about when its last press comes."""
        roll, back, hooray = map(self._format_tap, ("roll", "back", "hooray"))
        move_ms, slip_ms = rng.randint(1500, turn_ms - 1500), rng.randint(800, 2500)
        game_taps = ["wait 1s", roll] * rng.randint(2, 3)
        weights_by_turn = {
            ((roll,), 0): 70,
            ((roll, "wait 300ms") * 2 + (roll,), 800): 5,
            ((roll, f"wait {move_ms}ms", hooray), move_ms): 15,
            ((roll, f"wait {slip_ms}ms", back), slip_ms): 4,
            ((hooray, f"wait {slip_ms}ms", back), slip_ms): 2,
            ((back, "wait 500ms", back), 600): 2,
            ((self._format_setup_hold(), *game_taps, "wait 1s", hooray), 0): int(changes_game),
        }
        return rng.choices(list(weights_by_turn), list(weights_by_turn.values()))[0]

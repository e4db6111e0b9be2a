"""Models of a family, a child and a parent. They press buttons, see LEDs and hear the buzzer."""

from collections import Counter
from itertools import groupby, pairwise

from leaffall.settings.pins import BUTTON_NAMES
from leaffall.ui.panel import DIE, PIP_MASKS, PLAYERS, TREE, TREE_RIM, get_leaves_mask
from leaffall.ui.screen import TWINKLES as TWINKLE_MASKS
from leaffall.ui.setup_frames import QUESTION_MARK

RESTORE_GESTURE = "down back", "wait 200ms", "hold hooray 1.3s", "up back"
OPEN_SETUP, NEXT_FIELD, TAP, DONE = "hold back 2.3s", "hold roll 1.1s", "press roll", "press hooray"
MAX_RESTORE_GESTURES = 12
MAX_TAPS = 20  # in one field
TWINKLES = {TREE_RIM ^ overlay for overlay in TWINKLE_MASKS}
LEAF_COUNTS = [get_leaves_mask(count) for count in range(15)]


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
    """Return the LEDs that were shown for the longest time."""
    durations_ms = Counter()
    for leds, ms in frames:
        durations_ms[leds] += ms
    return durations_ms.most_common(1)[0][0]


def find_blinking_acorn(frames, picture):
    """Return the next player's LED, or 0 after the end of a game."""
    changes = [(leds ^ picture) & PLAYERS for leds, _ in frames]
    return 0 if picture & DIE == DIE else next(filter(None, reversed(changes)), 0)


def find_tile_count(frames):
    """Return the last complete count on the tree: dark, one leaf after another, dark. Or None."""
    trees = [
        (tree, sum(ms for _, ms in group))
        for tree, group in groupby(frames, lambda frame: frame[0] & TREE)
    ]
    tile_count = None
    for index, (tree, dark_ms) in enumerate(trees):
        if tree or dark_ms < 300:
            continue
        count, following = 0, [*trees[index + 1 :], (None, 0), (None, 0)]
        while following[count][0] == get_leaves_mask(count + 1):
            count += 1
        if count and following[count][0] == 0 and following[count - 1][1] >= 800:
            tile_count = count
        elif 1200 <= dark_ms < 2000 and following[0][0] in LEAF_COUNTS:
            tile_count = 0
    return tile_count


def is_running_hamster_picture(leds):
    return leds & TREE in LEAF_COUNTS[1:] and leds & DIE in PIP_MASKS[1:]


class Parent:
    """Remembers the picture, the stored tiles and the sound, and follows the card."""

    def __init__(self, toy):
        self._toy = toy
        self.picture, self._tile_count, self._blinking_acorn = 0, 0, 0
        self._gesture_count = 0
        self._value, self._has_sound = 0, False  # in set-up

    def play_with_family(self, rng, turn_seconds, changes_game=True):
        """Play up to 80 turns, each within the range `turn_seconds`. Stop 8 s after a press."""
        for _ in range(rng.randint(1, 80)):
            turn_ms = round(1000 * rng.uniform(*turn_seconds))
            lines, last_press_ms = choose_turn(rng, turn_ms, changes_game)
            self._watch_lines(*lines, f"wait {max(1500, turn_ms - last_press_ms)}ms")
        lines, _ = choose_turn(rng, turn_ms, changes_game)
        frames = self._watch_lines(*lines, "wait 7s")
        last_second = self._toy.run_lines("wait 1s")
        while len({leds & TREE for leds, _ in last_second} - TWINKLES) > 1:
            frames += last_second
            last_second = self._toy.run_lines("wait 1s")  # nobody looks away from a celebration
        self._note_tile_count(frames + last_second)
        self.picture = find_picture(last_second)
        if self.picture & DIE != DIE and not is_running_hamster_picture(self.picture):
            self._tile_count = 0
        self._blinking_acorn = find_blinking_acorn(frames + last_second, self.picture)

    def restore_game(self):
        """Return how many gestures it took until the game looked and sounded right, or None."""
        toy = self._toy
        if self._seems_unchanged():
            return 0
        for gesture_count in range(1, MAX_RESTORE_GESTURES + 1):
            toy.run_lines(*RESTORE_GESTURE)
            frames = toy.run_lines("wait 5s")
            if toy.has_sounded and self._shows_remembered_game(frames):
                return gesture_count
        return None

    def _seems_unchanged(self):
        """If the picture is right, or the toy is dark, switch it off and on to see the tiles."""
        if find_picture(self._toy.run_lines("wait 3s")) not in (0, self.picture):
            return False
        if not self._shows_remembered_game(self._toy.run_lines("power-cut", "wait 5s")):
            return False
        self._toy.run_lines("press roll", "wait 3s", "press back", "wait 5s")  # to hear it
        return self._toy.has_sounded

    def _shows_remembered_game(self, count_frames):
        frames = self._toy.run_lines("wait 3s")
        picture = find_picture(frames)
        observed = picture, find_tile_count(count_frames) or 0, find_blinking_acorn(frames, picture)
        return observed == (self.picture, self._tile_count, self._blinking_acorn)

    def match_table(self):
        """Set a two-player Hamster Clan to the remembered one. Return the number of gestures."""
        if not find_picture(self._toy.run_lines("wait 3s")):
            self._make_gesture(TAP)  # it was in standby
        if not self._select_running_game():
            if self._make_gesture(DONE) & TREE == QUESTION_MARK:
                self._make_gesture(DONE)
            self._make_gesture(TAP)
            self._select_running_game()
        self._make_gesture(NEXT_FIELD)
        self._set_field(lambda leds: leds & TREE == self.picture & TREE)
        self._make_gesture(NEXT_FIELD)
        self._set_field(lambda leds: (leds & TREE).bit_count() == self._tile_count)
        self._make_gesture(NEXT_FIELD)
        self._set_field(lambda leds: not leds & self.picture & PLAYERS)  # the one who did not roll
        self._make_gesture(DONE if self._has_sound else "hold hooray 1.1s")
        return self._gesture_count

    def _select_running_game(self):
        """Open set-up and choose the game and its players. Return False if that game is new."""
        self._make_gesture(OPEN_SETUP)
        picture = self._set_field(lambda leds: leds & TREE in LEAF_COUNTS[1:])
        is_same_size = self._make_gesture(NEXT_FIELD) & DIE == PIP_MASKS[2]
        self._set_field(lambda leds: leds & DIE == PIP_MASKS[2])
        return is_same_size and is_running_hamster_picture(picture)

    def _set_field(self, is_expected):
        for _ in range(MAX_TAPS):
            if is_expected(self._value):
                break
            self._make_gesture(TAP)
        return self._value

    def _make_gesture(self, line):
        """Return every LED that then blinks or stands."""
        self._gesture_count += 1
        self._toy.run_lines(line, "wait 60ms")
        self._has_sound = self._toy.has_sounded
        frames = self._toy.run_lines("wait 3s")
        self._value = max((leds for leds, _ in frames), key=int.bit_count)
        return self._value

    def _watch_lines(self, *lines):
        frames = self._toy.run_lines(*lines)
        if QUESTION_MARK in [leds & TREE for leds, _ in frames]:
            frames = self._toy.run_lines(DONE, "wait 7s")
        last_leds, _ = frames[-1]
        if OPEN_SETUP in lines or (last_leds & TREE and not last_leds & DIE):
            self._tile_count = 0  # another game, or a new one
        self._note_tile_count(frames)
        return frames

    def _note_tile_count(self, frames):
        if (tile_count := find_tile_count(frames)) is not None:
            self._tile_count = tile_count


def choose_turn(rng, turn_ms, changes_game):
    """Return one turn's scenario lines, and about when its last press comes."""
    move_ms, slip_ms = rng.randint(1500, turn_ms - 1500), rng.randint(800, 2500)
    choose_game = OPEN_SETUP, *["wait 1s", TAP] * rng.randint(2, 3), "wait 1s", DONE
    turns = {
        (("press roll",), 0): 70,
        (("press roll", "wait 300ms") * 2 + ("press roll",), 800): 5,
        (("press roll", f"wait {move_ms}ms", "press hooray"), move_ms): 15,
        (("press roll", f"wait {slip_ms}ms", "press back"), slip_ms): 4,
        (("press hooray", f"wait {slip_ms}ms", "press back"), slip_ms): 2,
        (("press back", "wait 500ms", "press back"), 600): 2,
        (choose_game, 0): int(changes_game),
    }
    return rng.choices(list(turns), list(turns.values()))[0]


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

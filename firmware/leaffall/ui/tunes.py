"""Notes as (Hz, ms). They are short, because the chip cannot sleep while the PWM runs.

All are from one pentatonic scale, so none clashes with a tune that a press interrupts.
A tune that carries information stays within A5 to G6, which the buzzer plays at 1.8 to 3.1 kHz,
around its resonance. Only RATTLE and FLUTTER, which are decoration, exceed that range.
"""

C5, D5, E5, G5, A5, C6, D6, E6, G6, A6, C7 = SCALE = (
    523, 587, 659, 784, 880, 1047, 1175, 1319, 1568, 1760, 2093,
)  # fmt: skip

RATTLE = ((G6, 8), (E6, 8), (A6, 8))
REVEAL = (C6, 70)
FLUTTER = ((A6, 18), (G6, 18), (E6, 18), (D6, 18), (C6, 18))
LAST_LEAVES = ((D6, 70), (A5, 70))
WHISTLE = tuple([(hz, 16) for hz in (A5, C6, D6, E6, G6, E6, D6, C6)])
REWIND = ((G6, 35), (D6, 35), (A5, 50))
CHEER = ((C6, 60), (D6, 60), (E6, 60), (G6, 110))
FANFARE = tuple([(hz, 120) for hz in (C6, E6, G6, E6, C6, E6, G6, D6, E6)]) + ((G6, 150),)
LULLABY = tuple([(hz, 260) for hz in (G6, E6, D6, C6, A5)])
TICK = (E6, 25)
ACCEPT = ((C6, 50), (G6, 80))
WARNING = (A5, 60)

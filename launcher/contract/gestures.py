"""The gestures that a game may give to its actions, for a touch screen."""

DIRECTIONS = ("left", "right", "up", "down")
# A swipe presses once, and holds until the finger lifts or turns. A drag presses again for each
# step of the way. A flick is a quick stroke, and presses as the finger lifts.
STROKES = ("swipe", "drag", "flick")
TAPS = ("tap", "tap left", "tap right")  # anywhere, or on one half of the screen
GESTURES = (*TAPS, *(f"{stroke} {direction}" for stroke in STROKES for direction in DIRECTIONS))

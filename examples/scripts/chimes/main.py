"""Listen to the bells, then ring the same tune with the mouse or the keys 1 to 4."""

import random

WIDTH = 640
HEIGHT = 480
COLORS = ["red", "yellow", "green", "blue"]
NOTES = ["C4", "E4", "G4", "C5"]
KEYS = [keys.K_1, keys.K_2, keys.K_3, keys.K_4]

bells = [Actor(COLORS[n], (110 + 140 * n, 126), anchor=("center", "top")) for n in range(4)]
tune = []
position = 0  # how many notes of the tune have been rung
listening = True
lit = None
score = 0
game_over = False


def ring(number):
    global lit
    lit = number
    tone.play(NOTES[number], 0.3)
    bells[number].angle = 25
    animate(bells[number], "out_elastic", duration=1.5, angle=0)
    clock.schedule_unique(dim, 0.35)


def dim():
    global lit
    lit = None


def lengthen_tune():
    global position
    tune.append(random.randrange(4))
    position = 0
    play_next_note()


def play_next_note():
    global position, listening
    if position < len(tune):
        ring(tune[position])
        position += 1
        clock.schedule(play_next_note, 0.6)
    else:
        position = 0
        listening = False


def answer(number):
    global position, listening, score, game_over
    if listening or game_over:
        return
    if number != tune[position]:
        tone.play("C3", 0.6)
        game_over = True
        return
    ring(number)
    position += 1
    if position == len(tune):
        score += 1
        listening = True
        clock.schedule(lengthen_tune, 1.2)


def on_key_down(key):
    if key in KEYS:
        answer(KEYS.index(key))


def on_mouse_down(pos):
    for number, bell in enumerate(bells):
        if bell.collidepoint(pos):
            answer(number)
            return


def draw():
    screen.blit("dusk", (0, 0))
    for number, bell in enumerate(bells):
        if number == lit:
            screen.draw.filled_circle((bell.x, 232), 68, "lemonchiffon")
        bell.draw()
        screen.draw.text(str(number + 1), center=(bell.x, 335), fontsize=36)
    message = "Wrong bell!" if game_over else "Listen..." if listening else "Your turn"
    screen.draw.text(message, center=(WIDTH / 2, 60), fontsize=56, shadow=(1, 1))
    screen.draw.text(f"Tunes: {score}", center=(WIDTH / 2, 446), fontsize=32, color="gold")


def update():
    """With this hook, the screen is drawn at every frame, so the bells are seen to swing."""


clock.schedule(lengthen_tune, 1)

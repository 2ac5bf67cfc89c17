"""With no update, draw runs only when something has happened. Nothing clears the screen."""

import random

WIDTH, HEIGHT = 320, 240
draws = 0


def splash():
    screen.draw.filled_circle((random.randrange(WIDTH), random.randrange(HEIGHT)), 14, "tomato")


def on_mouse_down(pos):
    screen.blit("flag", pos)


def draw():
    global draws
    draws += 1
    screen.draw.filled_rect(Rect(8 * draws % WIDTH, 10, 6, 20), "cyan")


clock.schedule_interval(splash, 0.4)

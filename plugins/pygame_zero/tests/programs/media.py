"""Sounds by their names, a file that is written and read again, and chance."""

import random

import pgzrun

WIDTH, HEIGHT = 200, 200
lengths = [sounds.beep.get_length(), sounds.load("beep.wav").get_length()]
sounds.beep.set_volume(0.5)
volume = sounds.beep.get_volume()


def on_mouse_down(pos):
    global lines
    sounds.beep.play()
    with open("clicks.txt", "a") as file:
        print(*pos, random.gauss(0, 1), random.choice("abc"), file=file)
    with open("clicks.txt") as file:
        lines = file.readlines()


def draw():
    screen.fill("navy")
    screen.blit("more/tile.png", (random.randrange(150), 30))


pgzrun.go()

"""Shoot the comets before they land. The arrows steer, and Space fires."""

import random

WIDTH = 640
HEIGHT = 480

rocket = Actor("rocket", (WIDTH / 2, 420))
comets = []
lasers = []
blasts = []
score = 0
lives = 3
game_over = False

try:
    with open("best.txt") as file:
        best = int(file.read())
except FileNotFoundError:
    best = 0


def add_comet():
    comet = Actor("comet", (random.randint(40, WIDTH - 40), -30))
    comet.speed = random.uniform(1, 1.8) + score / 400
    comet.spin = random.choice([-3, -2, 2, 3])
    comets.append(comet)


def explode(comet):
    comets.remove(comet)
    blasts.append(Actor("blast", comet.pos))
    sounds.boom.play()
    clock.schedule(remove_blast, 0.2)


def remove_blast():
    blasts.pop(0)


def lose_life():
    global lives, game_over
    lives -= 1
    if lives == 0:
        game_over = True
        with open("best.txt", "w") as file:
            file.write(str(max(score, best)))


def on_key_down(key):
    if key == keys.SPACE and not game_over:
        lasers.append(Actor("laser", rocket.midtop))
        sounds.zap.play()


def update():
    global score
    if game_over:
        return
    if keyboard.left and rocket.left > 0:
        rocket.x -= 6
    if keyboard.right and rocket.right < WIDTH:
        rocket.x += 6
    for laser in lasers[:]:
        laser.y -= 9
        if laser.bottom < 0:
            lasers.remove(laser)
    for comet in comets[:]:
        comet.y += comet.speed
        comet.angle += comet.spin
        hit = comet.collidelist(lasers)
        if hit != -1:
            lasers.pop(hit)
            explode(comet)
            score += 10
        elif comet.y > 450 or comet.distance_to(rocket) < 36:
            explode(comet)
            lose_life()


def draw():
    screen.blit("space", (0, 0))
    for actor in lasers + comets + [rocket] + blasts:
        actor.draw()
    for life in range(lives):
        screen.blit("heart", (WIDTH - 40 - 30 * life, 16))
    screen.draw.text(str(score), (16, 12), fontsize=44)
    screen.draw.text(f"Best: {max(score, best)}", (16, 48), color="gold")
    if game_over:
        screen.draw.text("Game over", center=(WIDTH / 2, 220), fontsize=72, shadow=(1, 1))


clock.schedule_interval(add_comet, 1.1)

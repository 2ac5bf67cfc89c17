"""Click two cards to find a pair. Pairs found one after another are worth more."""

import random

WIDTH = 640
HEIGHT = 480

faces = ["star", "heart", "moon", "fish", "tree", "flower"] * 2
random.shuffle(faces)
cards = []
turned = []
score = 0
prize = 10
game_over = won = False

for number, face in enumerate(faces):
    card = Actor("back", (WIDTH / 2, HEIGHT + 60))
    card.face = face
    cards.append(card)
    place = (140 + 120 * (number % 4), 138 + 130 * (number // 4))
    animate(card, "decelerate", duration=0.4 + number / 20, pos=place)


def on_mouse_down(pos):
    for card in cards:
        if card.collidepoint(pos) and card.image == "back" and len(turned) < 2:
            card.image = card.face
            turned.append(card)
            tone.play("E4", 0.06)
            if len(turned) == 2:
                clock.schedule(compare, 0.7)
            return


def compare():
    global score, prize
    first, second = turned
    if first.face == second.face:
        score += prize
        prize += 10
        tone.play("C5", 0.2)
        for card in turned:
            animate(card, "accelerate", duration=0.4, pos=(60, -80), angle=180)
        if all(card.image != "back" for card in cards):
            clock.schedule(finish, 0.5)
    else:
        prize = 10
        first.image = second.image = "back"
    turned.clear()


def finish():
    global game_over, won
    game_over = won = True


def draw():
    screen.blit("table", (0, 0))
    screen.draw.text(f"Score: {score}", midleft=(20, 28), fontsize=36)
    screen.draw.text(f"Next pair: +{prize}", midright=(620, 28), fontsize=28, color="gold")
    for card in cards:
        card.draw()
    if game_over:
        screen.draw.text("Well done!", center=(WIDTH / 2, 250), fontsize=72, shadow=(1, 1))


def update():
    """With this hook, the screen is drawn at every frame, so the cards are seen to move."""

"""Each shape, and each way to name a colour."""

WIDTH, HEIGHT = 400, 300
COLORS = ["green", "Sky Blue", "gray", "maroon", "purple", "gold3", "#ff8000", (99.5, 200.2, 7.9)]
frame = 0


def update():
    global frame
    frame += 1
    if frame == 1:
        screen.fill((0, 0, 70))
    screen.draw.filled_rect(Rect(2 * frame, 290, 2, 6), "white")


def draw():
    screen.draw.filled_rect(Rect(0, 0, WIDTH, 280), (30, 30, 30))
    for number, color in enumerate(COLORS):
        x = 10 + 48 * number
        screen.draw.filled_rect(Rect((x, 10), (40, 30)), color)
        screen.draw.rect(Rect(x, 50, 40, 30), color)
        screen.draw.filled_circle((x + 20, 110), 6 + 2 * number, color)
        screen.draw.circle((x + 20.4, 160), 20, color)
        screen.draw.line((x, 190), (x + 6 * number, 220), color)
    screen.blit("tile", (frame, 235))
    screen.blit(images.flag, (340.5, 180))

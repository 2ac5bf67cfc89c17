"""Texts of several sizes, placed in each way, and each in a colour of its own."""

WIDTH, HEIGHT = 640, 400


def update():
    pass


def draw():
    screen.clear()
    screen.draw.text("White by default", (10, 10))
    screen.draw.text("Large 123", topright=(630, 10), fontsize=60, color="red")
    screen.draw.text("Middle", center=(320, 120), fontsize=40, color="green")
    screen.draw.text("Two lines\nof text", midleft=(10, 200), fontsize=30, color="blue")
    screen.draw.text("Bottom", bottomright=(630, 390), fontsize=36, color="yellow", owidth=1)
    screen.draw.text("These words take three lines", (400, 200), width=108, color="cyan")
    screen.draw.text("Own font", (300, 290), fontname="own", fontsize=30, color="orange")
    screen.draw.textbox("Boxed", Rect(20, 300, 200, 60), color="magenta")

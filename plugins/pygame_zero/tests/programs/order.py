"""The order of a frame, the arguments of hooks, and the size of a screen that sets none."""

events = []
elapsed = 0
box = Rect(0, 0, 50, 50)
mover = Actor("flag")
animate(mover, duration=10, x=700)


def on_key_down(mod, key):
    events.append(["down", key, key.name, key == keys.SPACE, keyboard[key], keyboard.left])


def on_key_up(key):
    events.append(["up", key, keyboard[key], keyboard.right, keyboard.space])


def on_mouse_down(button, pos):
    events.append(["click", button, button == mouse.LEFT, pos])
    box.center = pos


def on_mouse_up():
    events.append("let go")


def on_mouse_move(pos):
    events.append(["move", pos])


def ring():
    events.append(["timer", mover.x])


def update(seconds):
    global elapsed
    elapsed += seconds
    events.append(["update", mover.x])


def draw():
    global last_frame
    last_frame = [*events, "draw", screen.width, screen.height]
    events.clear()
    screen.clear()
    screen.draw.filled_rect(box, "orange")
    mover.draw()


clock.schedule_interval(ring, 0.1)

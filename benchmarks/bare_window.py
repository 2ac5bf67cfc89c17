"""The least that a pyglet program can do: one label, in a window of Borne's size, drawn once."""

import pyglet

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
window = pyglet.window.Window(960, 640)
label = pyglet.text.Label("Hello", x=100, y=100)


def on_expose() -> None:
    window.clear()
    label.draw()
    window.flip()


on_expose()
window.push_handlers(on_expose)
pyglet.app.run(None)

"""Paints a frame into a PNG file."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.errors import UserError
from launcher.contract.translation import LAUNCHER_FOLDER


def save_picture(frame: Canvas, path: Path, scale: float = 1) -> None:
    """Another process paints, since pyglet chooses between display and none once and for all."""
    painter = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((frame, path.absolute(), scale)),
        capture_output=True,
        cwd=LAUNCHER_FOLDER.parent,
    )
    if painter.returncode:
        reason = painter.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(f"No picture could be painted (on Debian, install libegl1): {reason}")


def _paint(frame: Canvas, path: Path, scale: float) -> None:
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.headless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    from pyglet.image.buffer import Framebuffer

    from launcher.window.painter import Painter

    size = round(frame.width * scale), round(frame.height * scale)
    window = pyglet.window.Window(*size, visible=False)
    texture = pyglet.image.Texture.create(*size)
    target = Framebuffer()
    target.attach_texture(texture)
    target.bind()
    pyglet.gl.glViewport(0, 0, *size)
    Painter().paint(frame, *size)
    target.unbind()
    texture.get_image_data().save(str(path))
    window.close()


if __name__ == "__main__":
    _paint(*pickle.load(sys.stdin.buffer))

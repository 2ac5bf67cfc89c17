"""Paints a canvas with OpenGL. The triangles of a shape that has not changed are used again."""

from msgspec import Struct
from pyglet import gl
from pyglet.image import Texture

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.colors import rgba
from launcher.contract.drawing.shapes import Box, Shape
from launcher.ui.inset import Inset
from launcher.window import fonts
from launcher.window.mesh import Piece, Place, pieces_of
from launcher.window.shader import VERTEX, Program


class Run(Struct):
    """Vertices that one OpenGL call can draw."""

    clip: tuple[int, int, int, int]
    texture: Texture | None = None
    vertices: list[bytes] = []


class Painter:
    def __init__(self) -> None:
        self._program = Program()
        self._size = (0, 0)
        self._known: dict[Place, dict[Shape, list[Piece]]] = {}
        self._known_before = self._known

    def paint(self, canvas: Canvas, width: int, height: int) -> None:
        """Fill a surface of this size with the canvas, centred and in proportion."""
        if self._known and self._size != (width, height):
            self._known, self._known_before = {}, {}
            fonts.forget_fonts()
        self._size = width, height
        self._known_before, self._known = self._known, {}
        whole = Inset.of(canvas, Box(0, 0, width, height))
        runs = self._runs(whole, Place(0, 0, 1), (0, 0, width, height))
        chunks = [b"".join(run.vertices) for run in runs]
        gl.glViewport(0, 0, width, height)
        gl.glClearColor(*(part / 255 for part in rgba(palette.BACKGROUND)))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._program.load(b"".join(chunks), width, height)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        first = 0
        for run, chunk in zip(runs, chunks, strict=True):
            left, bottom, right, top = run.clip
            gl.glScissor(left, bottom, right - left, top - bottom)
            if run.texture:
                gl.glBindTexture(gl.GL_TEXTURE_2D, run.texture.id)
            gl.glDrawArrays(gl.GL_TRIANGLES, first, len(chunk) // VERTEX.size)
            first += len(chunk) // VERTEX.size
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def _runs(self, inset: Inset, outer: Place, clip: tuple[int, int, int, int]) -> list[Run]:
        place = Place(*outer.point(inset.area.x, inset.area.y), outer.scale * inset.scale)
        before, known = self._known_before.get(place, {}), self._known.setdefault(place, {})
        run = Run(clip)
        runs = [run]
        for shape in inset.frame.shapes:
            if isinstance(shape, Inset):
                run = Run(clip)
                runs += [*self._runs(shape, place, place.pixels(shape.area)), run]
                continue
            pieces = known[shape] = before.get(shape) or pieces_of(shape, place)
            for texture, vertices in pieces:
                if texture is not None and texture is not run.texture:
                    run = Run(clip, texture)
                    runs.append(run)
                run.vertices.append(vertices)
        return runs

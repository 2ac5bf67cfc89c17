"""The one OpenGL program that paints everything, and the vertices that it takes.

A rectangle, a circle and a stroke are all a box with round corners. Each pixel works out how far
it is from that box's edge, which gives smooth edges at any size with no multisampling.
"""

import ctypes
import struct

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray

# x, y in pixels; u, v in the box or the texture; half width, half height, radius, outline; colour
VERTEX = struct.Struct("2f2f4f4B")
GLYPH = (0, 0, -1, 0)
PICTURE = (0, 0, -1, 1)
SOLID = (1e6, 1e6, 0, 0)

VERTEX_SOURCE = """#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 in_point;
layout(location = 2) in vec4 in_box;
layout(location = 3) in vec4 in_color;
uniform vec2 size;
out vec2 point;
flat out vec4 box;
flat out vec4 color;
void main() {
    gl_Position = vec4(2.0 * position / size - 1.0, 0.0, 1.0);
    point = in_point;
    box = in_box;
    color = in_color;
}
"""
FRAGMENT_SOURCE = """#version 330 core
in vec2 point;
flat in vec4 box;
flat in vec4 color;
uniform sampler2D picture;
out vec4 pixel;
void main() {
    if (box.z < 0.0) {
        pixel = texture(picture, point);
        // A picture's colours come multiplied by their opacity, so that clear ones leave no halo.
        if (box.w > 0.0 && pixel.a > 0.0) pixel.rgb /= pixel.a;
        pixel *= color;
    } else {
        vec2 beyond = abs(point) - box.xy + box.z;
        float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
        if (box.w > 0.0) away = abs(away + box.w / 2.0) - box.w / 2.0;
        pixel = vec4(color.rgb, color.a * clamp(0.5 - away, 0.0, 1.0));
    }
}
"""


class Program:
    def __init__(self) -> None:
        shaders = Shader(VERTEX_SOURCE, "vertex"), Shader(FRAGMENT_SOURCE, "fragment")
        self._program = ShaderProgram(*shaders)
        self._array = VertexArray()
        self._array.bind()
        self._buffer = gl.GLuint()
        gl.glGenBuffers(1, self._buffer)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        columns = [(2, gl.GL_FLOAT), (2, gl.GL_FLOAT), (4, gl.GL_FLOAT), (4, gl.GL_UNSIGNED_BYTE)]
        offset = 0
        for place, (count, kind) in enumerate(columns):
            gl.glEnableVertexAttribArray(place)
            gl.glVertexAttribPointer(place, count, kind, kind != gl.GL_FLOAT, VERTEX.size, offset)
            offset += count * ctypes.sizeof(gl.GLfloat)

    def load(self, vertices: bytes, width: int, height: int) -> None:
        """Get ready to draw these vertices on a surface of this size."""
        self._program["size"] = width, height
        self._program.use()
        self._array.bind()
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(vertices), vertices, gl.GL_STREAM_DRAW)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)

"""The one OpenGL program that paints everything, and the stamps that it takes.

A stamp is a few numbers, from which the graphics card works out four corners. All but triangles
and letters are a box with round corners. Each pixel works out how far it is from that box's edge,
which gives smooth edges at any size with no multisampling.
"""

import struct
from ctypes import byref, c_char

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray

from launcher.contract.drawing.geometry import Camera

# A stamp holds, in this order: x, y and angle; its kind; four numbers; two corners in the
# texture; a colour. Here are the kinds, with what the four numbers mean for each.
CIRCLE = 0  # unused, unused, radius, outline
RECT = 1  # width, height, radius, outline
LINE = 2  # the other end's x and y; width
TRIANGLE = 3  # the x and y of the two other corners
SMOOTH, SHARP = 4, 5  # a picture: width, height, anchor
LETTER, CARET = 6, 7  # left, bottom, right, top, in pixels from the text's x and y
# A fraction that is added to LETTER is its slant.

# Ways to pack a stamp into bytes. "f" is a float, "B" a byte, and "x" a byte that stays zero.
STAMP = struct.Struct("4f 4f 4f 4B")
PLAIN = struct.Struct("2f4xf 4f 16x 4B")  # a stamp with no angle and no texture
DISC = struct.Struct("2f8x 8x2f 16x 4B")  # a circle: x, y, radius, outline and colour
POSE = struct.Struct("3f")  # the start of a stamp: x, y and angle
STYLE = struct.Struct("f 4f 4f 4B")  # the rest, which stays the same when a shape moves

# These are added to a box's low and high sides, which are then rounded down to whole pixels.
# They differ a little so that, in a close call, neighbours overlap rather than leave a seam.
LOW_EDGE, HIGH_EDGE = 0.47, 0.472

# The graphics card runs this for each corner of a stamp, to find where on the screen it is.
VERTEX_SOURCE = f"#version 330 core\nconst float LOW_EDGE = {LOW_EDGE}, HIGH_EDGE = {HIGH_EDGE};"
VERTEX_SOURCE += """
const int CIRCLE = 0, RECT = 1, LINE = 2, TRIANGLE = 3, SMOOTH = 4, SHARP = 5, LETTER = 6;
layout(location = 0) in vec4 pose;
layout(location = 1) in vec4 numbers;
layout(location = 2) in vec4 corners;
layout(location = 3) in vec4 in_color;
uniform vec2 size;
uniform vec3 camera;
out vec2 point;  // in pixels, from the middle of the box
flat out vec4 box;  // half width, half height, radius, outline
flat out vec4 source;
flat out vec4 color;
flat out int kind;

vec2 in_pixels(vec2 place) { return camera.xy + place * camera.z; }

void main() {
    kind = int(pose.w);
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    vec2 middle = in_pixels(pose.xy);
    vec2 across = vec2(cos(radians(pose.z)), sin(radians(pose.z)));
    float radius = numbers.z * camera.z;
    float outline = numbers.w > 0.0 ? max(1.0, floor(numbers.w * camera.z + 0.5)) : 0.0;
    float soft_edge = 1.0;
    if (kind == CIRCLE) {
        box = vec4(vec3(max(radius, 0.0)), outline);
        // One triangle around it costs less than the two of a square.
        corner = gl_VertexID < 2 ? vec2(corner.x * sqrt(3.0), -1.0) : vec2(0.0, 2.0);
    } else if (kind == LINE) {
        vec2 way = in_pixels(numbers.xy) - middle;
        radius = max(1.0, radius) / 2.0;
        middle += way / 2.0;
        across = length(way) > 0.0 ? normalize(way) : across;
        box = vec4(length(way) / 2.0 + radius, radius, radius, 0.0);
    } else if (kind == TRIANGLE) {
        if (gl_VertexID > 0) middle = in_pixels(gl_VertexID == 1 ? numbers.xy : numbers.zw);
        box = vec4(1.0, 1.0, 0.0, 0.0);
        corner = vec2(0.0);
    } else if (kind >= LETTER) {
        vec2 shift = (numbers.xy + numbers.zw) / 2.0;
        middle = floor(middle + 0.5) + shift.x * across + shift.y * vec2(-across.y, across.x);
        box = vec4((numbers.zw - numbers.xy) / 2.0, 0.0, 0.0);
        soft_edge = 0.0;
    } else {
        vec2 start = pose.xy - (kind == RECT ? 0.0 : numbers.z) * numbers.xy;
        vec2 low = min(start, start + numbers.xy), high = max(start, start + numbers.xy);
        int quarters = int(round(abs(pose.z) / 90.0));
        bool is_upright = abs(pose.z) == 90.0 * float(quarters);
        bool is_on_its_side = is_upright && quarters % 2 == 1;
        vec2 swing = is_on_its_side ? (abs(numbers.yx) - abs(numbers.xy)) / 2.0 : vec2(0.0);
        low = in_pixels(low - swing);
        high = in_pixels(high + swing);
        if (is_upright) {  // its sides go on whole pixels, so that tiles leave no seam
            low = floor(low + LOW_EDGE);
            high = max(floor(high + HIGH_EDGE), low + 1.0);
            across = round(across);
            soft_edge = 0.0;
        }
        middle = (low + high) / 2.0;
        vec2 reach = (is_on_its_side ? (high - low).yx : high - low) / 2.0 * abs(sign(numbers.xy));
        radius = kind == RECT ? clamp(radius, 0.0, min(reach.x, reach.y)) : 0.0;
        box = vec4(reach, radius, outline);
    }
    point = min(box.x, box.y) > 0.0 ? corner * (box.xy + soft_edge) : vec2(0.0);
    vec2 place = middle + point.x * across + point.y * vec2(-across.y, across.x);
    place += fract(pose.w) * point.y * across;
    gl_Position = vec4(2.0 * place / size - 1.0, 0.0, 1.0);
    source = corners;
    color = in_color;
}
"""
# The graphics card runs this for each pixel of a stamp, to find its colour.
FRAGMENT_SOURCE = """#version 330 core
const int SMOOTH = 4, SHARP = 5, LETTER = 6;
in vec2 point;
flat in vec4 box;
flat in vec4 source;  // the bottom left and top right corners, in the texture's pixels
flat in vec4 color;
flat in int kind;
uniform sampler2D picture;
out vec4 pixel;

void main() {
    // `away` is how many pixels this one is outside the box's edge. Inside, it is negative.
    vec2 beyond = abs(point) - box.xy + box.z;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
    if (box.w > 0.0) away = abs(away + box.w / 2.0) - box.w / 2.0;
    pixel = vec4(color.rgb, color.a * clamp(0.5 - away, 0.0, 1.0));
    if (kind >= SMOOTH && kind <= LETTER) {
        vec2 at = mix(source.xy, source.zw, point / box.xy / 2.0 + 0.5);
        if (kind == SHARP) {  // two of its pixels blend over one of the screen's, and no more
            vec2 zoom = max(2.0 * box.xy / abs(source.zw - source.xy), 1.0);
            at = round(at) + clamp((at - round(at)) * zoom, -0.5, 0.5);
        }
        // Nothing shows of what lies beside it in the texture.
        at = min(max(at, min(source.xy, source.zw) + 0.5), max(source.xy, source.zw) - 0.5);
        vec4 found = textureLod(picture, at / vec2(textureSize(picture, 0)), 0.0);
        // A picture's colours come multiplied by their opacity, so that clear ones leave no halo.
        if (kind != LETTER && found.a > 0.0) found.rgb /= found.a;
        pixel = (kind == LETTER ? color : pixel) * found;
    }
}
"""


class Program:
    """The two shaders, and the buffer through which they are given stamps."""

    def __init__(self) -> None:
        shaders = Shader(VERTEX_SOURCE, "vertex"), Shader(FRAGMENT_SOURCE, "fragment")
        self._program = ShaderProgram(*shaders)
        self._camera_location = self._program.uniforms["camera"]["location"]
        self._array = VertexArray()
        self._array.bind()
        self._buffer = gl.GLuint()
        gl.glGenBuffers(1, self._buffer)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        # The vertex shader's four inputs: pose, numbers, corners and colour. Each has four values.
        for location, kind in enumerate([gl.GL_FLOAT] * 3 + [gl.GL_UNSIGNED_BYTE]):
            is_color = kind == gl.GL_UNSIGNED_BYTE  # OpenGL then scales 0..255 down to 0..1
            offset = 16 * location  # four floats take 16 bytes
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, 4, kind, is_color, STAMP.size, offset)
            gl.glVertexAttribDivisor(location, 1)  # a stamp's four corners all get the same values

    def begin(self, width: int, height: int) -> None:
        """Get ready to draw on a surface of this size."""
        self._program["size"] = width, height
        self._program.use()
        self._array.bind()
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)

    def look_through(self, camera: Camera) -> None:
        gl.glUniform3f(self._camera_location, camera.x, camera.y, camera.zoom)

    def draw(self, stamps: bytearray) -> None:
        start = byref(c_char.from_buffer(stamps))  # no copy is made
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(stamps), start, gl.GL_STREAM_DRAW)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(stamps) // STAMP.size)

"""The objects of the round whose program is running now.

`Actor("alien")` and `animate(...)` are not told which round they belong to, and two rounds may be
alive at once. So the model sets these names whenever it enters its program. Read them as
`current.screen` at each use, and never keep one.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from launcher import Context

    from .built_ins.animation import Animations
    from .built_ins.clock import Clock
    from .files import Files
    from .timeline import Timeline

context: "Context"
screen: Any  # a Screen, and the Images: their modules import this one
images: Any
clock: "Clock"
animations: "Animations"
files: "Files"
timeline: "Timeline"

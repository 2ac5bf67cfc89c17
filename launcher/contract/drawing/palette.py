"""The launcher's colours. A game that uses them looks at home in it.

TEXT, MUTED and every bright colour can be read on BACKGROUND, PANEL and RAISED.
"""

BACKGROUND = "#10141f"
PANEL = "#1a2030"
RAISED = "#283149"
OUTLINE = "#46527a"
TEXT = "#eef1f8"
MUTED = "#a6b0c9"
GOLD = "#f5b942"
GREEN = "#5fd394"
BLUE = "#66b8ff"
VIOLET = "#bd9dff"
RED = "#ff8078"

"""How bad a stack is, once a piece has been added. Each row is a number: bit x is column x."""

from plugins.tetris import Tetris

# What one of each costs. An edge is where a block or a wall meets an empty cell.
HEIGHT, SIDE_EDGE, FLAT_EDGE, HOLE, PIT, LINE = 4.5, 3.0, 9.0, 8.0, 3.5, -3.5
# While a well is kept open on the right, for four lines at once:
WELL_SPOILT, TETRIS = 30.0, -100.0
SAFE_SHARE = 0.55  # of the field's height


class Stack:
    """The blocks of a field, in a form that is quick to judge."""

    def __init__(self, field: Tetris) -> None:
        self.width, self.full = field.width, (1 << field.width) - 1
        self.rows = [
            sum(1 << x for x in range(field.width) if field.grille.getContenu(x, y))
            for y in range(field.grille.getHauteur())
        ]
        self.top = max((y + 1 for y, row in enumerate(self.rows) if row), default=0)
        self.well = 1 << (field.width - 1)
        is_well_open = not any(row & self.well for row in self.rows[self.clean_from() :])
        self.is_safe = is_well_open and self.top <= SAFE_SHARE * field.height

    def clean_from(self) -> int:
        """Give the row above the highest hole."""
        roof = 0
        for y in reversed(range(self.top)):
            if roof & ~self.rows[y]:
                return y + 1
            roof |= self.rows[y]
        return 0

    def cost(self, cells: list[tuple[int, int]], keeps_well: bool) -> float:
        """Say how bad the stack would be with a piece in these cells."""
        heights = [y for _x, y in cells]
        rows = self.rows[: max(self.top, max(heights) + 1)]
        for x, y in cells:
            rows[y] |= 1 << x
        lines = rows.count(self.full)
        rows = [row for row in rows if row != self.full]
        cost = HEIGHT * (min(heights) + max(heights)) / 2
        if lines == 4:
            cost += TETRIS
        if keeps_well and self.is_safe:
            if lines < 4 and any(x == self.width - 1 for x, _y in cells):
                cost += WELL_SPOILT
            rows = [row | self.well for row in rows]  # as a wall, it is no pit to be filled
        else:
            cost += LINE * lines * lines
        return cost + self.roughness(rows)

    def roughness(self, rows: list[int]) -> float:
        """Add up the cost of the edges, holes and pits of these rows, from the top down."""
        walls, pairs = 1 | 1 << (self.width + 1), (1 << (self.width + 1)) - 1
        side_edges = flat_edges = holes = pits = 0
        above = roof = pit_above = deep_above = 0
        for row in reversed(rows):
            walled = row << 1 | walls
            side_edges += ((walled ^ walled >> 1) & pairs).bit_count() - 2  # an empty row has two
            flat_edges += (row ^ above).bit_count()
            holes += (roof & ~row).bit_count()
            pit = walled & walled >> 2 & ~row & ~roof & self.full
            if pit:  # each cell of a pit costs more than the one above, down to the third
                pits += pit.bit_count() + (pit & pit_above).bit_count()
                pits += (pit & deep_above).bit_count()
            above, roof, pit_above, deep_above = row, roof | row, pit, pit & pit_above
        flat_edges += (above ^ self.full).bit_count()
        return SIDE_EDGE * side_edges + FLAT_EDGE * flat_edges + HOLE * holes + PIT * pits

"""Questions 1 to 5 of the exam: a position in the grid."""


class Vecteur:
    """Two whole coordinates, which can be changed."""

    __slots__ = ("x", "y")  # its only fields, which makes a vector quicker to create
    x: int
    y: int

    def __init__(self, x: "int | Vecteur", y: int = 0) -> None:
        """Make `Vecteur(1, 2)` or a copy, `Vecteur(autre)`: Python has one constructor for both."""
        if isinstance(x, Vecteur):
            self.x, self.y = x.x, x.y
        else:
            self.x, self.y = x, y

    def getX(self) -> int:
        return self.x

    def getY(self) -> int:
        return self.y

    def translate(self, dx: int, dy: int) -> None:
        self.x += dx
        self.y += dy

    def tourneSensHoraire(self) -> None:
        self.x, self.y = self.y, -self.x

    def equals(self, autre: object) -> bool:
        return isinstance(autre, Vecteur) and (self.x, self.y) == (autre.x, autre.y)

    def hashcode(self) -> int:
        return hash((self.x, self.y))

    # The names under which `==`, sets and dictionaries look for these two.
    __eq__ = equals
    __hash__ = hashcode

    def __repr__(self) -> str:
        return f"Vecteur({self.x}, {self.y})"

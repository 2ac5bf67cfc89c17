"""The drawings of the console versions. Their number sets how many misses lose, everywhere."""

_FRAME = """\
  +---+
  |   |
  {0}   |
 {2}{1}{3}  |
 {4} {5}  |
      |
========="""
_LIMBS = "O|/\\/\\"

PENDAISON = [_FRAME.format(*_LIMBS[:count].ljust(len(_LIMBS))) for count in range(len(_LIMBS) + 1)]
TRIES = len(PENDAISON) - 1

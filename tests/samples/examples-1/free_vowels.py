"""Pendu: a wrong vowel costs no try."""

from launcher import Extension, hookimpl


class FreeVowels:
    @hookimpl
    def pendu_forgives(self, letter: str) -> bool:
        return letter in "aeiouy"


@hookimpl
def borne_extensions() -> list[Extension]:
    about = "A wrong vowel costs no try."
    return [Extension("free_vowels", "Free vowels", "pendu", FreeVowels, description=about)]

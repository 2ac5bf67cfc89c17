"""The room's texts in the host's language.

Their French is in locale/ beside this file, so that neither the menu nor a page has to carry it.
"""

from pathlib import Path

from launcher.contract.translation import language, load_translations, translate

HERE = Path(__file__).absolute().parent


def _(text: str) -> str:
    return translate(text, HERE)


def ngettext(singular: str, plural: str, count: int) -> str:
    return load_translations(HERE, language()).ngettext(singular, plural, count)

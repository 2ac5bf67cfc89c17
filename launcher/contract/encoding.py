"""Bytes to text, for every file that people save themselves."""


def decode(data: bytes) -> str:
    """From UTF-8, UTF-16 with its mark, or Windows-1252."""
    try:
        return data.decode("utf-8-sig")  # spares the first frame the import of bs4
    except UnicodeDecodeError:
        import logging

        from bs4.dammit import UnicodeDammit

        logging.getLogger("bs4").setLevel(logging.ERROR)  # the reader says which line is garbled
        return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""

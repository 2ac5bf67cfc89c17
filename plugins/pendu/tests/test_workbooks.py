"""The samples were saved by LibreOffice."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from launcher import UserError

from ..wordlist import read_words

SAMPLES = Path(__file__).parent / "samples"
both_formats = pytest.mark.parametrize("suffix", ["xlsx", "ods"])


def changed(name, folder, change):
    """A copy of a sample, with `change` applied to each of its parts."""
    with ZipFile(SAMPLES / name) as old, ZipFile(folder / name, "w", ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)))
    return folder / name


@both_formats
def test_a_table_is_found_below_its_title_and_beside_its_margin(suffix):
    found = read_words(f'"{SAMPLES / "table"}.{suffix}"')
    assert found.words == {"élève": "école", "forêt": "nature", "arc-en-ciel": "nature"}
    assert found.clues == {
        "élève": 'il apprend ; il "écoute"',
        "forêt": "des arbres",
        "arc-en-ciel": "7",
    }


@both_formats
def test_a_title_a_number_and_a_date_are_reported_at_their_rows(suffix):
    rejected = read_words(SAMPLES / f"table.{suffix}").rejected
    assert [one[:2] for one in rejected] == [
        (2, "Dictée de la rentrée"),
        (9, "1789"),
        (10, "2024-07-14"),
    ]


@both_formats
def test_each_visible_sheet_is_a_category(suffix):
    found = read_words(SAMPLES / f"sheets.{suffix}")
    assert found.words == {"chat": "animaux", "chien": "animaux", "pomme": "fruits"}
    assert "sheet “Animaux”" in found.rejected[0].reason


def test_a_sheet_that_lacks_the_header_of_the_others_is_reported():
    found = read_words(SAMPLES / "notes.xlsx")
    assert list(found.words) == ["pomme"]
    assert [one.entry for one in found.rejected] == ["Notes"]


@both_formats
@pytest.mark.parametrize(
    ("name", "limit"), [("far-cell", "1000000 cells"), ("repeated-text", "4000000 characters")]
)
def test_a_small_file_that_would_fill_the_memory_is_refused(suffix, name, limit):
    with pytest.raises(UserError, match=limit):
        read_words(SAMPLES / f"{name}.{suffix}")


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(tmp_path):
    padded = changed("table.xlsx", tmp_path, lambda xml: xml + b" " * 2**22)
    with pytest.raises(UserError, match="32 MB once unpacked"):
        read_words(padded)


@both_formats
def test_a_damaged_workbook_is_named(tmp_path, suffix):
    with pytest.raises(UserError, match=f"table.{suffix} is a damaged workbook"):
        read_words(changed(f"table.{suffix}", tmp_path, lambda xml: xml[:-20]))


def test_an_ods_with_a_password_says_so(tmp_path):
    end = b"</manifest:manifest>"
    locked = changed(
        "table.ods", tmp_path, lambda xml: xml.replace(end, b"<manifest:encryption-data/>" + end)
    )
    with pytest.raises(UserError, match="password"):
        read_words(locked)


def test_an_xlsx_with_a_password_says_so(tmp_path):
    (tmp_path / "locked.xlsx").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504))
    with pytest.raises(UserError, match="password"):
        read_words(tmp_path / "locked.xlsx")

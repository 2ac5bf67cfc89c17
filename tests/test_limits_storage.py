"""Records, challenges, settings, workbooks and zips at their limits, with little memory."""

import json
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest

from launcher import start
from launcher.contract.record import Challenge
from launcher.host.challenges import encoded
from launcher.storage import unpacker, workbook_size
from launcher.storage.history import record_file
from launcher.storage.settings import toml_file
from tests.driver import ROOT
from tests.memory_cap import capped

READER = """
import sys
from pathlib import Path
from launcher import UserError
from launcher.storage.history.record_file import read_challenge, read_record
from launcher.storage.settings.toml_file import read_toml
from launcher.storage.unpacker import Unpacker
from launcher.storage.workbook import read_workbook

def unzip(path):
    Unpacker().unzip_all(path, path.with_suffix(""))

for name in sys.argv[2:]:
    try:
        globals()[sys.argv[1]](Path(name))
        print("read")
    except UserError as error:
        print(error)
"""
TABLE = ROOT / "plugins" / "pendu" / "tests" / "samples" / "table.xlsx"
SHEET = "xl/worksheets/sheet1.xml"


def outcomes(reader, *files):
    """Give "read", or the reason for the refusal, for each file."""
    return capped(READER, reader, *files).splitlines()


def at_and_above(limit, data, folder):
    """Write two files with this data: one is as large as the limit, and one a byte larger."""
    files = [folder / "at", folder / "above"]
    for extra, file in enumerate(files):
        file.write_bytes(data.ljust(limit + extra))
    return files


def zipped(path, members, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_record_may_be_full_of_inputs_up_to_its_size(tmp_path):
    entry = b'["press",0,"up"]'
    inputs = b",".join([entry] * ((record_file.LIMIT - 1000) // (len(entry) + 1)))
    data = start("snake").record().encoded().replace(b'"inputs":[]', b'"inputs":[%b]' % inputs)
    at, above = outcomes("read_record", *at_and_above(record_file.LIMIT, data, tmp_path))
    assert at == "read"
    assert "the limit is 16 MB" in above


def test_a_challenge_may_be_full_of_words_up_to_its_size(tmp_path):
    words = ["a word of sixteen"] * (record_file.LIMIT // 26)
    data = encoded(Challenge.of(start("snake", setup=words).record(), "Défi"))
    at, above = outcomes("read_challenge", *at_and_above(record_file.LIMIT, data, tmp_path))
    assert at == "read"
    assert "the limit is 16 MB" in above


def test_a_record_may_have_five_million_ticks(tmp_path):
    fields, files = json.loads(start("snake").record().encoded()), [tmp_path / "a", tmp_path / "b"]
    for ticks, file in enumerate(files, record_file.MOST_TICKS):
        file.write_text(json.dumps(fields | {"ticks": ticks}))
    at, above = outcomes("read_record", *files)
    assert at == "read"
    assert "the limit is 5000000 ticks" in above


def test_a_settings_file_may_be_full_of_the_longest_keys_up_to_its_size(tmp_path):
    line = "key{:04}" + ".a" * toml_file.MOST_DOTS + " = 1\n"
    data = "".join(map(line.format, range(toml_file.LIMIT // len(line)))).encode()
    (deeper := tmp_path / "deeper").write_text("a." + line.format(0))
    files = *at_and_above(toml_file.LIMIT, data, tmp_path), deeper
    at, above, too_deep = outcomes("read_toml", *files)
    assert at == "read"
    assert "the limit is 256 KB" in above
    assert "line 1: it is nested too deeply" in too_deep


def workbook_with(path, sheet):
    with ZipFile(TABLE) as table:
        return zipped(path, {name: table.read(name) for name in table.namelist()} | {SHEET: sheet})


def test_a_workbook_may_reach_its_millionth_cell(tmp_path):
    sheet = (
        '<worksheet><sheetData><row r="{0}"><c r="J{0}"><v>1</v></c></row></sheetData></worksheet>'
    )
    last_row = workbook_size.MOST_CELLS // 10
    files = [
        workbook_with(tmp_path / f"{row}.xlsx", sheet.format(row))
        for row in (last_row, last_row + 1)
    ]
    at, above = outcomes("read_workbook", *files)
    assert at == "read"
    assert "the limit is 1000000 cells" in above


def test_a_workbook_that_understates_its_size_is_not_unpacked(tmp_path):
    with ZipFile(file := tmp_path / "liar.xlsx", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("xl/workbook.xml", "w") as part:
            for _megabyte in range(250):
                part.write(bytes(2**20))
        archive.getinfo("xl/workbook.xml").file_size = 100
    (outcome,) = outcomes("read_workbook", file)
    assert "damaged workbook" in outcome


def test_a_hand_in_may_unpack_to_its_size(tmp_path):
    limit = unpacker.MOST_MEGABYTES * 10**6
    files = [zipped(tmp_path / f"{size}.zip", {"a": bytes(size)}) for size in (limit, limit + 1)]
    assert outcomes("unzip", *files) == ["read", "It holds more than 100 MB."]
    (files[0].with_suffix("") / "a").unlink()
    assert not files[1].with_suffix("").exists()


def test_a_hand_in_may_have_its_number_of_files(tmp_path):
    files = [
        zipped(tmp_path / f"{count}.zip", dict.fromkeys(map(str, range(count)), ""))
        for count in (unpacker.MOST_FILES, unpacker.MOST_FILES + 1)
    ]
    assert outcomes("unzip", *files) == ["read", "It holds more than 2000 files."]


@pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])
def test_a_zip_that_could_only_be_unpacked_in_one_piece_is_refused(method, tmp_path):
    (outcome,) = outcomes("unzip", zipped(tmp_path / "Ana.zip", {"jeu.py": "pass"}, method))
    assert "Ana.zip is a rare kind of zip" in outcome

import pytest

from launcher import UserError, keep_file, read_text


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("../a:b?.TXT", "a b.txt"),
        ("con.txt", "con 2.txt"),
        ("?.exe", "Untitled.txt"),
        ("e\N{COMBINING ACUTE ACCENT}te\N{COMBINING ACUTE ACCENT}.txt", "été.txt"),
        ("a" * 300, "a" * 40 + ".txt"),
    ],
)
def test_a_name_is_made_safe(tmp_path, name, kept):
    assert keep_file(tmp_path / "kept", name, b"owl", read_text) == tmp_path / "kept" / kept


def test_a_file_never_replaces_another_and_is_never_kept_twice(tmp_path):
    files = [("owl.txt", b"1"), ("Owl.txt", b"2"), ("OWL.txt", b"2"), ("owl.txt", b"1")]
    kept = [keep_file(tmp_path / "kept", name, data, read_text).name for name, data in files]
    assert kept == ["owl.txt", "Owl 2.txt", "Owl 2.txt", "owl.txt"]


def test_a_file_that_cannot_be_read_is_named_as_it_came_and_leaves_nothing(tmp_path):
    with pytest.raises(UserError, match=r"^owl\.png is binary"):
        keep_file(tmp_path / "kept", "owl.png", b"\0", read_text)
    assert not (tmp_path / "kept").exists()


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "kept").touch()
    with pytest.raises(UserError, match=r"owl\.txt cannot be written"):
        keep_file(tmp_path / "kept", "owl.txt", b"owl", read_text)

from pathlib import Path

import pytest
from msgspec.structs import replace

from cli.failure import Failure
from cli.settings import Settings, load_settings, read_settings, remembered_name, settings_path

FIRST_SAMPLE, SAMPLE = (
    (Path(__file__).parents[1] / "samples" / name).read_bytes().replace(b"\r\n", b"\n")
    for name in ("settings.toml", "settings-2.toml")
)
FIRST_MEANT = Settings("Zoë عائشہ", "hokm", "strong", "fast", bell=False, coach=False, four_colours=True)
MEANT = replace(FIRST_MEANT, play_forced=True, finish_decided=True)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE,
        b"\xef\xbb\xbf" + SAMPLE,
        SAMPLE.replace(b"\n", b"\r\n\r\n"),
        SAMPLE.replace(b"hokm", b"HOKM")
        .replace(b'"fast"', b'" Fast"')
        .replace(b"four_colours", b"Four-Colours"),
    ],
)
def test_the_sample_reads_the_same_however_it_was_saved(saved):
    assert read_settings(saved) == MEANT


def test_version_1_opens_whole_and_is_saved_as_version_2(home):
    home.mkdir()
    settings_path().write_bytes(FIRST_SAMPLE)
    settings = load_settings()
    assert settings == FIRST_MEANT and not settings.play_forced and not settings.finish_decided
    assert settings_path().read_bytes() == FIRST_SAMPLE
    settings.keep("play_forced", True)
    settings.keep("finish_decided", True)
    assert settings_path().read_bytes() == SAMPLE


def test_what_is_saved_is_the_sample():
    MEANT.keep("pace", "fast")
    assert settings_path().read_text(encoding="utf-8") == SAMPLE.decode()
    assert remembered_name() == "Zoë عائشہ"


@pytest.mark.parametrize("name", ['"\\', "李小龙😀", "# = [x]"])
def test_any_name_is_kept(name):
    Settings().keep("name", name)
    assert load_settings().name == name


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version = 3\nfelt = 'blue'", "A newer fourhand wrote it"),
        (b"pase = 'fast'", "no setting 'pase'"),
        (b"pace = 'quick'", "pace must be one of slow, normal, fast, instant"),
        (b"bell = 'no'", "bell must be true or false"),
        (b"rules = 'hokum'", "Did you mean hokm"),
        (b"bell = true\nname = Asha", "line 2"),
        ("name = 'Zoë'".encode("utf-16"), "not saved as UTF-8"),
        (b"name = " + b"[" * 5000, "nested too deeply"),
        (b"a." * 8000 + b"a = 1", "more than 200 dots"),
        (b"#" * 20_000, "larger than 16 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault_and_left_alone(content, cause, home):
    home.mkdir(exist_ok=True)
    settings_path().write_bytes(content)
    with pytest.raises(Failure, match=cause) as refusal:
        load_settings()
    assert str(settings_path()) in str(refusal.value)
    assert settings_path().read_bytes() == content


def test_a_setting_that_cannot_be_saved_still_holds_and_says_so(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FOURHAND_HOME", str(tmp_path / "file" / "home"))
    settings = Settings()
    assert "is not saved. Cannot write" in settings.keep("bell", False)
    assert settings.bell is False


def test_a_change_touches_only_its_own_line_of_the_file_as_it_is_now(home):
    settings = load_settings()
    home.mkdir()
    settings_path().write_bytes(
        edited := b"# Mine\r\nFour-Colours = false  # try it\r\n\r\nPace = 'FAST'\r\nversion = 2\r\n"
    )
    assert settings.keep("four_colours", True) == ""
    assert settings_path().read_bytes() == edited.replace(b"false", b"true")


def test_a_file_that_was_broken_meanwhile_is_not_written_over(home):
    settings = load_settings()
    home.mkdir()
    settings_path().write_bytes(b"name = Asha")
    assert "is not saved. Cannot use" in settings.keep("bell", False)
    assert settings_path().read_bytes() == b"name = Asha"

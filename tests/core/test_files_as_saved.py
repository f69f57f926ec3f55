"""Files as people save them, through each command's own reader. Every file here is made up."""

import csv
import gzip
import io
import json
import unicodedata
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satirescout.core.config_file import ConfigFile
from satirescout.core.dates import parse_date, parse_time
from satirescout.core.errors import UsageError
from satirescout.core.files import BadRow, InputFileError, TruncatedFileError, limits, read_json, read_rows
from satirescout.core.files.sanitize import flat_row
from satirescout.evaluation.evaluate import BadInput, load_dataset
from satirescout.evaluation.golden import read_golden
from satirescout.evaluation.trend_file import COLUMNS, read_trend
from satirescout.library.transfer.parse import parse
from satirescout.records import Trend
from satirescout.sources.reddit import saved as reddit
from satirescout.sources.satire import saved as satire
from tests.sources.reddit.made_up import NOW, listing, row

TREND = Trend(
    trend_id="x-us-1",
    platform="x",
    region="US",
    content_type="hashtag",
    name="@goose",
    rank=1,
    views_or_posts=1_234_567,
    growth_7d=1.5,
    themes=["revenge", "vampire_love"],
    source_url="https://trends.test/goose",
    crawl_time="2026-12-01T18:00:00Z",
)
POSTS = [{"link": f"https://gazette.test/{n}/", "title": {"rendered": f"Goose {n}"}} for n in range(3)]


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "saved"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def texts(path, **options):
    rows = read_rows(path, ["text"], plain="text", **options)
    return [each.cause if isinstance(each, BadRow) else each.fields["text"] for each in rows]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("婆婆说不行\n学习\n女\n".encode("gbk"), ["婆婆说不行", "学习", "女"]),
        (("婆婆说不行" * 9 + "\n").encode("utf-16-le"), ["婆婆说不行" * 9]),
        (("婆婆说不行" * 9 + "\n").encode("utf-16-be"), ["婆婆说不行" * 9]),
        ("Goose Opens Pond For Business\na\0b\0\n", ["Goose Opens Pond For Business", "a\0b\0"]),
        ("a\u2028b\n", ["a\u2028b"]),
        ("id,text\r\n1,a\r\n".encode("utf-8-sig") * 2, ["a", "a"]),
        ("sep=;\nid;text\n1;a\n" * 2, ["a", "a"]),
        ('[\n{"text": "a"}\n]' * 2, ["a", "a"]),
    ],
    ids=range(8),
)
def test_encodings_and_joined_files(save, content, expected):
    assert texts(save(content)) == expected


@given(
    st.lists(st.text('ab é’婆\u2028"\\,;', min_size=1).map("<Café {}>".format), min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([None, 1]),
    st.booleans(),
)
def test_json_in_any_layout_is_read_back(tmp_path_factory, lines, encoding, ending, indent, as_array):
    values = [{"text": line} for line in lines]
    dumped = (
        json.dumps(each, indent=indent, ensure_ascii=False) for each in ([values] if as_array else values)
    )
    path = tmp_path_factory.mktemp("saved") / "rows"
    path.write_bytes("\n".join(dumped).replace("\n", ending).encode(encoding))
    assert texts(path) == lines


def test_one_torn_character_does_not_garble_the_other_lines(save):
    assert texts(save("£40 café\nsaid 婆".encode()[:-1]))[0] == "£40 café"


def test_a_wordpress_array_cut_anywhere_keeps_its_whole_posts(save):
    whole = json.dumps(POSTS)
    for length in range(1, len(whole), 7):
        kept = []
        with pytest.raises(InputFileError) as caught:
            kept.extend(satire.read_saved(save(whole[:length]), NOW))
        assert len(kept) == whole[:length].count("}}")
        assert isinstance(caught.value, TruncatedFileError) == bool(kept)


def test_a_cut_array_of_rows_or_posts_keeps_the_whole_ones(save):
    path = save(json.dumps([row("a"), row("b")], indent=1)[:-20])
    for reader in (read_rows(path), reddit.read_saved(path, NOW)):
        next(reader)
        with pytest.raises(TruncatedFileError):
            next(reader)


def test_a_code_fence_is_no_part_of_a_document(save):
    def fenced(value):
        return save(f"// saved\n```json\n{json.dumps(value, indent=1)}\n```\n")

    assert read_json(fenced(POSTS)) == POSTS
    assert len(list(satire.read_saved(fenced(POSTS), NOW))) == 3
    assert [post.post_id for post in reddit.read_saved(fenced(listing(row("a"))), NOW)] == ["a"]


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("MAX_JSON_VALUES", "[" + "{}," * 999 + "{}]", "more than 1,024 values"),
        ("MAX_RECORD_BYTES", json.dumps([{"text": "a" * 2000}]), "string that is over 1 KiB"),
        ("MAX_ROW_BYTES", "id,text\n1," + "a" * 2000, "line 2 is over 1 KiB"),
        ("MAX_HELD_ROWS", "a\n" * 2000, "more than 1,024 rows"),
        ("MAX_DOCUMENT_BYTES", "a\n" * 2000, "too large"),
        ("MAX_BLANK_BYTES", "a" + "\n" * 600_000, "blank space"),
        ("MAX_NESTING", '{"text": ' + "9" * 5000 + "}", "4300 digits"),
    ],
    ids=lambda each: each[:20],
)
def test_past_a_limit_the_refusal_names_it(save, monkeypatch, limit, content, cause):
    monkeypatch.setattr(limits, limit, 1024)
    with pytest.raises(InputFileError, match=cause):
        texts(save(content), held=True)


def test_commas_in_text_are_not_values(save, monkeypatch):
    monkeypatch.setattr(limits, "MAX_JSON_VALUES", 10)
    assert texts(save(json.dumps([{"text": '",' * 50}]))) == ['",' * 50]


@pytest.mark.parametrize("reader", [reddit.read_saved, satire.read_saved])
def test_a_page_has_a_lower_limit(save, monkeypatch, reader):
    monkeypatch.setattr(limits, "MAX_MARKUP_BYTES", 1024)
    with pytest.raises(InputFileError, match="up to 1 KiB"):
        list(reader(save("<html>" + "<p>a</p>" * 200), NOW))


@given(st.text('a=+-@;,"\n\r\t ', max_size=12), st.sampled_from(",;"))
def test_no_cell_is_a_formula_under_either_separator(text, separator):
    record = {"id": "a", "title": text, "words": ["a", text], "comments": [{"body": text}], "end": "z"}
    rows = csv.reader(io.StringIO(table_of(flat_row(record)), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip(" ").startswith(tuple("=+-@"))]
    assert json.loads(flat_row(record)["comments"]) == record["comments"]


def test_a_guard_inside_a_cell_is_undone():
    assert flat_row({"title": "-1;=SUM(A1)\n@home"}) == {"title": "'-1;'=SUM(A1)\n'@home"}
    trend = TREND.model_copy(update={"name": "a;=b", "notes": ["a", "-b"]})
    assert read_trend(flat_row(trend.model_dump())) == trend


def table_of(record, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([record.keys(), record.values()])
    return text.getvalue()


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"views_or_posts": "1.234.567", "growth_7d": "1,5", "crawl_time": "2026/12/1 18:00", "platform": "X"},
        {"growth_7d": "１．５", "rank": "１", "forecast_7d": "n/a", "source_rank": "NaN"},
    ],
)
def test_a_table_of_trends_is_read_back(save, changes):
    table = table_of(flat_row(TREND.model_dump()) | changes, ";").replace("trend_id", "Trend ID")
    assert [read_trend(each.fields) for each in read_rows(save(f"Trends\n\n{table}"), COLUMNS)] == [TREND]


@pytest.mark.parametrize(
    "change", [{"views_or_posts": "12.000"}, {"growth_7d": "1,234"}, {"crawl_time": "01/12/2026 18:00"}]
)
def test_an_ambiguous_cell_is_named(change):
    ((name, cell),) = change.items()
    with pytest.raises(ValueError, match=f"{name}: .*{cell}"):
        read_trend(TREND.model_dump() | change)


def test_nul_and_half_a_pair_lose_no_record():
    fields = TREND.model_dump() | {"notes": ["a\0b\ud83d", "\\u0000"]}
    repaired = ["ab\ufffd", "\\u0000"]
    assert read_trend(fields).notes == repaired
    assert json.loads(parse(fields)[1]["document"])["notes"] == repaired


def test_a_golden_set_may_be_a_spreadsheet(save):
    table = "Headline;Is Satire;Satire Type;Absurdity Score;Absurd Elements\nGoose;yes;Dark Humour;6,5;b, c\n"
    (piece,) = read_golden(save(table)).rows
    assert (piece.satire_type, piece.absurdity_score, piece.absurd_elements) == (
        "dark_humor",
        6.5,
        ["B", "C"],
    )


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-01T18:00:00Z",
        "2026-12-02 02:00+08:00",
        "2026/12/1 6:00 PM",
        "２０２６年12月1日 18:00",
        "Tue, 01 Dec 2026 18:00:00 +0000",
        "December 1st, 2026 18:00 UTC",
        "1-Dec-2026 18:00",
        "1796148000000",
    ],
)
def test_spellings_of_one_time(text):
    assert parse_time(text) == datetime(2026, 12, 1, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    "text", ["Tue 01/02/2026", "1 2 2026", "2026-13-01", "2026/12/1 18:00 CST", "1m", "Dec 2026"]
)
def test_an_ambiguous_date_is_refused(text):
    with pytest.raises(ValueError, match="write a date as"):
        parse_date(text, NOW)


@settings(deadline=None)
@given(st.text("0123456789-/.: tdZ+年decpm", max_size=25))
def test_any_text_is_a_moment_or_gets_advice(text):
    try:
        outcome = parse_date(text, NOW).tzname()
    except ValueError as error:
        outcome = str(error)
    assert outcome == "UTC" or "write a date as" in outcome


def test_a_config_in_other_spellings(save):
    path = save('[Reddit]\r\nMin-Score = 5\n\ufeff[[Sites]]\nName = "Mop"\n'.encode("utf-16"))
    assert ConfigFile.read(path).tables == {"reddit": {"min_score": 5}, "sites": [{"name": "Mop"}]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sort = “top”", "line 2, column 8"),
        ("limit = 1\n[Reddit]", "twice"),
        ("limit = " + "9" * 5000, "4300 digits"),
        ("a = " + "[" * 9000, "too deeply"),
        ("#" * 300_000, "256 KiB"),
    ],
    ids=lambda each: each[:12],
)
def test_a_bad_config_says_what_to_do(save, line, cause):
    with pytest.raises(UsageError, match=cause):
        ConfigFile.read(save(f"[reddit]\n{line}\n"))


QUESTION = {"question": "Who’s there?", "gold_answer": "Renée"}


@pytest.mark.parametrize(
    "content",
    [
        table_of(QUESTION).encode("utf-8-sig") * 2,
        json.dumps(QUESTION, indent=1) * 2,
        json.dumps([QUESTION]) * 2,
    ],
    ids=range(3),
)
def test_the_stand_alone_script_reads_joined_files(save, content):
    assert load_dataset(save(content)) == [QUESTION] * 2


def test_the_stand_alone_script_names_a_compressed_file(save):
    with pytest.raises(BadInput, match="compressed"):
        load_dataset(save(gzip.compress(b"[]")))


@pytest.mark.parametrize("text", ['{"a": 1,}', '[{"a": 1},\n]'])
def test_a_comma_left_by_hand_is_named(save, text):
    with pytest.raises(InputFileError, match=r"not valid JSON.*line \d column \d"):
        read_json(save(text))


@pytest.mark.parametrize("gap", [float("nan"), "#N/A"])
def test_a_label_that_pandas_or_a_spreadsheet_left_open(save, gap):
    (piece,) = read_golden(
        save(json.dumps({"headline": "A", "absurdity_score": gap, "adaptation_value": "B"}))
    ).rows
    assert (piece.absurdity_score, piece.adaptation_value) == (None, "B")


def test_accents_written_apart_are_analysed_alike(command, tmp_path):
    headline = "Local Man’s Café Declares Independence"
    (tmp_path / "texts").write_text(f"{headline}\n{unicodedata.normalize('NFD', headline)}\n", "utf-8")
    joined, apart = map(json.loads, command("satirescout", "analyze", "satire", "texts").stdout.splitlines())
    assert joined.pop("text") != apart.pop("text")
    assert joined == apart

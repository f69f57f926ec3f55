"""Every table here is made up."""

import csv
import gzip
import io
import json
import tracemalloc

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.files import BadRow, InputFileError, Row, TruncatedFileError, read_rows

WANTED = ("text", "title", "name", "gold_answer")
ROWS = [{"text": "Man, 41, Opens Café", "gold_answer": "yes"}, {"text": "Dog Quits", "gold_answer": "no"}]
JSONL = "".join(json.dumps(row) + "\n" for row in ROWS)
CSV = 'text,gold_answer\n"Man, 41, Opens Café",yes\nDog Quits,no\n'
SEMICOLONS = "Text;Gold Answer\nMan, 41, Opens Café;yes\nDog Quits;no\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="rows", columns=WANTED, plain="text"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(path, columns, plain=plain))

    return read


@pytest.mark.parametrize(
    "content",
    [
        JSONL,
        JSONL.replace("gold_answer", "goldAnswer").replace("text", " TEXT"),
        f"// exported\n{JSONL}\n",
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        f"```json\n{json.dumps(ROWS)}\n```\n",
        f"// exported\n{json.dumps(ROWS, indent=1)}",
        "[\n" + ",\n".join(map(json.dumps, ROWS)) + "\n]",
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        json.dumps({"count": 2, "headlines": ROWS}),
        json.dumps({"name": "my set", "rows": ROWS}, indent=2),
        CSV,
        CSV.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        CSV.encode("cp1252"),
        gzip.compress(CSV.encode(), mtime=0),
        f"Our picks, week 3\n{CSV},\n",
        f"Title,Our picks\n\n{CSV}",
        SEMICOLONS,
        f"sep=;\n{SEMICOLONS}",
        f"Our picks;\n;\n{SEMICOLONS}",
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
    ],
)
def test_every_form_gives_the_same_rows(read, content):
    assert [row.fields for row in read(content)] == ROWS


@pytest.mark.parametrize(
    "lines",
    [
        ["Man, 41, Opens Café", "Dog, 3, Quits", "Cat, 9, Stays"],
        ["Name, Rank And Serial Number All Forgotten", "Dog Quits"],
        ["Man Wins $1,000", "Dog Eats 2,000 Socks"],
        ["[Video] Dog Quits", "[2024] In Review"],
        ["{Sponsored} Dog Quits"],
        ['"No," Says Moon', '"Yes," Says Sun'],
        ['"Unfinished Thought', "Dog Quits"],
        ["Dog Quits", "Title", "1984"],
    ],
)
def test_headlines_are_not_taken_for_a_table_or_json(read, lines):
    assert read("\n".join(lines)) == [Row(number, {"text": line}) for number, line in enumerate(lines, 1)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", "sentence\nDog Quits\n"),
        ("rows", 'id,sentence\n1,"Dog, 3, Quits"\n'),
        ("rows", "Our picks\n\nid;sentence\n1;Dog Quits\n2;Cat Stays\n"),
        ("rows.csv", "id, sentence\n1, Dog Quits\n2, Cat Stays\n"),
        ("rows", "sentence\tkind\nDog Quits\ttitle\nCat Stays\tbody\n"),
    ],
)
def test_a_table_without_the_column_names_those_it_has(read, name, content):
    with pytest.raises(InputFileError, match=r"no column named text .* its columns are .*'sentence'"):
        read(content, name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        (json.dumps(ROWS, indent=1)[:-9], "is not valid JSON"),
        ("Our picks\n" + json.dumps(ROWS, indent=1), "is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("text,Text\na,b\n", "2 columns named 'text'"),
    ],
    ids=lambda each: each[:12],
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(InputFileError, match=cause):
        read(content)


def test_plain_lines_need_a_column_to_go_in(read):
    with pytest.raises(InputFileError, match="is not JSON, JSONL or a table"):
        read("Dog Quits\n", plain=None)


def test_one_column_keeps_its_commas_and_quotes(read):
    rows = read('Title\nDog, 3, Quits\n"No," Says Moon\n"Cat, 9"\n')
    assert [row.fields["title"] for row in rows] == ["Dog, 3, Quits", '"No," Says Moon', "Cat, 9"]


def test_bad_rows_are_numbered_and_spare_the_rest(read):
    rows = read('{"text": "torn\n\n{"text": "a"}\n7\n"b"\n{"text": "c"}\n{"text": "d"}')
    assert [row.number for row in rows if isinstance(row, BadRow)] == [1, 4]
    assert rows[3] == Row(5, {"text": "b"})
    rows = read('id,text\n1,"two\nlines"\n2,a,b\n3,"open\n4,last\n')
    assert [(type(row), row.number) for row in rows] == [(Row, 2), (BadRow, 4), (BadRow, 5)]
    assert "runs to line 6" in rows[-1].cause


def test_without_columns_a_record_is_untouched(read):
    record = {"Post ID": "a", "comments": [{"Body": "b"}]}
    assert read(json.dumps(record), columns=(), plain=None) == [Row(1, record)]
    assert read('[{"A": 1}, "b"]', columns=(), plain=None) == [
        Row(1, {"A": 1}),
        BadRow(2, "it is not a JSON object"),
    ]


def test_other_columns_come_in_snake_case_and_cells_may_be_long(read):
    assert read(f"Text,Full Body\na,{'b' * 300_000}") == [Row(2, {"text": "a", "full_body": "b" * 300_000})]


def test_a_prefixed_column_name_is_understood(read):
    (row,) = read("Post ID,Post Title,Story text\n7,Goose,It left\n")
    assert row.fields == {"post_id": "7", "title": "Goose", "text": "It left"}


def test_a_workbook_is_read_as_its_table(read, monkeypatch):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("After an empty cover sheet")
    for cells in (["Our picks"], [], ["Title", "Score"], ['Dog, 3; "Quits"\n婆婆', 12], [], ["Cat", None]):
        sheet.append(cells)
    book.save(saved)
    assert read(saved.getvalue()) == [
        Row(4, {"title": 'Dog, 3; "Quits"\n婆婆', "score": "12"}),
        Row(6, {"title": "Cat", "score": ""}),
    ]
    with pytest.raises(InputFileError, match=r"no whole \.xlsx"):
        read(saved.getvalue()[:-99])
    monkeypatch.setattr("satirescout.core.files.limits.MAX_DOCUMENT_BYTES", len(saved.getvalue()) + 1)
    with pytest.raises(InputFileError, match="too large"):
        read(saved.getvalue())


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CSV.encode("utf-16"))))
    assert [row.fields for row in read_rows("-", WANTED)] == ROWS
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
    with pytest.raises(InputFileError, match="standard input is empty"):
        list(read_rows("-"))


def test_rows_before_a_cut_are_kept(tmp_path):
    path = tmp_path / "cut.gz"
    path.write_bytes(gzip.compress(JSONL.encode())[:-4])
    rows = read_rows(path)
    assert [next(rows).fields, next(rows).fields] == ROWS
    with pytest.raises(TruncatedFileError):
        next(rows)


def test_jsonl_streams(tmp_path):
    path = tmp_path / "long.jsonl"
    path.write_text((json.dumps({"text": "a" * 2000}) + "\n") * 8000)
    tracemalloc.start()
    count = sum(1 for _ in read_rows(path, WANTED))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000
    assert peak < path.stat().st_size / 3


@given(
    st.lists(st.text('ab ,;\t"\n[{é', max_size=12).map(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.mktemp("rows") / "rows"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [row.fields["text"] for row in read_rows(path, WANTED, plain="text")] == texts


@given(st.lists(st.sampled_from([*'[]{}",;:\t\n 1', "text", "sep=", "```", "// "]), max_size=20))
def test_any_text_gives_rows_in_order_or_a_problem(tmp_path_factory, pieces):
    path = tmp_path_factory.mktemp("rows") / "rows"
    path.write_text("".join(pieces))
    try:
        numbers = [row.number for row in read_rows(path, WANTED, plain="text")]
    except InputFileError:
        return
    assert numbers == sorted(set(numbers))

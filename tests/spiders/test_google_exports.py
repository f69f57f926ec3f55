"""Made-up files in the layouts of Google Trends' CSV exports."""

import json
from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest_twisted import ensureDeferred

from satirescout.core.files import InputFileError
from satirescout.sources.trends.google.exports import is_export, read_export

WEEKS = "2026-11-29,30,<1\n2026-12-06,40,<1\n2026-12-13,60,<1\n2026-12-20,5,9\n"
RELATED = """Kategorie: Alle Kategorien
"kurzfilm: (13.12.26 bis 20.12.26, Deutschland)"

TOP
mafia boss romance,100
"goose, the film",<1

RISING
mafia boss romance,"+1.250 %"
spoon opera,Ausreißer
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "export.csv").write_text(text, encoding)
        return tmp_path / "export.csv"

    return save


def fields(crawled, *names):
    return sorted(tuple(record[name] for name in names) for record in crawled.records)


@pytest.mark.parametrize(
    ("heading", "region"),
    [
        ("Category: All categories\n\nWeek,goose: (United Kingdom),spoon: (United Kingdom)", "GB"),
        ("Catégorie\u00a0: Toutes\n\nSemaine,goose: (États-Unis),spoon: (États-Unis)", "US"),
        ("カテゴリ: すべて\n\n週,goose: (日本),spoon: (日本)", "JP"),
        ("หมวดหมู่: ทั้งหมด\n\nสัปดาห์,goose: (ไทย),spoon: (ไทย)", "TH"),
        ("My notes\nBy: Pat\nCategory: All\n\nWeek,goose: (Worldwide),spoon: (Worldwide)", "UNKNOWN"),
        ('"Time","goose","spoon"', "UNKNOWN"),
    ],
    ids=range(6),
)
@ensureDeferred
async def test_weeks_give_growth_without_the_unfinished_one(crawl, saved, heading, region):
    crawled = await crawl(None, "trends", file=saved(f"{heading}\n{WEEKS}"))
    assert (crawled.status, fields(crawled, "name", "region", "growth_7d", "views_or_posts")) == (
        0,
        [("goose", region, 1.5, None), ("spoon", region, None, None)],
    )


@ensureDeferred
async def test_days_resaved_by_a_spreadsheet_give_growth_and_a_broken_row_is_counted(crawl, saved):
    days = "".join(f"{date(2026, 12, 6) + timedelta(n)};{10 if n < 7 else 30}\r\n" for n in range(14))
    file = saved(f"Categoría: Todas;\r\n;\r\nDía;goose: (España)\r\n{days}2026-12-2", "utf-16")
    crawled = await crawl(None, "trends", file=file, region="MX")
    assert (crawled.status, fields(crawled, "region", "growth_7d")) == (3, [("MX", 3.0)])


def test_days_as_a_chinese_excel_saves_them_give_the_same_trend(saved):
    def read(form):
        days = "".join(f"{form.format(n)},{n}\n" for n in range(1, 16))
        return read_export(saved(f"类别：所有类别\n\n天,goose: (美国)\n{days}"), date(2026, 12, 20))

    assert read("2026/12/{}") == read("2026-12-{:02}")


@ensureDeferred
async def test_a_rising_querys_percentage_is_no_weekly_growth(crawl, saved):
    crawled = await crawl(None, "trends", file=saved(RELATED))
    assert fields(crawled, "name", "region", "spike_percent", "growth_7d", "themes") == [
        ("goose, the film", "DE", None, None, []),
        ("mafia boss romance", "DE", 1250, None, ["mafia_romance"]),
        ("spoon opera", "DE", None, None, []),
    ]


@ensureDeferred
async def test_trending_now_takes_its_region_from_the_links(crawl, saved):
    link = "https://trends.google.com/trends/explore?q=x&geo=BR&hl=pt"
    crawled = await crawl(None, "trends", file=saved(f"Tendências,Volume,Link\nganso,2 mil+,{link}\n"))
    assert fields(crawled, "name", "region", "source_rank") == [("ganso", "BR", 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Category: All\n\nRegion,goose: (1/1/26 - 2/1/26)\nOhio,100\n", "by region"),
        ("title,score\ngoose,4\n", "not a Google Trends export"),
        ("Category: All\n", "not a Google Trends export"),
    ],
)
@ensureDeferred
async def test_any_other_table_is_refused(crawl, saved, text, cause):
    crawled = await crawl(None, "trends", file=saved(text))
    assert (crawled.status, cause in crawled.outcome.sources[0].reason) == (1, True)


def test_analyze_and_report_read_an_export(command, saved):
    lines = command("satirescout", "analyze", "themes", saved(RELATED)).stdout.splitlines()
    assert [json.loads(line)["themes"] for line in lines] == [["mafia_romance"], [], []]
    report = command("satirescout", "report", saved(f"类别：全部\n\n周,goose: (美国),spoon: (美国)\n{WEEKS}"))
    assert (report.returncode, "1.50×" in report.stdout) == (0, True)


@given(st.lists(st.sampled_from([*RELATED.splitlines(), *WEEKS.splitlines(), "W,a: (b),: ()", '"', ",5"])))
def test_any_mix_of_lines_is_read_or_refused(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "mixed.csv"
    path.write_text("\n".join(lines), "utf-8")
    assert is_export(path) in (True, False)
    with suppress(InputFileError):
        assert read_export(path, date(2026, 12, 20))

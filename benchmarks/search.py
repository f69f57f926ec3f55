"""Time a search on the board at 100,000 stories, and the cost of reading and indexing one story."""

import time
from collections.abc import Iterator
from statistics import median
from urllib.parse import urlencode

import numpy as np
from sqlalchemy import func, insert, literal, select, update

from benchmarks.bench import Bench, BenchError
from benchmarks.results import Result
from satirescout.analysis import embedding
from satirescout.analysis.encoder import load_encoder
from satirescout.board.app import create_app
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.schema import records, search_terms, search_vectors
from satirescout.library.search.filters import Search
from training.search.corpus import NOW, POOL_SIZE, pool, store
from training.search.figures import tuning_queries

_ALLOWED_MS = 300
_QUERIES, _STORIES_READ, _WINDOW = 10, 60, 220
_FAST = Config(engine="builtin", fixed_now=NOW)


def search(bench: Bench) -> Iterator[Result]:
    size = bench.scaled(100_000, POOL_SIZE)
    with Library(str(bench.scratch / "search.db"), _FAST) as library:
        multiply(library, size // POOL_SIZE)
        timings = [request_times(library) for _ in range(bench.runs)]
    for name, pick in (("median", median), ("slowest", max)):
        work, allowed = f"A search on the board, {size:,} stories, {name}", [float(_ALLOWED_MS)] * bench.runs
        yield Result(work, "The time allowed", "CPU-ms", list(map(pick, timings)), allowed, at_most=1)
    costs, bare = zip(*(_cost(run) for run in range(bench.runs)), strict=True)
    work = "Default analysis and search indexing of a story"
    yield Result(work, "One MiniLM-L6 pass", "CPU-ms", list(costs), list(bare))


def multiply(library: Library, copies: int) -> None:
    """Store the pool of real stories so many times over, each under its own id with a vector near its title's."""
    store(library, pool())
    library.refresher.for_export()
    library.search.indexer.index_words()
    stored = library.stories.with_numbers(sorted(library.search.find(Search()).numbers))
    titles = embedding.embed_texts([each.story.title for each in stored])
    database, random = library.database, np.random.default_rng(0)
    with database.writing() as connection:
        indexed = connection.execute(select(search_terms).order_by(search_terms.c.number)).mappings().all()
        columns = {column.name: column for column in records.c if column.name != "number"}
        for copy in range(1, copies):
            own = {name: columns[name] + literal(f"x{copy}") for name in ("key", "title_key", "author")}
            own["document"] = func.replace(records.c.document, records.c.key, own["key"])
            originals = select(*(columns | own).values()).where(records.c.number <= indexed[-1]["number"])
            connection.execute(
                insert(records).from_select(list(columns), originals.order_by(records.c.number))
            )
        numbers = connection.scalars(select(records.c.number).order_by(records.c.number)).all()
        connection.execute(search_terms.delete())
        noise = embedding.unit(random.standard_normal((len(numbers), embedding.DIMENSIONS), np.float32))
        vectors = embedding.unit(np.tile(titles, (copies, 1)) + noise)
        connection.execute(
            insert(search_terms),
            [{**indexed[at % len(indexed)], "number": number} for at, number in enumerate(numbers)],
        )
        connection.execute(
            insert(search_vectors),
            [{"number": number, "vector": embedding.pack(vectors[at])} for at, number in enumerate(numbers)],
        )
        connection.execute(update(search_terms).values(has_vector=1))
        if database.is_sqlite:
            connection.exec_driver_sql("INSERT INTO search_index (search_index) VALUES ('rebuild')")
        else:
            connection.exec_driver_sql("ANALYZE")


def addresses() -> list[str]:
    asked = [{"q": each[f"recall_{lang}"]} for each in tuning_queries()[:_QUERIES] for lang in ("en", "zh")]
    asked += [{"q": words} for words in ("wedding", "friend", "MIL wedding", '"best friend" money')]
    asked += [{"q": "revenge at work", "source": "pettyrevenge", "state": "open", "since": "2020-01-01"}]
    return [f"/library?{urlencode(each)}" for each in asked]


def request_times(library: Library) -> list[float]:
    """Return the CPU milliseconds of each whole request, once the models and vectors are in memory."""
    client, times = create_app(library, _FAST).test_client(), []
    client.get("/library?q=story+婚礼")
    for address in addresses():
        started = time.process_time()
        page = client.get(address).text
        times.append(1000 * (time.process_time() - started))
        if "<mark>" not in page:
            raise BenchError(f"{address} found nothing")
    return times


def _cost(run: int) -> tuple[float, float]:
    """Each run takes other stories, since a story's reading is cached."""
    warm_up, *stories = pool()[run * _STORIES_READ :][:_STORIES_READ]
    with Library(config=Config(engine="semantic", fixed_now=NOW)) as library:
        store(library, [warm_up])
        library.search.catch_up()
        store(library, stories)
        started = time.process_time()
        library.search.catch_up()
        whole = time.process_time() - started
    encoder, started = load_encoder("search"), time.process_time()
    for story in stories:
        ids = encoder.tokenizer.tokenize(f"{story['title']}\n{story['body']}").ids
        encoder.run([ids[at : at + _WINDOW] for at in range(0, len(ids), _WINDOW)])
    return 1000 * whole / len(stories), 1000 * (time.process_time() - started) / len(stories)

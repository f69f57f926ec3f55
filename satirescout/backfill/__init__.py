"""Run Reddit dumps through a crawl's pipelines, on local cores or a Dask cluster."""

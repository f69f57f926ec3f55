"""Which exporter writes which feed format. The settings import this, so it imports nothing."""

JSONL_FORMATS = ("jsonl", "jsonlines", "jl", "ndjson")

EXPORTERS = {
    **dict.fromkeys(JSONL_FORMATS, "satirescout.extensions.exporters.JsonLinesExporter"),
    "json": "satirescout.extensions.exporters.JsonExporter",
    "csv": "satirescout.extensions.exporters.FlatCsvExporter",
    "xml": "satirescout.extensions.exporters.XmlExporter",
    "marshal": None,  # It cannot hold a nested model.
}

"""One module or package per outside service: its requests, and its bytes as records or a refusal."""

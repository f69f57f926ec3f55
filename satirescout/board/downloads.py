"""Send a document to the browser as a download."""

from io import BytesIO

from flask import send_file
from werkzeug import Response

_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "html": "text/html",
    "md": "text/markdown",
    "json": "application/json",
}


def attachment(content: bytes, name: str, form: str) -> Response:
    return send_file(BytesIO(content), _MEDIA_TYPES[form], as_attachment=True, download_name=f"{name}.{form}")

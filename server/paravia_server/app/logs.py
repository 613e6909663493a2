"""The log's format. Each event takes one line, whatever characters its text holds."""

import json
import logging
from datetime import UTC, datetime

from paravia_protocol.text import is_plain


class OneLineFormatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="seconds")
        message = super().format(record)
        if self._as_json:
            return json.dumps({"time": time, "level": record.levelname.lower(), "message": message})
        escaped = "".join(char if is_plain(char) else ascii(char)[1:-1] for char in message)
        return f"{time} {record.levelname} {escaped}"


def start(log_format: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLineFormatter(as_json=log_format == "json"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(True)

"""Shows the options that the server's messages name as this package's keywords."""

from collections.abc import Mapping, Sequence
from typing import Any

Mentions = Sequence[Mapping[str, Any]]

_SWITCHES = {
    "replace",
    "append",
    "update",
    "yes",
    "dry_run",
    "alter",
    "forget",
    "keep_totals",
    "skip_bad_rows",
    "no_header",
}
_NUMBERS = {"skip_rows", "header_rows", "skip_footer"}
_OF_THE_SERVER = ("data", "model", "language_model", "url", "host", "port", "repair", "tls_", "cassandra_", "pulsar_")


def spell(told: Any, mentions: Mentions) -> Any:
    """Parsed JSON, with keywords in place of the mentions in its texts."""
    if isinstance(told, list):
        return [spell(each, mentions) for each in told]
    if isinstance(told, dict):
        return {key: spell(each, mentions) for key, each in told.items()}
    for mention in mentions if isinstance(told, str) else ():
        if not mention["option"].startswith(_OF_THE_SERVER):
            told = told.replace(mention["text"], f"{mention['option']}={_value(mention['option'], mention['value'])}")
    return told


def _value(option: str, value: str | None) -> str:
    if value is None:
        return "True" if option in _SWITCHES else ""
    if option in ("types", "references"):
        field, _, kind = value.rpartition("=")
        return repr({field: kind})
    return value if option in _NUMBERS else repr([value] if option == "nulls" else value)

"""Errors that a widget shows at the field that is wrong."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent
from pydantic import ValidationError
from pydantic_core import ErrorDetails

MAX_ERRORS = 10
MAX_KEY_LENGTH = 100
MAX_READINGS = 64

# A widget knows these sentences, and shows them in its user's language. The keys are Pydantic's types of error.
MESSAGES = {
    "missing": "Fill this in",
    "greater_than": "Enter more than {gt}",
    "greater_than_equal": "Enter {ge} or more",
    "less_than": "Enter less than {lt}",
    "less_than_equal": "Enter {le} or less",
    "string_too_short": "Enter at least {min_length} characters",
    "string_too_long": "Enter at most {max_length} characters",
    "decimal_max_places": "Enter at most {decimal_places} decimal places",
    **dict.fromkeys(["enum", "literal_error"], "Choose one of {expected}"),
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], "Enter a whole number"),
    **dict.fromkeys(["float_type", "float_parsing", "decimal_type", "decimal_parsing"], "Enter a number"),
    **dict.fromkeys(["date_type", "date_parsing", "date_from_datetime_parsing"], "Enter a date"),
    # The author's own validator has worded these.
    **dict.fromkeys(["value_error", "assertion_error"], "{error}"),
}


class FieldErrors(ToolError):
    """Raise it in a tool: `FieldErrors({"lines[2].count": "Only 3 are in stock"})`."""

    def __init__(self, errors: Mapping[str, str] | Iterable[tuple[str, str]]) -> None:
        self.errors: list[tuple[str, str]] = list(errors.items() if isinstance(errors, Mapping) else errors)
        super().__init__("\n".join(f"`{path}`: {message}" if path else message for path, message in self.errors))

    def to_result(self) -> CallToolResult:
        listed = [{"path": path, "message": message} for path, message in self.errors]
        content = TextContent(type="text", text=str(self))
        return CallToolResult(content=[content], is_error=True, _meta={"mcp-widget/fields": listed})


def from_validation(error: ValidationError, arguments: Mapping[str, Any]) -> FieldErrors:
    """Each branch of a union reports an error of its own. A field gets the first."""
    by_path: dict[str, str] = {}
    for details in error.errors(include_url=False)[: MAX_ERRORS * 10]:
        by_path.setdefault(path_of(details, arguments), message_of(details))
    return FieldErrors(list(by_path.items())[:MAX_ERRORS])


def message_of(details: ErrorDetails) -> str:
    context = details.get("ctx", {})
    if details["type"] == "string_too_short" and context["min_length"] == 1:
        return MESSAGES["missing"]
    if details["type"] in MESSAGES:
        return MESSAGES[details["type"]].format(**context)
    return f"This value is not valid: {details['msg']}"


def path_of(details: ErrorDetails, arguments: Mapping[str, Any]) -> str:
    """Pydantic also names the branches of unions, which may look like fields. The right path leads to the bad value."""
    paths = list(islice(possible_paths(details["loc"], arguments, details["type"] == "missing"), MAX_READINGS))
    path, _ = next((reading for reading in paths if reading[1] == details["input"]), paths[0])
    return path.removeprefix(".")


def possible_paths(location: Sequence[int | str], value: Any, is_missing: bool) -> Iterator[tuple[str, Any]]:
    """Each path that some of the steps make, with the value at its end, or the one that lacks its last step."""
    if not location:
        yield "", value
        return
    step, *rest = location
    is_index = isinstance(step, int) and isinstance(value, list)
    part = f"[{step}]" if is_index else "." + " ".join(str(step)[:MAX_KEY_LENGTH].replace("`", "'").split())
    if is_missing and not rest:
        yield part, value
        return
    if step in (range(len(value)) if is_index else value if isinstance(value, Mapping) else ()):
        yield from ((part + path, end) for path, end in possible_paths(rest, value[step], is_missing))
    yield from possible_paths(rest, value, is_missing)

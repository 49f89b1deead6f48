"""Errors that a widget shows at the field that is wrong."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent
from pydantic import ValidationError
from pydantic_core import ErrorDetails

MAX_ERRORS = 10
MAX_KEY_LENGTH = 100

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
        by_path.setdefault(path_of(details["loc"], arguments, details["type"] == "missing"), message_of(details))
    return FieldErrors(list(by_path.items())[:MAX_ERRORS])


def message_of(details: ErrorDetails) -> str:
    context = details.get("ctx", {})
    if details["type"] == "string_too_short" and context["min_length"] == 1:
        return MESSAGES["missing"]
    if details["type"] in MESSAGES:
        return MESSAGES[details["type"]].format(**context)
    return f"This value is not valid: {details['msg']}"


def path_of(location: Sequence[int | str], arguments: Any, is_missing: bool) -> str:
    """Pydantic also names the branches of unions, which the arguments do not have."""
    path = ""
    value = arguments
    for depth, step in enumerate(location, start=1):
        if isinstance(step, int) and isinstance(value, list):
            path += f"[{step}]"
            value = value[step] if step < len(value) else None
        elif isinstance(value, Mapping) and (step in value or (is_missing and depth == len(location))):
            name = " ".join(str(step)[:MAX_KEY_LENGTH].replace("`", "'").split())
            path += f".{name}" if path else name
            value = value.get(step)
    return path

"""Calls an author's function, and knows on whose behalf."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

import anyio.to_thread
from mcp.server.auth.middleware.auth_context import get_access_token


def current_user() -> str:
    """Tells one caller's tasks and files from another's. Without a login, all callers are one."""
    token = get_access_token()
    return "" if token is None else repr(((token.claims or {}).get("iss"), token.subject or token.client_id))


async def call(handler: Callable[..., Any], *arguments: Any) -> Any:
    """A function that is not async runs in a thread, as the SDK runs such a tool."""
    if inspect.iscoroutinefunction(handler):
        return await handler(*arguments)
    return await anyio.to_thread.run_sync(handler, *arguments)


def target_and_output(handler: Callable[..., Any]) -> tuple[Any, Any]:
    """The types of the function's first parameter and of its result."""
    hints = get_type_hints(handler, include_extras=True)
    first = next(iter(inspect.signature(handler).parameters), None)
    if first not in hints or "return" not in hints:
        raise TypeError(f"{handler.__name__} needs type hints for its first parameter and for its result")
    return hints[first], hints["return"]

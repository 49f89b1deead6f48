"""Calls an author's function, and knows on whose behalf."""

import inspect
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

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


def target_and_output(handler: Callable[..., Any], *parameters: str) -> tuple[Any, Any]:
    """The types of the function's first parameter and of its result. It must take just `parameters`."""
    hints = get_type_hints(handler, include_extras=True)
    names = list(inspect.signature(handler).parameters)
    if len(names) != len(parameters):
        raise TypeError(f"{handler.__name__} must take exactly ({', '.join(parameters)})")
    if names[0] not in hints or "return" not in hints:
        raise TypeError(f"{handler.__name__} needs type hints for its first parameter and for its result")
    if NoneType in (hints["return"], *(get_args(hints["return"]) if is_union(hints["return"]) else ())):
        raise TypeError(f"{handler.__name__} must not return None. Return Empty() if there is nothing to tell")
    return hints[names[0]], hints["return"]


def is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType)

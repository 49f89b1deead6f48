"""Lets a widget read any range of a large file."""

import base64
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any

from mcp.types import CallToolResult
from pydantic import BaseModel, Field

from .downloads import to_result
from .handlers import call, target_and_output

MAX_RANGE_BYTES = 64 << 10


class FileRange(BaseModel):
    """A range of a file."""

    name: str
    size: int
    version: str
    data: str


def read_range(path: Path, offset: int, length: int) -> FileRange:
    with path.open("rb") as file:
        # A system refuses to seek far past the end.
        file.seek(min(offset, os.fstat(file.fileno()).st_size))
        data = base64.b64encode(file.read(length)).decode()
        # The version is taken last, so that it also shows a change during the read.
        status = os.fstat(file.fileno())
    return FileRange(name=path.name, size=status.st_size, version=str(status.st_mtime_ns), data=data)


def range_tool(locate: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
    """The tool that reads ranges of the file at `locate(target)`."""

    async def read(
        target: Any,
        offset: Annotated[int, Field(ge=0)],
        length: Annotated[int, Field(ge=0, le=MAX_RANGE_BYTES)],
    ) -> Annotated[CallToolResult, FileRange]:
        return to_result(await call(read_range, await call(locate, target), offset, length))

    read.__annotations__["target"], _ = target_and_output(locate, "target")
    return read

"""Gives a widget a file in parts."""

import base64
import hashlib
import io
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel, Field
from pydantic_core import to_json

from .field_errors import FieldErrors
from .handlers import call, current_user, target_and_output

MOST_PART_BYTES = 90_000
# The characters of a result that every known host passes on.
PAYLOAD_BUDGET = 130_000
EXPIRY_SECONDS = 10 * 60
CAPACITY = 64 << 20
MAX_FILES = 256


@dataclass(frozen=True)
class DownloadFile:
    """A file for a widget. One that is given as a path may have any size, since it is read one part at a time."""

    name: str
    mime_type: str
    contents: bytes | Path = field(repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.contents, bytes | Path):
            raise TypeError(f"A file's contents must be bytes or a Path, and not {type(self.contents).__name__}")


class DownloadPart(BaseModel):
    """A part of a file."""

    name: str
    mime_type: str
    size: int
    sha256: str
    data: str


class OpenFile:
    def __init__(self, file: DownloadFile) -> None:
        self.file = file
        self.last_used = time.monotonic()
        self.bytes_in_memory = len(file.contents) if isinstance(file.contents, bytes) else 0
        with self.open() as stream:
            self.sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
            self.size = stream.seek(0, io.SEEK_END)

    def open(self) -> io.BytesIO | io.BufferedReader:
        contents = self.file.contents
        return io.BytesIO(contents) if isinstance(contents, bytes) else contents.open("rb")

    def read(self, offset: int, length: int) -> bytes:
        with self.open() as stream:
            stream.seek(offset)
            return stream.read(length)


def keep(files: dict[bytes, OpenFile], key: bytes, file: OpenFile) -> None:
    """The files are in the order of their last use. The newest stays, however large it is."""
    files.pop(key, None)
    files[key] = file
    file.last_used = time.monotonic()
    for old_key, old in list(files.items())[:-1]:
        fits = len(files) <= MAX_FILES and sum(other.bytes_in_memory for other in files.values()) <= CAPACITY
        if fits and file.last_used - old.last_used < EXPIRY_SECONDS:
            return
        del files[old_key]


def to_result(part: BaseModel) -> CallToolResult:
    """The SDK would repeat the part as text, which only a small one has room for."""
    as_json = part.model_dump_json()
    text = as_json if 2 * len(as_json) < PAYLOAD_BUDGET else "The result is in `structuredContent`."
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=part.model_dump())


def download_tool(open_file: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
    """The tool that gives the parts of `open_file(target)`, which it calls once for each download."""
    files: dict[bytes, OpenFile] = {}

    async def send(
        download_id: str,
        target: Any,
        offset: Annotated[int, Field(ge=0)],
        part_bytes: Annotated[int, Field(ge=1)] = MOST_PART_BYTES,
        sha256: str = "",
    ) -> Annotated[CallToolResult, DownloadPart]:
        key = hashlib.sha256(to_json([current_user(), download_id, target])).digest()
        opened: OpenFile = files.get(key) or await call(OpenFile, await call(open_file, target))
        keep(files, key, opened)

        changed = ToolError(f"{opened.file.name} has changed during its download. Download it again.")
        if sha256 not in ("", opened.sha256):
            raise changed
        if offset > opened.size:
            raise FieldErrors({"offset": f"this must be at most {opened.size}"})
        length = min(part_bytes, MOST_PART_BYTES, opened.size - offset)
        data = await call(opened.read, offset, length)
        if len(data) != length:
            raise changed
        part = DownloadPart(
            name=opened.file.name,
            mime_type=opened.file.mime_type,
            size=opened.size,
            sha256=opened.sha256,
            data=base64.b64encode(data).decode(),
        )
        return to_result(part)

    send.__annotations__["target"], _ = target_and_output(open_file, "target")
    return send

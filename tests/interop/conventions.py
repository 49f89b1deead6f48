"""The tools that tests/fixtures/server/src/conventions.rs has too, on the Python package."""

import sys
from pathlib import Path
from typing import Annotated, Any

import anyio
from mcp.server.mcpserver import Context
from mcp.types import ToolAnnotations
from mcp_widget import DownloadFile, Empty, FieldErrors, UploadedFile, WidgetServer
from pydantic import BaseModel, Field

ADDITIVE = ToolAnnotations(destructive_hint=False)


class Counts(BaseModel):
    stored: int = 0
    finished: int = 0


class Line(BaseModel):
    count: Annotated[int, Field(ge=1)]


class Folder(BaseModel):
    folder: str


class Stored(BaseModel):
    path: str
    size: int


class Source(BaseModel):
    path: Path
    in_memory: bool


class Steps(BaseModel):
    steps: int


counts = Counts()
server = WidgetServer("conventions", log_level="ERROR")
widget = server.add_widget(sys.argv[2], sys.argv[1])


@server.app_tool(widget=widget, title="show", annotations=ToolAnnotations(read_only_hint=True))
def show() -> Counts:
    return counts


@server.tool(title="order", annotations=ADDITIVE)
def order(lines: list[Line]) -> Empty:
    for at, line in enumerate(lines):
        if line.count > 3:
            raise FieldErrors({f"lines[{at}].count": "Only 3 are in stock"})
    return Empty()


@server.upload(max_bytes=1_000_000, title="attach")
def attach(target: Folder, file: UploadedFile) -> Stored:
    counts.stored += 1
    return Stored(path=f"{target.folder}/{file.name}", size=len(file.data))


@server.download(title="fetch")
def fetch(target: Source) -> DownloadFile:
    return DownloadFile("reçu.bin", "a/b", target.path.read_bytes() if target.in_memory else target.path)


@server.file_ranges(title="read_file")
def read_file(target: str) -> Path:
    return Path(target)


@server.app_tool(long_running=True, title="count", annotations=ADDITIVE)
async def count(steps: int, context: Context[Any, Any]) -> Steps:
    if steps == 0:
        raise FieldErrors({"steps": "There is nothing to count"})
    for done in range(steps):
        await context.report_progress(done, steps, "Counting")
        await anyio.sleep(0.05)
    counts.finished += 1
    return Steps(steps=steps)


server.run()

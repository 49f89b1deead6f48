"""Long calls that go on when their widget is removed, and that its next mounting finds again."""

import asyncio
import hashlib
import json
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import anyio
import anyio.lowlevel
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent
from pydantic import PrivateAttr

from .field_errors import FieldErrors
from .handlers import current_user

logger = logging.getLogger("mcp_widget")

TIMEOUT_SECONDS = 3600
RETENTION_SECONDS = 3600
MAX_RUNNING = 64
MAX_RUNNING_OF_ONE_USER = 16
MAX_KEPT = 1000
LEAST_ID_LENGTH = 16
MOST_ID_LENGTH = 128

Work = Callable[[Context[Any, Any]], Awaitable[CallToolResult]]


def failure(message: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=message)], is_error=True)


class TaskContext(Context[Any, Any]):
    """The request that has started a task may be gone, so progress is kept for whoever asks."""

    _progress: dict[str, Any] | None = PrivateAttr(default=None)

    def __init__(self, of_request: Context[Any, Any]) -> None:
        super().__init__(request_context=of_request.request_context, mcp_server=of_request.mcp_server)

    async def report_progress(self, progress: float, total: float | None = None, message: str | None = None) -> None:
        given = {"progress": float(progress), "total": None if total is None else float(total), "message": message}
        self._progress = {key: value for key, value in given.items() if value is not None}
        # A handler that never awaits anything else can still be cancelled here.
        await anyio.lowlevel.checkpoint()

    def latest_progress(self) -> dict[str, Any] | None:
        return self._progress


class Task:
    def __init__(self, call_digest: bytes, context: TaskContext, work: Work) -> None:
        self.call_digest = call_digest
        self.context = context
        self.ended_at: float | None = None
        # Unlike asyncio's own cancellation, this waits for a thread that the handler has started.
        self.scope = anyio.CancelScope()
        self.running = asyncio.create_task(self.run(work))

    async def run(self, work: Work) -> CallToolResult | None:
        """It gives None if the task was cancelled. A handler that returns all the same has completed."""
        try:
            with self.scope, anyio.fail_after(TIMEOUT_SECONDS):
                return await work(self.context)
        except TimeoutError:
            return failure(f"The tool was stopped after {TIMEOUT_SECONDS}s. Some of its work may be done.")
        except Exception:
            logger.exception("A task has failed")
            return failure("The tool failed inside the server. The server's log has the cause.")
        finally:
            self.ended_at = time.monotonic()
        return None

    def report(self) -> CallToolResult:
        if not self.running.done():
            return with_report(CallToolResult(content=[]), "running", self.context.latest_progress())
        result = self.running.result()
        return with_report(CallToolResult(content=[]), "cancelled") if result is None else with_report(result, "ended")


def with_report(result: CallToolResult, status: str, progress: dict[str, Any] | None = None) -> CallToolResult:
    report = {"taskStatus": status} if progress is None else {"taskStatus": status, "progress": progress}
    block = TextContent(type="text", text=json.dumps(report))
    return result.model_copy(update={"content": [*result.content, block]})


class Tasks:
    """The tasks of one server, in this process's memory."""

    def __init__(self) -> None:
        self.tasks: dict[tuple[str, str], Task] = {}

    async def run(self, task_id: Any, call: Any, context: TaskContext, work: Work) -> CallToolResult:
        """Starts the task unless this call has started it before, and waits for its end."""
        if not isinstance(task_id, str) or not LEAST_ID_LENGTH <= len(task_id) <= MOST_ID_LENGTH:
            problem = f"this must be random text of {LEAST_ID_LENGTH} to {MOST_ID_LENGTH} characters"
            return FieldErrors({"_task": problem}).to_result()
        key = (current_user(), task_id)
        digest = hashlib.sha256(json.dumps(call, sort_keys=True).encode()).digest()
        if key not in self.tasks:
            self.make_room(current_user())
            self.tasks[key] = Task(digest, context, work)
        task = self.tasks[key]
        if task.call_digest != digest:
            raise ToolError("Another call has started a task of this name. Choose a new one.")
        # A host that gives up on this call does not end the task.
        return await asyncio.shield(task.running) or failure("The task was cancelled.")

    def make_room(self, user: str) -> None:
        now = time.monotonic()
        ended = [(task.ended_at, key) for key, task in self.tasks.items() if task.ended_at is not None]
        for rank, (ended_at, key) in enumerate(sorted(ended, reverse=True)):
            if rank >= MAX_KEPT or now - ended_at > RETENTION_SECONDS:
                del self.tasks[key]
        owners = [owner for (owner, _), task in self.tasks.items() if task.ended_at is None]
        if len(owners) >= MAX_RUNNING or (user and owners.count(user) >= MAX_RUNNING_OF_ONE_USER):
            raise ToolError("Too many long calls are under way. Try again when one has ended.")

    async def get_task(self, id: str, ask: bool = False) -> CallToolResult:
        """For widgets only: tell how far a task that a widget has started has come."""
        task = self.tasks.get((current_user(), id))
        return with_report(CallToolResult(content=[]), "unknown") if task is None else task.report()

    async def cancel_task(self, id: str, ask: bool = False) -> CallToolResult:
        """For widgets only: cancel a task that a widget has started."""
        if task := self.tasks.get((current_user(), id)):
            task.scope.cancel()
        return await self.get_task(id)

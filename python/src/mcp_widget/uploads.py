"""Receives a file that a widget sends in parts."""

import asyncio
import base64
import binascii
import hashlib
import time
import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field
from pydantic_core import to_json

from .field_errors import FieldErrors
from .handlers import call, current_user, target_and_output

LEAST_PART_BYTES = 256 * 1024
MAX_NAME_LENGTH = 255
EXPIRY_SECONDS = 10 * 60
FILES_IN_MEMORY = 32
FILES_OF_ONE_USER = 8
# An empty part still takes room.
PART_OVERHEAD = 4096
MAX_RECEIPTS = 1000

Action = Literal["part", "finish", "cancel"]
Output = TypeVar("Output")


@dataclass(frozen=True)
class UploadedFile:
    """A file that has arrived whole. Do not trust its name or its type."""

    name: str
    mime_type: str
    data: bytes = field(repr=False)
    sha256: str


class UploadReceipt(BaseModel, Generic[Output]):
    """The answer to a step."""

    action: Action
    output: Output | None = None


@dataclass(frozen=True)
class Step:
    name: str
    mime_type: str
    size: int
    part_bytes: int
    index: int
    data: str
    sha256: str

    def part_count(self) -> int:
        return max(1, -(-self.size // self.part_bytes))

    def check_file(self, max_bytes: int) -> None:
        if not is_line(self.name) or "/" in self.name or "\\" in self.name or self.name.strip() in ("", ".", ".."):
            raise ToolError(
                f"A file's name must be one line of up to {MAX_NAME_LENGTH} characters, without slashes. "
                "Rename the file."
            )
        if not is_line(self.mime_type):
            raise FieldErrors({"mime_type": "this must be one short line"})
        if self.size > max_bytes:
            raise ToolError(
                f"{self.name} has {self.size} bytes, and the most allowed is {max_bytes}. Send a smaller file."
            )

    def part(self) -> bytes:
        """Holding each part to its length and place bounds what one upload can store."""
        if self.index >= self.part_count():
            raise FieldErrors({"index": f"this must be less than {self.part_count()}"})
        length = min(self.part_bytes, self.size - self.index * self.part_bytes)
        wrong = FieldErrors({"data": f"this must be {length} bytes in base64"})
        try:
            part = base64.b64decode(self.data, validate=True)
        except (binascii.Error, ValueError):
            raise wrong from None
        if len(part) != length:
            raise wrong
        return part

    def assemble(self, parts: dict[int, bytes]) -> UploadedFile:
        if sorted(parts) != list(range(self.part_count())):
            raise ToolError(f"Parts of {self.name} are missing. Send it again.")
        data = b"".join(parts[index] for index in sorted(parts))
        if len(data) != self.size or hashlib.sha256(data).hexdigest() != self.sha256:
            raise ToolError(f"{self.name} was damaged on its way. Send it again.")
        return UploadedFile(self.name, self.mime_type, data, self.sha256)


def is_line(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and all(unicodedata.category(letter) != "Cc" for letter in text)


@dataclass
class Upload:
    parts: dict[int, bytes] = field(default_factory=dict)
    last_put: float = 0

    def size(self) -> int:
        return sum(len(part) + PART_OVERHEAD for part in self.parts.values())


class Receiver:
    """The uploads of one tool, in this process's memory."""

    def __init__(self, keep: Callable[..., Any], max_bytes: int) -> None:
        self.keep = keep
        self.max_bytes = max_bytes
        self.uploads: dict[tuple[str, str], Upload] = {}
        self.receipts: dict[bytes, tuple[float, asyncio.Task[Any]]] = {}

    def put(self, key: tuple[str, str], index: int, part: bytes) -> None:
        now = time.monotonic()
        self.uploads = {key: upload for key, upload in self.uploads.items() if now - upload.last_put < EXPIRY_SECONDS}
        upload = self.uploads.get(key, Upload())
        upload.parts.pop(index, None)
        file_room = max(self.max_bytes, LEAST_PART_BYTES) * (1 + PART_OVERHEAD / LEAST_PART_BYTES) + PART_OVERHEAD
        user, _ = key
        held = len(part) + sum(other.size() for other in self.uploads.values())
        held_by_user = len(part) + sum(other.size() for (owner, _), other in self.uploads.items() if owner == user)
        if held > FILES_IN_MEMORY * file_room or (user and held_by_user > FILES_OF_ONE_USER * file_room):
            raise ToolError(
                "The server is receiving too many files. Try again when another has arrived, or in 10 minutes."
            )
        upload.parts[index] = part
        upload.last_put = time.monotonic()
        self.uploads[key] = upload

    async def finish(self, key: tuple[str, str], target: Any, step: Step) -> Any:
        """A repeat gets the first one's receipt, so that a lost reply cannot store a file twice."""
        now = time.monotonic()
        fresh = [entry for entry in self.receipts.items() if now - entry[1][0] < EXPIRY_SECONDS]
        self.receipts = dict(fresh[-MAX_RECEIPTS:])
        file_id = hashlib.sha256(to_json([key, target, step.name, step.sha256])).digest()
        last_part = {step.index: step.part()} if step.data else {}
        parts = self.uploads.pop(key, Upload()).parts | last_part
        if file_id not in self.receipts:
            self.receipts[file_id] = (now, asyncio.create_task(call(self.keep, target, step.assemble(parts))))
        _, keeping = self.receipts[file_id]
        try:
            # A host that gives up on the call must not leave the file half stored.
            return await asyncio.shield(keeping)
        except Exception:
            self.receipts.pop(file_id, None)
            raise


def upload_tool(keep: Callable[..., Any], max_bytes: int) -> Callable[..., Awaitable[Any]]:
    """The tool that takes the steps of a file, and then calls `keep(target, file)`."""
    receiver = Receiver(keep, max_bytes)
    target_type, output_type = target_and_output(keep, "target", "file")
    receipt_type = UploadReceipt[output_type]  # type: ignore[valid-type]

    async def receive(
        upload_id: Annotated[str, Field(max_length=200)],
        action: Action,
        target: Any,
        name: str,
        size: Annotated[int, Field(ge=0)],
        mime_type: str = "",
        part_bytes: Annotated[int, Field(ge=LEAST_PART_BYTES)] = LEAST_PART_BYTES,
        index: Annotated[int, Field(ge=0)] = 0,
        data: str = "",
        sha256: str = "",
    ) -> Any:
        key = (current_user(), upload_id)
        step = Step(name, mime_type, size, part_bytes, index, data, sha256)
        if action == "cancel":
            receiver.uploads.pop(key, None)
            return receipt_type(action=action)
        step.check_file(max_bytes)
        if action == "part":
            receiver.put(key, index, step.part())
            return receipt_type(action=action)
        return receipt_type(action=action, output=await receiver.finish(key, target, step))

    receive.__annotations__.update({"target": target_type, "return": receipt_type})
    return receive

"""The official server, with the conventions of our widgets."""

import inspect
import uuid
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from mcp.server import MCPServer
from mcp.server.apps import Apps
from mcp.server.lowlevel.helper_types import ReadResourceContents
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ResourceError, ToolError, UnexpectedToolError
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import AnyUrl, ValidationError

from .downloads import download_tool
from .field_errors import FieldErrors, from_validation
from .ranges import range_tool
from .tasks import TaskContext, Tasks, failure
from .uploads import upload_tool
from .widget import Widget, load_widget, plain_uri, tool_meta

Handler = TypeVar("Handler", bound=Callable[..., Any])

READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ADDITIVE = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)


class WidgetServer(MCPServer[Any]):
    """An `MCPServer` that also serves widgets. It takes the same arguments, and its plain tools work as before."""

    def __init__(self, name: str | None = None, **options: Any) -> None:
        self._widgets: dict[str, Widget] = {}
        self._tools_with_widgets: set[str] = set()
        self._long_running: set[str] = set()
        self._tasks = Tasks()
        extensions = list(options.pop("extensions", None) or [])
        if not any(isinstance(extension, Apps) for extension in extensions):
            extensions.append(Apps())
        super().__init__(name, extensions=extensions, **options)

    def add_widget(self, uri: str, html_file: str | PathLike[str]) -> Widget:
        """Serves the output of `cargo mcp-widget build`, or a placeholder until there is one.

        `uri` is the widget's setting of that name, such as `ui://shop/cart.html`.
        """
        widget = load_widget(uri, Path(html_file))
        self._widgets[uri] = widget
        self.add_resource(widget.resource)
        return widget

    def app_tool(
        self,
        *,
        widget: Widget | None = None,
        app_only: bool = False,
        long_running: bool = False,
        name: str | None = None,
        title: str | None = None,
        description: str | None = None,
        annotations: ToolAnnotations | None = None,
        meta: dict[str, Any] | None = None,
    ) -> Callable[[Handler], Handler]:
        """Like `tool`, for a tool whose result a widget shows, or that a widget calls.

        Hosts hide an `app_only` tool from the model. A `long_running` one runs as a task for `use_task`. It must be
        async, and is cancelled at an `await`.
        """

        def add(handler: Handler) -> Handler:
            tool_name = name or handler.__name__
            all_meta = tool_meta(widget, app_only) | (meta or {})
            if widget is not None:
                self._tools_with_widgets.add(tool_name)
            if long_running:
                if not inspect.iscoroutinefunction(handler):
                    raise TypeError(f"{tool_name} must be async, or nothing could cancel it")
                self._add_long_running(tool_name)
                all_meta["mcp-widget/long-running"] = True
            self.add_tool(handler, tool_name, title, description, annotations, meta=all_meta)
            return handler

        return add

    def upload(self, *, max_bytes: int, title: str | None = None) -> Callable[[Handler], Handler]:
        """Makes a tool for `use_upload` of `def keep(target: Target, file: UploadedFile) -> Output`.

        The function is called once, and only for a file that is whole.
        """

        def add(keep: Handler) -> Handler:
            self._add_app_only(upload_tool(keep, max_bytes), keep.__name__, title, keep.__doc__, ADDITIVE)
            return keep

        return add

    def download(self, *, title: str | None = None) -> Callable[[Handler], Handler]:
        """Makes a tool for `use_download` of `def open(target: Target) -> DownloadFile`."""

        def add(open_file: Handler) -> Handler:
            self._add_app_only(download_tool(open_file), open_file.__name__, title, open_file.__doc__, READ_ONLY)
            return open_file

        return add

    def file_ranges(self, *, title: str | None = None) -> Callable[[Handler], Handler]:
        """Makes a tool for `App::read_file` of `def locate(target: Target) -> Path`, which is called for each range."""

        def add(locate: Handler) -> Handler:
            self._add_app_only(range_tool(locate), locate.__name__, title, locate.__doc__, READ_ONLY)
            return locate

        return add

    async def read_resource(
        self, uri: AnyUrl | str, context: Context[Any, Any] | None = None
    ) -> Iterable[ReadResourceContents] | InputRequiredResult:
        # Old chats ask for the hashes of earlier builds.
        widget = self._widgets.get(plain_uri(str(uri)))
        _, asks_for_part, name = str(uri).partition("?part=")
        if widget and asks_for_part:
            if name not in widget.parts:
                raise ResourceError("The server has a newer version of this widget. Ask for it again in the chat.")
            return [ReadResourceContents(widget.parts[name], "application/octet-stream")]
        return await super().read_resource(widget.uri if widget else uri, context)

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        task_id = arguments.get("_task")
        arguments = {key: value for key, value in arguments.items() if key not in ("_task", "_wholeOutput")}
        if task_id is None or name not in self._long_running or context is None:
            return await self._call(name, arguments, context)

        async def work(task_context: Context[Any, Any]) -> CallToolResult:
            try:
                result = await self._call(name, arguments, task_context)
            except UnexpectedToolError:
                raise
            except ToolError as error:
                return failure(str(error))
            return result if isinstance(result, CallToolResult) else failure("A task cannot ask the user a question.")

        return await self._tasks.run(task_id, [name, arguments], TaskContext(context), work)

    async def _call(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None
    ) -> CallToolResult | InputRequiredResult:
        try:
            result = await super().call_tool(name, arguments, context)
        except ToolError as error:
            cause = error.__cause__
            if isinstance(cause, FieldErrors):
                result = cause.to_result()
            elif isinstance(cause, ValidationError) and not isinstance(error, UnexpectedToolError):
                result = from_validation(cause, arguments).to_result()
            else:
                raise
        if not isinstance(result, CallToolResult):
            return result
        tags = {"mcp-widget/tool": name}
        if name in self._tools_with_widgets:
            tags["mcp-widget/call"] = str(uuid.uuid4())
        return result.model_copy(update={"meta": tags | (result.meta or {})})

    def _add_long_running(self, name: str) -> None:
        if not self._long_running:
            self._add_app_only(self._tasks.get_task, "mcp_widget_get_task", "Check on a task", None, READ_ONLY)
            self._add_app_only(self._tasks.cancel_task, "mcp_widget_cancel_task", "Cancel a task", None, ADDITIVE)
        self._long_running.add(name)

    def _add_app_only(
        self, tool: Callable[..., Any], name: str, title: str | None, description: str | None, hints: ToolAnnotations
    ) -> None:
        self.add_tool(tool, name, title, description, hints, meta=tool_meta(None, app_only=True))

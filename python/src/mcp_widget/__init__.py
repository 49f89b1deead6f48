"""Serves widgets of mcp-widget from the official MCP SDK, with field errors, uploads, downloads and tasks."""

from .downloads import DownloadFile
from .field_errors import FieldErrors
from .models import Empty
from .server import WidgetServer
from .uploads import UploadedFile
from .widget import Widget

__all__ = ["DownloadFile", "Empty", "FieldErrors", "UploadedFile", "Widget", "WidgetServer"]

"""A built widget, and the `_meta` of the tools that use one."""

import base64
import hashlib
import json
import logging
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mcp.server.apps import APP_MIME_TYPE
from mcp.server.mcpserver.resources import TextResource

logger = logging.getLogger("mcp_widget")

LISTED_PARTS = re.compile(r'<script type="text/plain" id="mcp-widget-[^>]* data-parts="([^"]*)"')
NOT_BUILT = "<!doctype html><p>This widget has not been built. Run cargo mcp-widget build, and restart its server."


@dataclass(frozen=True)
class Widget:
    """What `WidgetServer.add_widget` gives."""

    resource: TextResource
    parts: dict[str, bytes] = field(default_factory=dict, repr=False)

    @property
    def uri(self) -> str:
        """Its URI, which ends in a hash of its HTML."""
        return self.resource.uri


def plain_uri(uri: str) -> str:
    return uri.partition("?")[0]


def load_widget(uri: str, html_file: Path) -> Widget:
    # The widget is built from the server's tools, so the server must be able to start first.
    if not html_file.exists():
        logger.warning("%s is missing, so %s is a placeholder. Run cargo mcp-widget build.", html_file, uri)
        return Widget(TextResource(uri=uri, name=html_file.stem, mime_type=APP_MIME_TYPE, text=NOT_BUILT))

    # A checkout on Windows may have changed the line endings, and the hash is of those that the build wrote.
    html = html_file.read_text(encoding="utf-8-sig")
    json_file = html_file.with_suffix(".json")
    try:
        entry = json.loads(json_file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"Cannot read {json_file}, which the build writes beside the HTML: {error}") from error
    if plain_uri(entry["uri"]) != uri:
        raise ValueError(f"{html_file} has the URI {plain_uri(entry['uri'])}, and the server adds it as {uri}")
    if entry["uri"] != f"{uri}?v={hashlib.sha256(html.encode()).hexdigest()[:16]}":
        raise ValueError(f"{html_file} and {json_file} are not from one build. Run cargo mcp-widget build")
    resource = TextResource(
        uri=entry["uri"],
        name=entry["name"],
        title=entry.get("title"),
        description=entry.get("description"),
        mime_type=entry["mimeType"],
        meta=entry["_meta"],
        text=html,
    )
    return Widget(resource, load_parts(html, html_file))


def load_parts(html: str, html_file: Path) -> dict[str, bytes]:
    """The parts of a split widget by name. Any other widget has none."""
    names = [name for listed in LISTED_PARTS.findall(html) for name in listed.split()]
    if not names:
        return {}
    parts_file = html_file.with_suffix(".parts.json")
    try:
        parts = json.loads(parts_file.read_text(encoding="utf-8-sig"))
        return {name: base64.b64decode(parts[name]) for name in names}
    except (OSError, ValueError, KeyError) as error:
        raise ValueError(f"{html_file} is split, and needs the {parts_file} of the same build: {error!r}") from error


def tool_meta(widget: Widget | None, app_only: bool) -> dict[str, Any]:
    """What the specification names, and the aliases that hosts read in its place."""
    meta: dict[str, Any] = {
        "ui": {"visibility": ["app"] if app_only else ["model", "app"]},
        "openai/widgetAccessible": True,
    }
    if app_only:
        meta["openai/visibility"] = "private"
    if widget is not None:
        meta["ui"]["resourceUri"] = widget.uri
        meta["ui/resourceUri"] = widget.uri
        meta["openai/outputTemplate"] = widget.uri
    return meta

"""A workshop's ledger, as an MCP server on stdio."""

import argparse
from pathlib import Path
from typing import Annotated, Any

import anyio
import anyio.to_thread
from books import Books
from export import to_csv
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from mcp_widget import DownloadFile, Empty, FieldErrors, UploadedFile, WidgetServer
from models import (
    Amount,
    Booking,
    BookingPage,
    Category,
    Closing,
    Imported,
    Month,
    Order,
    Overview,
    Purpose,
    Selection,
    StatementLine,
    Totals,
)
from pydantic import Field, TypeAdapter, ValidationError
from seed import seed

FOLDER = Path(__file__).parent
READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
OVERWRITES = ToolAnnotations(destructive_hint=True, idempotent_hint=True, open_world_hint=False)
IS_FINAL = ToolAnnotations(destructive_hint=True, open_world_hint=False)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--database", type=Path, default=FOLDER / "ledger.sqlite")
parser.add_argument("--widget", type=Path, default=FOLDER / "dist/ledger.html")
parser.add_argument("--seconds-per-day", type=float, default=0.5, help="how long closing a month takes for each day")
options = parser.parse_args()

books = Books(options.database)
seed(books)
server = WidgetServer("ledger", log_level="WARNING")
dashboard = server.add_widget("ui://ledger/dashboard.html", options.widget)


@server.app_tool(widget=dashboard, title="Hauptbuch anzeigen", annotations=READS)
def show_ledger(year: int | None = None) -> Overview:
    """Zeigt Kennzahlen, Diagramme und Buchungen eines Jahres. Ohne Angabe gilt das neueste Jahr."""
    return books.overview(year)


@server.app_tool(app_only=True, title="Kennzahlen lesen", annotations=READS)
def get_overview(year: int) -> Overview:
    """Liefert die Kennzahlen eines Jahres."""
    return books.overview(year)


@server.app_tool(title="Buchungen lesen", annotations=READS)
def list_bookings(
    selection: Selection,
    order: Order,
    descending: bool,
    offset: Annotated[int, Field(ge=0)],
    limit: Annotated[int, Field(ge=1, le=200)],
) -> BookingPage:
    """Liefert eine Seite der ausgewählten Buchungen."""
    return books.page(selection, order, descending, offset, limit)


@server.app_tool(title="Buchungen summieren", annotations=READS)
def sum_bookings(selection: Selection) -> Totals:
    """Liefert die Summe der ausgewählten Buchungen."""
    return Totals(amount=books.total(selection))


@server.app_tool(title="Buchung ändern", annotations=OVERWRITES)
def change_booking(
    id: int, purpose: Purpose | None = None, category: Category | None = None, amount: Amount | None = None
) -> Booking:
    """Ändert die angegebenen Felder einer Buchung in einem offenen Monat."""
    if amount == 0:
        raise FieldErrors({"amount": "Der Betrag darf nicht null sein"})
    return books.change(id, purpose, category, amount)


@server.upload(max_bytes=20_000_000, title="Kontoauszug importieren")
def import_statement(target: Empty, file: UploadedFile) -> Imported:
    """Bucht die Zeilen eines Kontoauszugs, die das Widget als JSON sendet."""
    try:
        lines = TypeAdapter(list[StatementLine]).validate_json(file.data)
    except ValidationError:
        raise ToolError("Die Datei enthält keine gültigen Buchungen.") from None
    return books.add(lines)


@server.download(title="Buchungen exportieren")
def export_bookings(target: Empty) -> DownloadFile:
    """Liefert alle Buchungen als CSV."""
    return DownloadFile("Buchungen.csv", "text/csv", to_csv(books.every_booking()))


@server.app_tool(long_running=True, title="Monat abschließen", annotations=IS_FINAL)
async def close_month(month: Month, context: Context[Any, Any]) -> Closing:
    """Schließt einen Monat ab. Danach lassen sich seine Buchungen nicht mehr ändern."""
    days = await anyio.to_thread.run_sync(books.days_to_close, month)
    for done in range(len(days)):
        await context.report_progress(done, len(days), f"Tag {done + 1} von {len(days)}")
        # This pause stands in for asking the bank about one day. Nothing is written before the end.
        await anyio.sleep(options.seconds_per_day)
    return await anyio.to_thread.run_sync(books.close, month)


server.run()

"""The bookings, in SQLite. Amounts are stored as whole cents, so that every sum is exact."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path

from mcp.server.mcpserver.exceptions import ToolError
from models import (
    Booking,
    BookingPage,
    Category,
    Closing,
    Imported,
    MonthFigures,
    Order,
    Overview,
    Selection,
    StatementLine,
)

SCHEMA = """
CREATE TABLE IF NOT EXISTS bookings (
    id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,
    purpose TEXT NOT NULL,
    category TEXT NOT NULL,
    cents INTEGER NOT NULL,
    -- What a statement said of it, so that importing that again adds nothing.
    origin TEXT UNIQUE
);
CREATE INDEX IF NOT EXISTS bookings_by_day ON bookings (day);
CREATE TABLE IF NOT EXISTS closings (month TEXT PRIMARY KEY, bookings INTEGER NOT NULL, cents INTEGER NOT NULL);
"""
COLUMNS = "id, day, purpose, category, cents"
ORDERS = {Order.DAY: "day", Order.PURPOSE: "fold(purpose)", Order.CATEGORY: "category", Order.AMOUNT: "cents"}
MATCHES = "day BETWEEN :start AND :start || '~' AND category = coalesce(:category, category) AND instr(fold(purpose), :search)"


def euros(cents: int | None) -> Decimal:
    return Decimal(cents or 0).scaleb(-2)


def to_cents(amount: Decimal) -> int:
    return int(amount.scaleb(2))


def to_booking(row: sqlite3.Row) -> Booking:
    return Booking(
        id=row["id"], day=row["day"], purpose=row["purpose"], category=row["category"], amount=euros(row["cents"])
    )


def parameters_of(selection: Selection) -> dict[str, str | None]:
    start = selection.month or f"{selection.year:04}"
    return {"start": start, "category": selection.category, "search": selection.search.casefold()}


def refuse_if_closed(database: sqlite3.Connection, month: str) -> None:
    if database.execute("SELECT 1 FROM closings WHERE month = ?", [month]).fetchone():
        raise ToolError(f"Der Monat {month[5:]}/{month[:4]} ist bereits abgeschlossen.")


class Books:
    def __init__(self, file: Path) -> None:
        self.file = file
        with closing(sqlite3.connect(file)) as database:
            database.executescript("PRAGMA journal_mode = WAL;" + SCHEMA)

    @contextmanager
    def transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """Each tool runs in a thread of its own, and so has a connection of its own."""
        with closing(sqlite3.connect(self.file, timeout=30, isolation_level=None)) as database, database:
            database.row_factory = sqlite3.Row
            database.create_function("fold", 1, str.casefold, deterministic=True)
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield database

    def overview(self, year: int | None) -> Overview:
        with self.transaction() as database:
            years = [int(row[0]) for row in database.execute("SELECT DISTINCT substr(day, 1, 4) FROM bookings")]
            year = year or max(years)
            closed = {row[0] for row in database.execute("SELECT month FROM closings")}
            sums = database.execute(
                "SELECT substr(day, 1, 7), category, sum(cents), count(*) FROM bookings "
                "WHERE day BETWEEN :year AND :year || '~' GROUP BY 1, 2 ORDER BY 1",
                {"year": f"{year:04}"},
            ).fetchall()
        months: dict[str, MonthFigures] = {}
        for month, category, cents, _ in sums:
            empty = MonthFigures(month=month, revenue=euros(0), expenses={}, is_closed=month in closed)
            figures = months.setdefault(month, empty)
            if category == Category.REVENUE:
                figures.revenue = euros(cents)
            else:
                figures.expenses[Category(category)] = euros(-cents)
        count = sum(count for *_, count in sums)
        return Overview(year=year, years=sorted(years), bookings=count, months=list(months.values()))

    def page(self, selection: Selection, order: Order, descending: bool, offset: int, limit: int) -> BookingPage:
        parameters = parameters_of(selection)
        direction = "DESC" if descending else "ASC"
        with self.transaction() as database:
            (total,) = database.execute(f"SELECT count(*) FROM bookings WHERE {MATCHES}", parameters).fetchone()
            rows = database.execute(
                f"SELECT {COLUMNS} FROM bookings WHERE {MATCHES} "
                f"ORDER BY {ORDERS[order]} {direction}, id {direction} LIMIT :limit OFFSET :offset",
                {**parameters, "limit": limit, "offset": offset},
            )
            return BookingPage(bookings=[to_booking(row) for row in rows], total=total)

    def total(self, selection: Selection) -> Decimal:
        with self.transaction() as database:
            query = f"SELECT sum(cents) FROM bookings WHERE {MATCHES}"
            return euros(database.execute(query, parameters_of(selection)).fetchone()[0])

    def every_booking(self) -> Iterator[Booking]:
        with self.transaction() as database:
            yield from map(to_booking, database.execute(f"SELECT {COLUMNS} FROM bookings ORDER BY day, id"))

    def change(self, id: int, purpose: str | None, category: Category | None, amount: Decimal | None) -> Booking:
        with self.transaction(writes=True) as database:
            row = database.execute(
                "UPDATE bookings SET purpose = coalesce(?, purpose), category = coalesce(?, category), "
                f"cents = coalesce(?, cents) WHERE id = ? RETURNING {COLUMNS}",
                [purpose, category, None if amount is None else to_cents(amount), id],
            ).fetchone()
            if row is None:
                raise ToolError("Diese Buchung gibt es nicht.")
            refuse_if_closed(database, row["day"][:7])
            return to_booking(row)

    def add(self, lines: list[StatementLine]) -> Imported:
        """All lines are added, or none. Two equal payments on one day are both kept."""
        seen: Counter[str] = Counter()
        added = 0
        with self.transaction(writes=True) as database:
            for line in lines:
                cents = to_cents(line.amount)
                origin = f"{line.day} {cents} {line.purpose}"
                seen[origin] += 1
                category = Category.REVENUE if cents > 0 else Category.OTHER
                inserted = database.execute(
                    "INSERT OR IGNORE INTO bookings (day, purpose, category, cents, origin) VALUES (?, ?, ?, ?, ?)",
                    [line.day.isoformat(), line.purpose, category, cents, f"{seen[origin]} {origin}"],
                )
                if inserted.rowcount:
                    refuse_if_closed(database, line.day.isoformat()[:7])
                    added += 1
        return Imported(added=added, known=len(lines) - added)

    def days_to_close(self, month: str) -> list[str]:
        with self.transaction() as database:
            refuse_if_closed(database, month)
            query = "SELECT DISTINCT day FROM bookings WHERE day BETWEEN :month AND :month || '~' ORDER BY day"
            days = [row[0] for row in database.execute(query, {"month": month})]
        if not days:
            raise ToolError(f"Der Monat {month[5:]}/{month[:4]} hat keine Buchungen.")
        return days

    def close(self, month: str) -> Closing:
        with self.transaction(writes=True) as database:
            refuse_if_closed(database, month)
            count, cents = database.execute(
                "INSERT INTO closings SELECT :month, count(*), sum(cents) FROM bookings "
                "WHERE day BETWEEN :month AND :month || '~' RETURNING bookings, cents",
                {"month": month},
            ).fetchone()
        return Closing(month=month, bookings=count, balance=euros(cents))

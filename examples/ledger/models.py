"""What the ledger's tools take and give. `cargo mcp-widget contract` turns these into the widget's types."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

Amount = Annotated[Decimal, Field(ge=-1_000_000, le=1_000_000, decimal_places=2)]
Purpose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=140)]
Month = Annotated[str, Field(pattern=r"^\d{4}-(0[1-9]|1[0-2])$", description="Ein Monat, etwa 2026-03.")]


class Category(StrEnum):
    RENT = "Miete"
    STAFF = "Personal"
    MATERIALS = "Material"
    ENERGY = "Energie"
    TRAVEL = "Reisen"
    ADVERTISING = "Werbung"
    LICENCES = "Lizenzen"
    INSURANCE = "Versicherung"
    CONSULTING = "Beratung"
    VEHICLES = "Fuhrpark"
    FEES = "Gebühren"
    OTHER = "Sonstiges"
    REVENUE = "Umsatz"


class Order(StrEnum):
    DAY = "day"
    PURPOSE = "purpose"
    CATEGORY = "category"
    AMOUNT = "amount"


class Booking(BaseModel):
    id: int
    day: date
    purpose: str
    category: Category
    amount: Decimal


class Selection(BaseModel):
    year: int
    month: Month | None = None
    category: Category | None = None
    search: Annotated[str, Field(max_length=200)]


class BookingPage(BaseModel):
    bookings: list[Booking]
    total: int


class Totals(BaseModel):
    amount: Decimal


class MonthFigures(BaseModel):
    month: str
    revenue: Decimal
    expenses: dict[Category, Decimal]
    is_closed: bool


class Overview(BaseModel):
    year: int
    years: list[int]
    bookings: int
    months: list[MonthFigures]


class StatementLine(BaseModel):
    day: date
    purpose: Purpose
    amount: Amount


class Imported(BaseModel):
    added: int
    known: int


class Closing(BaseModel):
    month: str
    bookings: int
    balance: Decimal

"""What Pydantic emits, on the official SDK. Each tool gives back its argument."""

from datetime import datetime
from decimal import Decimal
from enum import Enum, IntEnum
from typing import Annotated, Any, Literal
from uuid import UUID

from mcp.server import MCPServer
from pydantic import BaseModel, Field, create_model


class Status(str, Enum):
    """How far an order has come."""

    OPEN = "open"
    IN_TRANSIT = "in-transit"


class Priority(IntEnum):
    LOW = 1
    HIGH = 2


class Order(BaseModel):
    id: UUID
    placed: datetime
    price: Decimal
    status: Status
    priority: Priority
    code: Annotated[str, Field(pattern=r"^[A-Z]+$", description="As on the label.")]
    position: tuple[float, float]
    counts: dict[Annotated[str, Field(pattern=r"^x")], int]
    details: dict[str, Any]
    labels: set[str]
    fees: dict[Status, Decimal]
    size: str | float
    note: str | None = None
    limit: int | None = 10


class Number(BaseModel):
    op: Literal["number"] = "number"
    value: float


class Sum(BaseModel):
    op: Literal["sum"] = "sum"
    left: "Expression"
    right: "Expression"


Expression = Annotated[Number | Sum, Field(discriminator="op")]


class Chain(BaseModel):
    status: Status
    next: "Chain | None" = None


# Two models of one name, as from two modules.
Book = create_model("Item", title=(str, ...))
Fruit = create_model("Item", grams=(int, ...))

server = MCPServer("pydantic")


@server.tool()
def order(value: Order) -> Order:
    return value


@server.tool()
def calculate(value: Expression) -> list[Expression]:
    return [value]


@server.tool()
def chain(value: Chain) -> Chain:
    return value


@server.tool()
def book(value: Book) -> Book:
    return value


@server.tool()
def fruit(value: Fruit) -> Fruit:
    return value


server.run()

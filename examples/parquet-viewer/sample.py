"""Writes a sample file of about 100 MB, with made-up trips: python sample.py trips.parquet"""

# pyarrow has no type hints.
# mypy: disable-error-code="import-untyped"

import sys
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

ROWS = 5_500_000
CITIES = ["Lisbon", "Zürich", "São Paulo", "東京", "Nairobi"]


def trips(rows: int) -> Any:
    """Every value follows from its row's number, so the same file comes out each time."""
    number = pa.arange(1, rows + 1)
    noise = pc.bit_wise_and(pc.shift_right(pc.multiply(pc.multiply(number, number), 2_654_435_761), 13), 0xFFFFF)
    start = int(datetime(2030, 1, 1, tzinfo=UTC).timestamp())
    wave = pc.multiply(pc.add(pc.sin(pc.divide(number, 150.0)), 1.2), 20)
    distance = pc.add(wave, pc.divide(noise, 200_000.0))
    fare = pc.cast(pc.round(pc.multiply(distance, 1.7), 2), pa.decimal128(9, 2), safe=False)
    has_no_fare = pc.equal(pc.bit_wise_and(number, 15), 7)
    return pa.table(
        {
            "trip": number,
            "city": pc.take(CITIES, pc.divide(noise, 0x100000 // len(CITIES) + 1)),
            "fare": pc.if_else(has_no_fare, None, fare),
            "started": pc.cast(pc.add(pc.multiply(number, 7), start), pa.timestamp("s", "UTC")),
            "distance": distance,
        }
    )


if __name__ == "__main__":
    # By default every column gets a dictionary of up to a megabyte, which a reader needs before the first row.
    # The page index lets it jump to a row at once.
    pq.write_table(trips(ROWS), sys.argv[1], use_dictionary=["city", "fare"], write_page_index=True)

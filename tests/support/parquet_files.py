"""Writes the Parquet files of the viewer's tests into a folder, with pyarrow."""

import sys
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(sys.argv[1])
ROWS = 3000

rows = pa.table(
    {
        "id": range(1, ROWS + 1),
        "name": [None if at % 3 == 1 else f"Zoë {at + 1}" for at in range(ROWS)],
        "tags": [[at + 1, None][: at % 3] if at % 4 else None for at in range(ROWS)],
    }
)
small = {"row_group_size": 1100, "max_rows_per_page": 200}
for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"]:
    pq.write_table(rows, folder / f"{codec}.parquet", compression=codec, **small)
pq.write_table(rows, folder / "indexed.parquet", write_page_index=True, data_page_version="2.0", **small)
pq.write_table(rows, folder / "plain.parquet", use_dictionary=False, write_page_checksum=True, **small)
pq.write_table(rows.slice(0, 0), folder / "no-rows.parquet")

moment = datetime(2031, 3, 10, 6, 0, 0, 123456)
early = datetime(1500, 1, 2, 3, 4, 5)
kinds = pa.table(
    {
        "price": pa.array([Decimal("-0.05"), Decimal("1234567.80"), None], pa.decimal128(9, 2)),
        "wide": pa.array(
            [Decimal("12345678901234567890.123456789012345678"), Decimal(-1), None], pa.decimal128(38, 18)
        ),
        "utc": pa.array([moment, early, None], pa.timestamp("us", "Europe/Berlin")),
        "naive": pa.array([1, -1, None], pa.timestamp("ns")),
        "day": [moment.date(), date(1969, 12, 31), None],
        "clock": [moment.time(), time(), None],
        "big": pa.array([2**64 - 1, 0, None], pa.uint64()),
        "real": [0.1, float("nan"), None],
        "flag": [True, False, None],
        "bytes": [b"\x00\xff", b"", None],
        "text": ["<b>a\nb</b>", "日本語", None],
        "point": [{"x": 1, "path": []}, {"x": None, "path": None}, None],
    }
)
pq.write_table(kinds, folder / "kinds.parquet")
pq.write_table(
    kinds.select(["price", "utc"]),
    folder / "old.parquet",
    use_deprecated_int96_timestamps=True,
    store_decimal_as_integer=True,
)

whole = (folder / "plain.parquet").read_bytes()
(folder / "cut.parquet").write_bytes(whole[: len(whole) // 2])
(folder / "empty.parquet").write_bytes(b"")
(folder / "text.parquet").write_text("id,name\n1,a\n2,b\n")
(folder / "footer.parquet").write_bytes(whole[:-400] + b"\xff" * 392 + whole[-8:])
(folder / "page.parquet").write_bytes(whole[:200] + b"\x55" * 8 + whole[208:])

"""All bookings as a CSV file that a German spreadsheet opens rightly."""

import csv
import hashlib
import io
from collections.abc import Iterable

from models import Booking

HEADINGS = ["Nummer", "Datum", "Verwendungszweck", "Kategorie", "Betrag", "Währung", "Prüfsumme davor", "Prüfsumme"]


def as_text(text: str) -> str:
    """A spreadsheet would run text that starts with a sign as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else text


def to_csv(bookings: Iterable[Booking]) -> bytes:
    """Each row's checksum covers the row before it, so that an auditor notices a row that is changed or left out."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";")
    writer.writerow(HEADINGS)
    checksum = "0" * 64
    for booking in bookings:
        amount = str(booking.amount).replace(".", ",")
        day = booking.day.strftime("%d.%m.%Y")
        row = [str(booking.id), day, as_text(booking.purpose), booking.category, amount, "EUR", checksum]
        checksum = hashlib.sha256(";".join(row).encode()).hexdigest()
        writer.writerow([*row, checksum])
    # Excel knows UTF-8 by the byte order mark.
    return output.getvalue().encode("utf-8-sig")

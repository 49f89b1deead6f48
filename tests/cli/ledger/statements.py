"""Writes one bank statement in the ways that banks and spreadsheets save it, and some that are wrong."""

import sys
from datetime import datetime
from pathlib import Path

from openpyxl import Workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HEADER = ["Buchungstag", "Verwendungszweck", "Betrag"]
ROWS = [
    [datetime(2026, 12, 1), "Auszug Miete Dezember", -2598.5],
    [datetime(2026, 12, 2), "=Auszug <b>Gutschrift</b>", 0.1 + 0.2],
    [datetime(2026, 12, 2), "Auszug Porto", -1.6],
    [datetime(2026, 12, 2), "Auszug Porto", -1.6],
]
AS_TEXT = ["-2.598,50 €", "+0,30", "1,60 S", "1,60-"]
TITLE = [["Umsätze Geschäftskonto"], [], ["Zeitraum", "01.12.2026 - 31.12.2026"], ["Anfangssaldo", None, 12.5], []]

SHEETS = {
    "same/clean": [HEADER, *ROWS],
    "same/title": [*TITLE, HEADER, *ROWS, [], ["Endsaldo", None, -2588.9]],
    "same/gaps": [[None, *HEADER], [], *(line for row in ROWS for line in ([None, *row], [" "]))],
    "same/text": [
        [" BUCHUNGSDATUM", "Verwendungszweck", "Betrag (EUR)"],
        *(
            [day.strftime("%d.%m.%y"), text.replace(" ", "\n", 1), amount]
            for (day, text, _), amount in zip(ROWS, AS_TEXT)
        ),
    ],
    "same/two-columns": [
        ["Haben", "Soll", "Text", "Datum"],
        *([max(amount, 0) or None, -min(amount, 0) or None, text, day] for day, text, amount in ROWS),
    ],
    "same/balances": [
        HEADER,
        [ROWS[0][0], "Saldo am 01.12.2026", 5],
        *ROWS,
        [ROWS[3][0], "Endsaldo", 9],
        ["Summe:", None, 4],
    ],
    "same/marks": [
        *[["Titel"]] * 50,
        [*HEADER, "Soll/Haben-Kennzeichen"],
        *([day, text, abs(amount), "S" if amount < 0 else "H"] for day, text, amount in ROWS),
    ],
    "same/second-sheet": [HEADER, *ROWS],
    "same/mac": [HEADER, *ROWS],
    "wrong/amount": [*TITLE, HEADER, ROWS[0], [ROWS[1][0], "Zins", "1.234"]],
    "wrong/day": [HEADER, ["31.11.2026", "Versicherungssumme", 1]],
    "wrong/no-day": [HEADER, ROWS[0], [None, "Zins", 1]],
    "wrong/fraction": [HEADER, [ROWS[0][0], "Zins", 1.005]],
    "wrong/currency": [[*HEADER, "Währung"], [*ROWS[0], "CHF"]],
    "wrong/reversal": [["Datum", "Text", "Soll", "Haben"], [ROWS[0][0], "Storno", None, -50]],
    "wrong/marks": [[*HEADER, "Art"], [ROWS[0][0], "Zins", 1, "S"]],
    "wrong/no-header": ROWS,
    "long": [HEADER, *([datetime(2026, 11, 1 + at % 30), f"Sammler {at}", -1.25] for at in range(6000))],
}

for name, rows in SHEETS.items():
    workbook = Workbook()
    if name == "same/mac":
        workbook.epoch = CALENDAR_MAC_1904
    if name == "same/second-sheet":
        workbook.active.append(["Deckblatt"])
        workbook.active = workbook.create_sheet("Umsätze")
    for row in rows:
        workbook.active.append(row)
    for cell in (cell for row in workbook.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    file = Path(sys.argv[1], f"{name}.xlsx")
    file.parent.mkdir(exist_ok=True)
    workbook.save(file)
Path(sys.argv[1], "wrong/renamed.xlsx").write_text("Buchungstag;Verwendungszweck;Betrag\n")

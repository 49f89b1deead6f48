"""Fills an empty ledger with two years of invented bookings. They are the same each time."""

import random
from datetime import date, timedelta

from books import Books
from models import Category

COUNT = 50_000
FIRST_DAY = date(2025, 1, 1)
DAYS = 730

# How often each category occurs, its greatest amount in euros, and what its bookings are for.
KINDS = {
    Category.RENT: (2, 3200, ["Miete Lagerhalle", "Miete Büro", "Nebenkosten Werkstatt"]),
    Category.STAFF: (6, 2600, ["Lohn Aushilfe", "Sozialabgaben", "Weiterbildung"]),
    Category.MATERIALS: (22, 520, ["Holzlieferung", "Schrauben und Beschläge", "Lacke und Öle", "Verpackung"]),
    Category.ENERGY: (3, 1100, ["Abschlag Strom", "Abschlag Fernwärme"]),
    Category.TRAVEL: (7, 380, ["Bahnfahrt zur Messe", "Übernachtung", "Verpflegung"]),
    Category.ADVERTISING: (4, 950, ["Anzeige", "Druck Katalog", "Messestand"]),
    Category.LICENCES: (3, 600, ["Lizenz Buchhaltung", "Lizenz Konstruktion"]),
    Category.INSURANCE: (1, 2200, ["Betriebshaftpflicht", "Gebäudeversicherung"]),
    Category.CONSULTING: (1, 2900, ["Steuerberatung", "Rechtsberatung"]),
    Category.VEHICLES: (7, 320, ["Tankfüllung", "Inspektion Lieferwagen", "Maut"]),
    Category.FEES: (8, 160, ["Kontoführung", "Kartenentgelt", "Kammerbeitrag"]),
    Category.OTHER: (4, 420, ["Bürobedarf", "Porto", "Reinigung"]),
    Category.REVENUE: (32, 2100, ["Verkauf Regale", "Verkauf Tische", "Montage", "Maßanfertigung"]),
}


def seed(books: Books) -> None:
    with books.transaction(writes=True) as database:
        if database.execute("SELECT 1 FROM bookings").fetchone():
            return
        dice = random.Random(1)
        categories = dice.choices(list(KINDS), [weight for weight, _, _ in KINDS.values()], k=COUNT)
        rows = []
        for number, category in enumerate(categories, start=1):
            _, most, purposes = KINDS[category]
            day = FIRST_DAY + timedelta(days=(number - 1) * DAYS // COUNT)
            cents = dice.randint(most * 5, most * 100) * (1 if category == Category.REVENUE else -1)
            rows.append((day.isoformat(), f"{dice.choice(purposes)}, Beleg {number:05}", category, cents))
        database.executemany("INSERT INTO bookings (day, purpose, category, cents) VALUES (?, ?, ?, ?)", rows)

//! Finds the columns that hold the date, the purpose and the amount.

use mcp_widget_job::JobError;
use mcp_widget_protocol::Decimal;

use crate::Line;
use crate::sheet::Row;
use crate::values::{amount, day, purpose};

// What banks call each column. An earlier name wins over a later one.
const DAY: &[&str] = &["buchungstag", "buchungsdatum", "buchung", "datum"];
const PURPOSE: &[&str] = &["verwendungszweck", "beschreibung", "buchungstext", "text"];
const AMOUNT: &[&str] = &["betrag", "umsatz"];
const DEBIT: &[&str] = &["soll", "belastung"];
const CREDIT: &[&str] = &["haben", "gutschrift"];
const SIDE: &[&str] = &["soll/haben", "soll/haben-kennzeichen", "s/h"];
const CURRENCY: &[&str] = &["währung", "waehrung"];

pub struct Header {
    day: u32,
    purpose: u32,
    amount: AmountColumns,
    currency: Option<u32>,
}

enum AmountColumns {
    /// The amount's column and, for unsigned amounts, the column that says S (debit) or H (credit).
    One(u32, Option<u32>),
    Two {
        debit: u32,
        credit: u32,
    },
}

impl Header {
    pub fn in_row(row: &Row<'_>) -> Result<Option<Self>, JobError> {
        let (Some(day), Some(purpose)) = (column(row, DAY)?, column(row, PURPOSE)?) else { return Ok(None) };
        let amount = match (column(row, AMOUNT)?, column(row, DEBIT)?, column(row, CREDIT)?) {
            (Some(amount), ..) => AmountColumns::One(amount, column(row, SIDE)?),
            (None, Some(debit), Some(credit)) => AmountColumns::Two { debit, credit },
            _ => return Ok(None),
        };
        Ok(Some(Self { day, purpose, amount, currency: column(row, CURRENCY)? }))
    }

    pub fn has_day(&self, row: &Row<'_>) -> bool {
        day(row.get(self.day)).is_ok()
    }

    pub fn read(&self, row: &Row<'_>) -> Result<Line, JobError> {
        let in_cell = |column| move |problem: String| row.error(column, &problem);
        let is_foreign = |(column, text): &(u32, &str)| {
            Some(*column) == self.currency && !matches!(&*text.trim().to_uppercase(), "EUR" | "€")
        };
        if let Some((column, _)) = row.texts().find(is_foreign) {
            return Err(row.error(column, "Es lassen sich nur Beträge in Euro buchen."));
        }
        Ok(Line {
            day: day(row.get(self.day)).map_err(in_cell(self.day))?,
            purpose: purpose(row.get(self.purpose)).map_err(in_cell(self.purpose))?,
            amount: self.amount(row)?,
        })
    }

    fn amount(&self, row: &Row<'_>) -> Result<Decimal, JobError> {
        let read = |column| amount(row.get(column)).map_err(|problem| row.error(column, &problem));
        // Banks write a debit with either sign. A credit below zero may be a reversal or a mistake.
        let read_credit = |column| match read(column)? {
            credit if credit < Decimal::ZERO => Err(row.error(column, "Ein Betrag im Haben darf nicht negativ sein.")),
            credit => Ok(credit),
        };
        match self.amount {
            AmountColumns::One(column, None) => {
                let is_mark =
                    |(column, text): &(u32, &str)| *column != self.purpose && matches!(text.trim(), "S" | "H");
                match row.texts().find(is_mark) {
                    Some((side, _)) => Err(row.error(side, "Eine Spalte mit S und H muss „Soll/Haben“ heißen.")),
                    None => read(column),
                }
            }
            AmountColumns::One(column, Some(side)) => {
                let mark = row.texts().find(|(column, _)| *column == side).map(|(_, text)| text.trim().to_lowercase());
                match mark.as_deref() {
                    Some("s" | "soll") => Ok(-read(column)?.abs()),
                    Some("h" | "haben") => read_credit(column),
                    _ => Err(row.error(side, "Hier muss S oder H stehen.")),
                }
            }
            AmountColumns::Two { debit, credit } => {
                let spent = row.get(debit).map_or(Ok(Decimal::ZERO), |_| read(debit))?.abs();
                let received = row.get(credit).map_or(Ok(Decimal::ZERO), |_| read_credit(credit))?;
                if spent.is_zero() == received.is_zero() {
                    return Err(row.error(debit, "Genau eine der Spalten Soll und Haben muss einen Betrag haben."));
                }
                Ok(received - spent)
            }
        }
    }
}

/// Finds the column with one of `names`. A name may be followed by a unit, as in "Betrag (EUR)" or "Umsatz in €".
fn column(row: &Row<'_>, names: &[&str]) -> Result<Option<u32>, JobError> {
    for name in names {
        let is_named = |(_, text): &(u32, &str)| {
            let text = text.trim().to_lowercase();
            let unit = text.strip_prefix(name).map(|unit| unit.trim_matches([' ', '(', ')', '[', ']']));
            matches!(unit, Some("" | "eur" | "€" | "in eur" | "in €"))
        };
        match row.texts().filter(is_named).collect::<Vec<_>>()[..] {
            [] => {}
            [(only, _)] => return Ok(Some(only)),
            [_, (second, text), ..] => return Err(row.error(second, &format!("Die Spalte „{text}“ gibt es zweimal."))),
        }
    }
    Ok(None)
}

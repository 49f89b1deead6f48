//! Reads one cell. The error says what is wrong with it.

use calamine::{DataRef, DataType};
use mcp_widget_protocol::Decimal;

const MAX_PURPOSE_CHARACTERS: usize = 140;
const MAX_EUROS: i64 = 1_000_000;
const MAX_QUOTED_CHARACTERS: usize = 40;

type Value<'a> = Option<&'a DataRef<'a>>;

pub fn day(value: Value<'_>) -> Result<String, String> {
    let parts = match value.ok_or("Das Datum fehlt.")? {
        DataRef::DateTime(moment) if moment.is_datetime() => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            Some([year.into(), month.into(), day.into()])
        }
        DataRef::DateTimeIso(text) => day_in_text(text),
        other => other.get_string().and_then(day_in_text),
    };
    let [year, month, day] = parts.filter(exists).ok_or_else(|| is_not(value, "kein Datum wie 31.03.2026"))?;
    Ok(format!("{year:04}-{month:02}-{day:02}"))
}

/// Parses a date. One with slashes is rejected, because either its month or its day may come first.
fn day_in_text(text: &str) -> Option<[u32; 3]> {
    let date = text.trim().split([' ', 'T']).next()?;
    let numbers = |separator| date.split(separator).map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
    match (numbers('.').as_deref(), numbers('-').as_deref()) {
        (Some(&[day, month, year]), _) => Some([if year < 100 { year + 2000 } else { year }, month, day]),
        (_, Some(&[year, month, day])) => Some([year, month, day]),
        _ => None,
    }
}

fn exists(&[year, month, day]: &[u32; 3]) -> bool {
    let days = match month {
        2 if year.is_multiple_of(4) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1970..2100).contains(&year) && (1..=12).contains(&month) && (1..=days).contains(&day)
}

pub fn purpose(value: Value<'_>) -> Result<String, String> {
    let text = value.and_then(DataType::as_string).ok_or("Der Verwendungszweck fehlt.")?;
    // Banks break a long purpose into lines.
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > MAX_PURPOSE_CHARACTERS {
        return Err(format!("Der Verwendungszweck hat mehr als {MAX_PURPOSE_CHARACTERS} Zeichen."));
    }
    Ok(text)
}

pub fn amount(value: Value<'_>) -> Result<Decimal, String> {
    let amount = match value.ok_or("Der Betrag fehlt.")? {
        DataRef::Int(euros) => Some(Decimal::from(*euros)),
        DataRef::Float(euros) => {
            // A formula's result may differ from a whole cent by a floating-point error.
            let cents = (euros * 100.0).round();
            ((euros * 100.0 - cents).abs() < 1e-4).then(|| Decimal::new(cents as i64, 2))
        }
        other => other.get_string().and_then(amount_in_text),
    };
    match amount {
        Some(amount) if amount.abs() <= MAX_EUROS.into() => Ok(amount.normalize()),
        Some(_) => Err("Der Betrag liegt über 1.000.000 €.".into()),
        None => Err(is_not(value, "kein eindeutiger Betrag wie -1.234,56")),
    }
}

/// Parses an amount. The sign may also follow the number, as `-`, or as S for a debit and H for a credit.
fn amount_in_text(text: &str) -> Option<Decimal> {
    let text: String = text.replace("EUR", "").replace('€', "").replace('−', "-").split_whitespace().collect();
    let debit = text.strip_prefix('-').or(text.strip_suffix(['-', 'S']));
    let number = debit.or(text.strip_prefix('+')).or(text.strip_suffix(['+', 'H'])).unwrap_or(&text);
    // "1.234" and "1,234" are rejected as ambiguous: either separator may mark thousands or decimals.
    let (whole, cents) = match number.rfind([',', '.']) {
        Some(at) if matches!(number.len() - at, 2 | 3) => (&number[..at], &number[at + 1..]),
        Some(_) => return None,
        None => (number, "0"),
    };
    let separator = if number[whole.len()..].starts_with(',') { '.' } else { ',' };
    let groups: Vec<_> = whole.split(separator).collect();
    let is_grouped_well = groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|it| it.len() == 3));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit());
    if !is_grouped_well || !groups.iter().copied().chain([cents]).all(is_digits) {
        return None;
    }
    let magnitude = Decimal::from_str_exact(&format!("{}.{cents}", groups.concat())).ok()?;
    Some(if debit.is_some() { -magnitude } else { magnitude })
}

fn is_not(value: Value<'_>, expected: &str) -> String {
    match value.and_then(DataType::get_string) {
        Some(text) => format!("„{text:.MAX_QUOTED_CHARACTERS$}“ ist {expected}."),
        None => format!("Hier steht {expected}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_in_text_is_read_in_each_way_that_banks_write_it_or_is_refused() {
        let read = |text| amount(Some(&DataRef::SharedString(text))).ok().map(|amount| amount.to_string());
        for debit in ["-2.598,50", "−2 598,5\u{a0}€", "2.598,50 S", "2598,50-", "EUR -2598.50", "-2,598.50"] {
            assert_eq!(read(debit).as_deref(), Some("-2598.5"), "{debit}");
        }
        assert_eq!([read("+12"), read("12,00 H")], [Some("12".into()), Some("12".into())]);
        for unclear in ["1.234", "1,234", "12.34,56", "1,2,34", "--5", "-5 S", "5 $", "1e3", ",", "1.000.000,01"] {
            assert_eq!(read(unclear), None, "{unclear}");
        }
    }

    #[test]
    fn a_day_in_text_must_exist_and_have_its_parts_in_a_known_order() {
        let read = |text| day(Some(&DataRef::SharedString(text))).ok();
        for text in ["03.02.2026", " 3.2.26", "2026-02-03", "03.02.2026 14:30"] {
            assert_eq!(read(text).as_deref(), Some("2026-02-03"), "{text}");
        }
        assert_eq!(["29.02.2026", "03/02/2026", "03-02-26", "gestern"].map(read), [None, None, None, None]);
    }
}

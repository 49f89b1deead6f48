//! Searches days and times as the table shows them.

use crate::fold::fold;
use crate::locale::{Locale, Zone, day_at_start, day_number};

/// The size of the cache, in which about 45 years of days each get their own slot.
const REMEMBERED_DAYS: usize = 1 << 14;

pub(super) struct DaySearch<'a> {
    locale: &'a Locale,
    zone: &'a Zone,
    folded: &'a str,
    /// The cached answer for each day number, since formatting a day is slow. It is empty if no day can match.
    answers: Vec<Option<(i64, bool)>>,
}

impl<'a> DaySearch<'a> {
    /// Returns `None` if the text has a character that never occurs in a formatted date or time.
    pub fn new(locale: &'a Locale, zone: &'a Zone, folded: &'a str) -> Option<Self> {
        let sample = fold(&locale.sample_day());
        let is_shown = |sign: char| sign.is_ascii_digit() || "-:. ".contains(sign) || sample.contains(sign);
        let slots = if folded.contains(['/', '.', '-']) { REMEMBERED_DAYS } else { 0 };
        folded.chars().all(is_shown).then(|| Self { locale, zone, folded, answers: vec![None; slots] })
    }

    /// Returns whether the search text occurs in the timestamp, in ISO or localized form, in the host's time zone.
    pub fn finds(&mut self, timestamp: &str) -> bool {
        let local = self.zone.localize(timestamp);
        local.contains(self.folded) || self.is_in_day(&local) == Some(true)
    }

    fn is_in_day(&mut self, local: &str) -> Option<bool> {
        let (day, _) = day_at_start(local)?;
        let number = day_number(day)?;
        let slot = self.answers.get_mut(number.rem_euclid(REMEMBERED_DAYS as i64) as usize)?;
        if slot.is_none_or(|(known, _)| known != number) {
            *slot = Some((number, fold(&self.locale.numeric_day(day)).contains(self.folded)));
        }
        slot.map(|(_, answer)| answer)
    }
}

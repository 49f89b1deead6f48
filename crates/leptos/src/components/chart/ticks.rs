//! Round values to label an axis with.

use js_sys::Date;

use crate::Format;

/// The bounds of some numbers, widened if they are all the same. NaN is skipped.
pub(super) fn extent(values: &mut dyn Iterator<Item = f64>) -> Option<(f64, f64)> {
    let (low, high) = values.fold((f64::NAN, f64::NAN), |(low, high), value| (value.min(low), value.max(high)));
    // Past this, the distance between the bounds would overflow.
    let low = low.clamp(-1e300, 1e300);
    let high = high.clamp(-1e300, 1e300);
    let is_flat = high - low <= low.abs() * 1e-12;
    let margin = if low == 0.0 { 1.0 } else { low.abs() / 10.0 };
    (!low.is_nan()).then_some(if is_flat {
        (if low == 0.0 { 0.0 } else { low - margin }, high + margin)
    } else {
        (low, high)
    })
}

/// The least of 1, 2 or 5 times a power of ten that cuts `span` into at most `count` parts.
pub(super) fn round_step(span: f64, count: f64) -> f64 {
    let rough = (span / count.max(1.0)).clamp(1e-300, 1e300);
    let mut power = 1.0;
    while power > rough {
        power /= 10.0;
    }
    while power * 10.0 <= rough {
        power *= 10.0;
    }
    [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= rough).unwrap_or(power * 10.0)
}

pub(super) fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step - 1e-9).ceil();
    // Adding zero turns -0 into 0.
    (0..100).map(move |at| (first + f64::from(at)) * step + 0.0).take_while(move |&value| value <= high + step * 1e-9)
}

/// Returns ticks with compact labels, as long as those still tell neighbours apart.
pub(super) fn number_ticks(low: f64, high: f64, step: f64, format: Format) -> Vec<(f64, String)> {
    let greatest = low.abs().max(high.abs());
    let options = if !(1e-6..1e15).contains(&greatest) {
        r#"{"notation":"scientific","maximumSignificantDigits":6}"#
    } else if greatest >= 10_000.0 && greatest / step < 100.0 {
        r#"{"notation":"compact","maximumSignificantDigits":4}"#
    } else {
        r#"{"useGrouping":"min2","maximumSignificantDigits":14}"#
    };
    multiples(low, high, step).map(|value| (value, format.number_with(value, options))).collect()
}

const MINUTE: f64 = 60_000.0;
const HOUR: f64 = 60.0 * MINUTE;
pub(super) const DAY: f64 = 24.0 * HOUR;
const MONTH: f64 = 30.44 * DAY;

/// Returns ticks at round times in the user's time zone.
pub(super) fn time_ticks(low: f64, high: f64, count: f64, format: Format) -> Vec<(f64, String)> {
    const STEPS: [(f64, &[f64]); 4] = [
        (1000.0, &[1.0, 5.0, 15.0, 30.0]),
        (MINUTE, &[1.0, 5.0, 15.0, 30.0]),
        (HOUR, &[1.0, 3.0, 6.0, 12.0]),
        (DAY, &[1.0, 2.0, 4.0, 7.0, 14.0]),
    ];
    const DATE: &str = r#"{"month":"short","day":"numeric"}"#;
    let rough = (high - low) / count.max(1.0);
    let start = low + format.utc_offset(low);
    let end = high + format.utc_offset(high);
    let tick = |on_clock: f64, options: &str| {
        let moment = format.moment_of(on_clock);
        (moment, format.time_with(moment, options))
    };
    let mut steps = STEPS.iter().flat_map(|(unit, counts)| counts.iter().map(move |count| unit * count));
    if let Some(step) = steps.find(|&step| step >= rough) {
        let clock = if step < MINUTE { r#"{"timeStyle":"medium"}"# } else { r#"{"timeStyle":"short"}"# };
        let is_midnight = |time: f64| (time / DAY).fract() == 0.0;
        return multiples(start, end, step)
            .map(|time| tick(time, if is_midnight(time) { DATE } else { clock }))
            .collect();
    }
    let months = [1.0, 2.0, 3.0, 6.0].into_iter().find(|months| months * MONTH >= rough);
    let options = if months.is_some() { r#"{"month":"short","year":"numeric"}"# } else { r#"{"year":"numeric"}"# };
    let step = months.unwrap_or_else(|| 12.0 * round_step((rough / MONTH / 12.0).max(1.0), 1.0));
    let month_of = |time: f64| {
        let date = Date::new(&time.into());
        f64::from(date.get_utc_full_year()) * 12.0 + f64::from(date.get_utc_month())
    };
    let starts = multiples(month_of(start), month_of(end), step).map(|month| Date::utc(2000.0, month - 24_000.0));
    starts.filter(|&time| time >= start).map(|time| tick(time, options)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_numbers_get_bounds_with_a_few_round_steps_between_them() {
        assert_eq!(extent(&mut [f64::NAN].into_iter()), None);
        assert_eq!(multiples(-3.0, 11.0, round_step(14.0, 4.0)).collect::<Vec<_>>(), [0.0, 5.0, 10.0]);
        for values in [[0.0, 0.0], [7.0, 7.0], [-1e-9, 3e-9], [f64::MIN, f64::MAX], [1e18, 1e18 + 256.0]] {
            let (low, high) = extent(&mut values.into_iter()).unwrap();
            let count = multiples(low, high, round_step(high - low, 5.0)).count();
            assert!((2..=6).contains(&count), "{values:?} gave {count}");
        }
    }
}

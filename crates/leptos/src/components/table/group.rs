use super::column::NumberSlices;
use super::keyed::{MAX_BUCKETS, bounds};
use super::sort::sort_rows;
use super::totals::Totals;
use super::{Cell, Column, Dataset, SLICE_ROWS, SLICE_TEXTS};
use crate::reactive::{finish, in_slices};

const STATISTICS: [&str; 4] = ["sum", "mean", "min", "max"];

impl Dataset {
    /// Groups `rows` by the column `by`, and returns one row for each distinct value, in ascending order.
    ///
    /// Each row holds the value and its `count`. With a `measure`, it also holds that column's `sum`, `mean`, `min` and
    /// `max`, which ignore nulls and text.
    ///
    /// This blocks the page until it is done. [`TableState::group`](crate::TableState::group) works in the background.
    #[doc(alias = "aggregate", alias = "group_by")]
    pub fn group(&self, rows: &[u32], by: usize, measure: Option<usize>) -> Self {
        finish(self.group_in_slices(rows, by, measure))
    }

    pub(super) async fn group_in_slices(&self, rows: &[u32], by: usize, measure: Option<usize>) -> Self {
        let Some(key) = self.columns().get(by) else { return Self::default() };
        let measure = measure.and_then(|measure| self.columns().get(measure));
        let measures = measure.map(Column::number_slices).unwrap_or_default();

        let mut columns = vec![key.without_rows(), Column::numbers("count", [0.0; 0])];
        for name in STATISTICS.into_iter().filter(|_| measure.is_some()) {
            let mut column = Column::numbers(name, [0.0; 0]);
            column.format = measure.and_then(|measure| measure.format.clone());
            columns.push(column);
        }
        let mut write = |group: &Totals| {
            if group.count > 0 {
                columns[0].push(key.get(group.row));
                columns[1].push(Cell::Number(group.count.into()));
                columns[2..].iter_mut().zip(group.statistics()).for_each(|(column, it)| column.push(it.to_cell()));
            }
        };

        // One moment can be written in several ways, so dates are grouped by their keys and not by their codes.
        let tallied = if key.has_only_texts() && key.texts.are_distinct() && !key.holds_days() {
            Some(by_code(key, rows, measures).await)
        } else if key.has_only_floats() {
            by_steps(&key.numbers, rows, measures).await
        } else {
            None
        };
        match tallied {
            Some(groups) => {
                in_slices(groups.len(), SLICE_TEXTS, &mut |part| groups[part].iter().for_each(&mut write)).await
            }
            None => by_sorting(key, rows, measures, &mut write).await,
        }
        Self::new(columns)
    }
}

/// Groups by any key, and passes each group to `write`.
async fn by_sorting(key: &Column, rows: &[u32], measures: NumberSlices<'_>, write: &mut dyn FnMut(&Totals)) {
    let text_keys = key.text_keys().await;
    let mut rows = rows.to_vec();
    sort_rows(key, &text_keys, &mut rows, false).await;
    let value = |row| text_keys.get(key.code(row)).ok_or_else(|| key.get(row));
    let mut group = Totals::NONE;
    in_slices(rows.len(), SLICE_TEXTS, &mut |part| {
        for &row in &rows[part] {
            if value(row) != value(group.row) {
                write(&std::mem::replace(&mut group, Totals::NONE));
            }
            group.add(row, measures);
        }
    })
    .await;
    write(&group);
}

/// Groups by text code, and puts the groups in order. The last one holds the nulls.
async fn by_code(key: &Column, rows: &[u32], measures: NumberSlices<'_>) -> Vec<Totals> {
    let distinct = key.texts.len();
    let mut groups = vec![Totals::NONE; distinct + 1];
    in_slices(rows.len(), SLICE_ROWS, &mut |part| {
        let codes = &key.codes[..];
        let slots = groups.as_mut_slice();
        for &row in &rows[part] {
            let code = if (row as usize) < codes.len() { codes[row as usize] as usize } else { distinct };
            slots[if code < distinct { code } else { distinct }].add(row, measures);
        }
    })
    .await;
    let mut ordered = groups.clone();
    for (group, rank) in groups.iter().zip(key.texts.ranks().await) {
        ordered[rank as usize] = *group;
    }
    ordered
}

/// Groups by a numeric key that has whole steps in a small range, such as a year or a rating. The last group holds the
/// nulls. Returns `None` for any other key.
async fn by_steps(keys: &[f64], rows: &[u32], measures: NumberSlices<'_>) -> Option<Vec<Totals>> {
    let (low, high) = bounds(keys);
    let nulls = (0.0..MAX_BUCKETS as f64).contains(&(high - low)).then(|| (high - low) as usize + 1)?;
    let mut groups = vec![Totals::NONE; nulls + 1];
    let mut has_whole_steps = true;
    in_slices(rows.len(), SLICE_ROWS, &mut |part| {
        has_whole_steps = has_whole_steps && tally_steps(keys, low, &rows[part], measures, &mut groups);
    })
    .await;
    has_whole_steps.then_some(groups)
}

/// Returns false as soon as a key is not a whole number of steps above `low`.
fn tally_steps(keys: &[f64], low: f64, rows: &[u32], measures: NumberSlices<'_>, slots: &mut [Totals]) -> bool {
    let nulls = slots.len() - 1;
    for &row in rows {
        let key = if (row as usize) < keys.len() { keys[row as usize] } else { f64::NAN };
        let step = (key - low) as usize;
        let slot = if low + step as f64 == key {
            step
        } else if key.is_nan() {
            nulls
        } else {
            return false;
        };
        slots[slot].add(row, measures);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numeric_keys_group_alike_whether_or_not_they_are_whole_steps() {
        for other in [7.0, 7.5, 1e-20, 1e9, f64::INFINITY] {
            let data = Dataset::new([Column::numbers("key", [0.0, other, f64::NAN, -3.0, other, -0.0, other])]);
            let groups = data.group(&[0, 1, 2, 3, 4, 5, 6], 0, None);
            let [keys, counts] = [0, 1].map(|at| (0..4).map(|row| groups.columns()[at].get(row)).collect::<Vec<_>>());
            assert_eq!(keys, [Cell::Number(-3.0), Cell::Number(0.0), Cell::Number(other), Cell::Null]);
            assert_eq!(counts, [1.0, 2.0, 3.0, 1.0].map(Cell::Number));
        }
    }

    #[test]
    fn equal_texts_are_one_group_in_a_column_that_has_too_many_for_a_dictionary() {
        let distinct = 70_000;
        let names = (0..3 * distinct).map(|row| format!("n{:05}", row * 11 % distinct));
        let data = Dataset::new([Column::texts("name", names)]);
        assert!(!data.columns()[0].texts.are_distinct());
        let groups = data.group(&Vec::from_iter(0..3 * distinct), 0, None);
        assert_eq!(groups.columns()[0], Column::texts("name", (0..distinct).map(|at| format!("n{at:05}"))));
        assert_eq!(groups.columns()[1], Column::numbers("count", vec![3.0; distinct as usize]));
    }

    #[test]
    fn a_sum_has_no_noise_from_binary_fractions() {
        let data = Dataset::new([Column::texts("key", ["a", "a"]), Column::numbers("price", [1.1, 2.2])]);
        let groups = data.group(&[0, 1], 0, Some(1));
        assert_eq!([2, 3].map(|at| groups.columns()[at].get(0)), [Cell::Number(3.3), Cell::Number(1.65)]);
    }
}

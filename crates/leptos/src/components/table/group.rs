use super::column::NumberSlices;
use super::sort::{MAX_BUCKETS, bounds, sort_keyed};
use super::totals::Totals;
use super::{Column, Dataset, Sort};

impl Dataset {
    /// Groups `rows` by the column `by`, and returns one row for each distinct value, in ascending order.
    ///
    /// Each row holds the value and its `count`. With a `measure`, it also holds that column's `sum`, `mean`, `min` and
    /// `max`, which ignore nulls and text.
    #[doc(alias = "aggregate", alias = "group_by")]
    pub fn group(&self, rows: &[u32], by: usize, measure: Option<usize>) -> Self {
        let Some(key) = self.columns().get(by) else { return Self::default() };
        let measure = measure.and_then(|measure| self.columns().get(measure));
        let measures = measure.map(Column::number_slices).unwrap_or_default();
        let mut groups = if key.has_only_texts() {
            by_code(codes_by_moment(key).as_ref().unwrap_or(&key.codes), key.texts.distinct.len(), rows, measures)
        } else {
            let stepped = key.has_only_floats().then(|| by_steps(&key.numbers, rows, measures)).flatten();
            stepped.unwrap_or_else(|| self.by_sorting(by, rows, measures))
        };
        groups.retain(|group| group.count > 0);

        let keys = Self::new([key.pick(&groups.iter().map(|group| group.row).collect::<Vec<_>>())]);
        let mut order: Vec<_> = (0..groups.len() as u32).collect();
        keys.sort(&mut order, Sort::ascending(0));
        let groups = || order.iter().map(|&at| &groups[at as usize]);
        let counts = Column::numbers("count", groups().map(|group| f64::from(group.count)));
        let mut columns = vec![keys.columns()[0].pick(&order), counts];
        for (at, name) in ["sum", "mean", "min", "max"].into_iter().enumerate().filter(|_| measure.is_some()) {
            let mut column = Column::numbers(name, [0.0; 0]);
            column.append(&Column::cells(name, groups().map(|group| group.statistics()[at].to_cell())));
            column.format = measure.and_then(|measure| measure.format.clone());
            columns.push(column);
        }
        Self::new(columns)
    }

    fn by_sorting(&self, by: usize, rows: &[u32], measures: NumberSlices<'_>) -> Vec<Totals> {
        let key = &self.columns()[by];
        let mut rows = rows.to_vec();
        self.sort(&mut rows, Sort::ascending(by));
        let total = |rows: &[u32]| {
            let mut totals = Totals::NONE;
            for &row in rows {
                totals.add(row, measures);
            }
            totals
        };
        rows.chunk_by(|&a, &b| key.get(a) == key.get(b)).map(total).collect()
    }
}

/// The codes of a column of days, with one code for all the ways in which a moment is written.
fn codes_by_moment(key: &Column) -> Option<Vec<u32>> {
    let mut moments: Vec<_> = key.moments()?.into_iter().zip(0..).collect();
    sort_keyed(&mut moments);
    let mut shared = vec![0; moments.len()];
    for same in moments.chunk_by(|a, b| a.0 == b.0) {
        for (_, code) in same {
            shared[*code as usize] = same[0].1;
        }
    }
    Some(key.codes.iter().map(|&code| *shared.get(code as usize).unwrap_or(&code)).collect())
}

/// Groups by text code. The last group holds the nulls.
fn by_code(codes: &[u32], distinct: usize, rows: &[u32], measures: NumberSlices<'_>) -> Vec<Totals> {
    let mut groups = vec![Totals::NONE; distinct + 1];
    let slots = groups.as_mut_slice();
    for &row in rows {
        let code = if (row as usize) < codes.len() { codes[row as usize] as usize } else { distinct };
        slots[if code < distinct { code } else { distinct }].add(row, measures);
    }
    groups
}

/// Groups by a numeric key that has whole steps in a small range, such as a year or a rating. The last group holds the
/// nulls.
fn by_steps(keys: &[f64], rows: &[u32], measures: NumberSlices<'_>) -> Option<Vec<Totals>> {
    let (low, high) = bounds(keys);
    let nulls = (0.0..MAX_BUCKETS as f64).contains(&(high - low)).then(|| (high - low) as usize + 1)?;
    let mut groups = vec![Totals::NONE; nulls + 1];
    let slots = groups.as_mut_slice();
    for &row in rows {
        let key = if (row as usize) < keys.len() { keys[row as usize] } else { f64::NAN };
        let step = (key - low) as usize;
        let slot = if low + step as f64 == key {
            step
        } else if key.is_nan() {
            nulls
        } else {
            return None;
        };
        slots[slot].add(row, measures);
    }
    Some(groups)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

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
}

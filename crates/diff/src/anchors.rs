//! Finds positions at which two long sequences can be split, as patience diff does.

use imara_diff::InternedInput;

/// The longest run of items that occur once in each sequence and in the same order, as pairs of positions.
pub(crate) fn anchors(input: &InternedInput<&str>) -> Vec<[usize; 2]> {
    // For each token and sequence, how often and where it last occurs.
    let mut seen = vec![[(0u32, 0); 2]; input.interner.num_tokens() as usize];
    for (side, tokens) in [&input.before, &input.after].into_iter().enumerate() {
        for (at, token) in tokens.iter().enumerate() {
            let (count, position) = &mut seen[token.0 as usize][side];
            (*count, *position) = (*count + 1, at);
        }
    }
    let mut pairs = Vec::new();
    for token in &input.before {
        if let [(1, before), (1, after)] = seen[token.0 as usize] {
            pairs.push([before, after]);
        }
    }
    longest_rising(&pairs)
}

fn longest_rising(pairs: &[[usize; 2]]) -> Vec<[usize; 2]> {
    // For each length, the pair that ends the best run so far. For each pair, the one before it in its run.
    let mut ends = Vec::<usize>::new();
    let mut previous = Vec::new();
    for (at, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][1] < pair[1]);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |&at| previous[at]).map(|at| pairs[at]).collect();
    run.reverse();
    run
}

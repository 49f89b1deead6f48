//! Repairs the harmless flaws of a JPEG file, which browsers ignore too. The decoder can then stay strict, and reject a
//! file that has lost pixels.

pub(super) const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

pub(super) struct Repaired {
    pub file: Vec<u8>,
    /// Whether the original had an end marker. If not, a failure to decode means that the file was truncated.
    pub had_end: bool,
}

/// Drops stray bytes between segments and whatever follows the end, and adds an end marker if there is none.
pub(super) fn repair(original: &[u8]) -> Repaired {
    let (start, mut rest) = original.split_at(2);
    let mut file = Vec::with_capacity(original.len() + 2);
    file.extend_from_slice(start);
    let mut is_in_scan = false;
    let had_end = loop {
        let (skipped, segment) = rest.split_at(next_marker(rest));
        if is_in_scan {
            file.extend_from_slice(skipped);
        }
        match *segment {
            [_, END_OF_IMAGE, ..] => break true,
            [_, kind, high, low, ..] => {
                // A segment's length includes the length field, but not the marker.
                let length = 2 + usize::from(u16::from_be_bytes([high, low]));
                let Some((whole, after)) = segment.split_at_checked(length) else { break false };
                file.extend_from_slice(whole);
                rest = after;
                is_in_scan = kind == START_OF_SCAN;
            }
            _ => break false,
        }
    };
    file.extend([0xff, END_OF_IMAGE]);
    Repaired { file, had_end }
}

/// Returns the position of the next marker, or the length of `bytes` if there is none. It skips an escaped 0xff, fill
/// bytes and restart markers, which belong to a scan.
fn next_marker(bytes: &[u8]) -> usize {
    let is_marker = |pair: &[u8]| pair[0] == 0xff && matches!(pair[1], 0xc0..=0xcf | 0xd9..=0xfe);
    bytes.windows(2).position(is_marker).unwrap_or(bytes.len())
}

//! Converts between a file's bytes and the text of an editor.
//!
//! A `<textarea>` turns CRLF into LF, so without this a save would change every line of a file from Windows.

const BOM: &str = "\u{feff}";

pub(super) fn decode(bytes: &[u8]) -> Option<String> {
    let text = str::from_utf8(bytes).ok()?;
    Some(text.strip_prefix(BOM).unwrap_or(text).replace("\r\n", "\n"))
}

/// Encodes `text` with the byte order mark of `original`, and with the line ending that most of its lines have.
pub(super) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let lines = original.iter().filter(|&&byte| byte == b'\n').count();
    let crlf_lines = original.windows(2).filter(|pair| pair == b"\r\n").count();
    let ending = if crlf_lines * 2 > lines { "\r\n" } else { "\n" };
    let mark = if original.starts_with(BOM.as_bytes()) { BOM } else { "" };
    [mark, &text.replace("\r\n", "\n").replace('\n', ending)].concat().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved_and_keeps_its_form() {
        for file in ["é\nb\n", "é\r\nb\r\n", "\u{feff}é\nb\n", "\u{feff}é\r\nb\r\n"] {
            assert_eq!(decode(file.as_bytes()).as_deref(), Some("é\nb\n"));
            assert_eq!(encode_like(file.as_bytes(), "é\nc\n"), file.replace('b', "c").as_bytes());
        }
    }

    #[test]
    fn a_file_in_another_encoding_is_not_text() {
        assert_eq!(decode(b"caf\xe9"), None);
        assert_eq!(decode(b"\xff\xfea\0"), None);
    }
}

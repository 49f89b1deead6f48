//! Minifies the components' style sheets at compile time. They are text in the module, which no bundler sees.

/// Removes comments and needless white space. Returns a padded buffer, and the length of the text in it.
pub(crate) const fn minify<const N: usize>(mut css: &[u8]) -> ([u8; N], usize) {
    let mut kept = [0; N];
    let mut length = 0;
    let mut is_in_comment = false;
    let mut is_in_string = false;
    let mut is_after_space = false;
    while let [byte, rest @ ..] = css {
        css = rest;
        match (*byte, rest) {
            (b'*', [b'/', after @ ..]) if is_in_comment => (css, is_in_comment) = (after, false),
            _ if is_in_comment => {}
            (b'/', [b'*', after @ ..]) if !is_in_string => (css, is_in_comment) = (after, true),
            (b' ' | b'\n' | b'\r', _) if !is_in_string => is_after_space = true,
            (byte, _) => {
                let follows_word = length > 0 && !matches!(kept[length - 1], b'{' | b'}' | b';' | b':' | b',');
                if is_after_space && follows_word && !matches!(byte, b'{' | b'}') {
                    kept[length] = b' ';
                    length += 1;
                }
                kept[length] = byte;
                length += 1;
                is_in_string ^= byte == b'"';
                is_after_space = false;
            }
        }
    }
    (kept, length)
}

pub(crate) const fn as_text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("a style sheet is not UTF-8"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_and_the_spaces_that_mean_something_stay() {
        let css = "/* It's \"é */\r\n.a :hover,\r\n.b\r\n  > c {\r\n  content: \"é,  /* ; */\";\n  top: calc(1px - 2px);\n}\n";
        let (bytes, length) = super::minify::<200>(css.as_bytes());
        assert_eq!(super::as_text(&bytes[..length]), ".a :hover,.b > c{content:\"é,  /* ; */\";top:calc(1px - 2px);}");
    }
}

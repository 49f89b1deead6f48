use std::fmt;

/// An sRGB colour. Its `Display` text, such as `#1a55b8ff`, suits the styles of a 2D context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// The red channel.
    pub red: u8,
    /// The green channel.
    pub green: u8,
    /// The blue channel.
    pub blue: u8,
    /// The opacity, by which the other channels are not multiplied.
    pub alpha: u8,
}

impl Color {
    /// Reads a computed colour in the form `color(srgb 0.1 0.2 0.3 / 0.5)`.
    pub(super) fn parse(computed: &str) -> Option<Self> {
        let channels = computed.strip_prefix("color(srgb ")?.strip_suffix(')')?.split(' ').filter(|word| *word != "/");
        // The cast also clamps a channel that is outside sRGB. JavaScript parses, to save linking Rust's parser.
        let mut channels = channels.map(|channel| (js_sys::parse_float(channel) * 255.0).round() as u8);
        let mut next = || channels.next();
        Some(Self { red: next()?, green: next()?, blue: next()?, alpha: next().unwrap_or(u8::MAX) })
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes([self.red, self.green, self.blue, self.alpha]))
    }
}

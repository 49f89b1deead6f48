// Adds fonts from their bytes. Hosts block a font at a `data:` URL, but a CSP does not apply to a `FontFace` buffer.

const DESCRIPTORS = {
  style: "font-style",
  weight: "font-weight",
  stretch: "font-stretch",
  display: "font-display",
  featureSettings: "font-feature-settings",
  variationSettings: "font-variation-settings",
  unicodeRange: "unicode-range",
  sizeAdjust: "size-adjust",
  ascentOverride: "ascent-override",
  descentOverride: "descent-override",
  lineGapOverride: "line-gap-override",
};

/**
 * @param {string} rule An `@font-face` whose files have been taken out.
 * @param {string} base64
 */
export function addFont(rule, base64) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rule);
  const { style } = /** @type {CSSFontFaceRule} */ (sheet.cssRules[0]);
  const family = style.getPropertyValue("font-family").replace(/^"|"$/g, "");
  const values = Object.entries(DESCRIPTORS).map(([key, name]) => [key, style.getPropertyValue(name)]);
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const font = new FontFace(family, bytes, Object.fromEntries(values.filter(([, value]) => value)));
  font.loaded.catch(() => console.warn(`The font "${family}" could not be read. Use a WOFF2, WOFF, TTF or OTF file.`));
  document.fonts.add(font);
}

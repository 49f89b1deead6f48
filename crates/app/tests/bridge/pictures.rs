//! Pictures of an SVG element or a canvas.

use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

#[wasm_bindgen(inline_js = "
    export function draw(html) {
        const holder = document.body.appendChild(document.createElement('div'));
        holder.innerHTML = html;
        const canvas = holder.querySelector('canvas');
        if (canvas) {
            const noise = new ImageData(canvas.width, canvas.height);
            noise.data.forEach((_, at) => (noise.data[at] = at % 4 === 3 ? 255 : Math.imul(at, at * 2654435761) >>> 24));
            canvas.getContext('2d').putImageData(noise, 0, 0);
        }
        return holder;
    }
    export async function coloursOf(base64) {
        const image = new Image();
        image.src = 'data:image/png;base64,' + base64;
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        return [0.25, 0.75].map((x) => context.getImageData(image.width * x, image.height / 2, 1, 1).data).join(' ');
    }
")]
extern "C" {
    fn draw(html: &str) -> web_sys::Element;
    #[wasm_bindgen(js_name = coloursOf)]
    async fn colours_of(base64: &str) -> wasm_bindgen::JsValue;
}

#[wasm_bindgen_test]
async fn a_picture_has_the_colours_of_the_page_and_fits_a_result() {
    let holder = draw(
        "<div style='--ink: rgb(1, 2, 3); background: rgb(40, 50, 60)'><style>.inked { fill: var(--ink) }</style>
         <svg width='200' height='50'><rect class='inked' width='100' height='50' /></svg>
         <canvas width='1200' height='600'></canvas><svg hidden style='display: none'></svg></div>",
    );
    let find = |selector| holder.query_selector(selector).unwrap().unwrap();
    let picture = to_png(&find("svg")).await.unwrap();
    assert_eq!((picture.width, picture.height), (400, 100));
    assert_eq!(colours_of(&picture.base64).await, "1,2,3,255 40,50,60,255");

    let noise = to_png(&find("canvas")).await.unwrap();
    assert!((30_000..=100_000).contains(&noise.base64.len()) && noise.width.abs_diff(2 * noise.height) <= 1);
    assert!(to_png(&find("[hidden]")).await.unwrap_err().to_string().contains("no size"));
    assert!(to_png(&holder).await.unwrap_err().to_string().contains("neither"));
    holder.remove();
}

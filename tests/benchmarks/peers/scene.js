// The scene of tests/fixtures/canvas/src/scene.rs, in hand-written JavaScript.

const SHAPES = 10_000;
const COLORS = ["#1a55b8", "#b3231b", "#176b34", "#7d5200"];

const spread = (index, step) => (index * step) % 1;
const shapes = Array.from({ length: SHAPES }, (_, index) => ({
  x: spread(index, 0.754_877),
  y: spread(index, 0.569_84),
  dx: (spread(index, 0.618_033) - 0.5) / 100,
  dy: (spread(index, 0.414_213) - 0.5) / 100,
}));

document.body.style.margin = "0";
const canvas = Object.assign(document.createElement("canvas"), { width: innerWidth, height: 240 });
document.body.replaceChildren(canvas);
const context = canvas.getContext("2d");

function draw() {
  const { width, height } = canvas;
  context.clearRect(0, 0, width, height);
  const groupSize = SHAPES / COLORS.length;
  for (let index = 0; index < SHAPES; index++) {
    if (index % groupSize === 0) context.fillStyle = COLORS[index / groupSize];
    const shape = shapes[index];
    shape.x += shape.dx;
    shape.y += shape.dy;
    if (shape.x < 0 || shape.x > 1) shape.dx = -shape.dx;
    if (shape.y < 0 || shape.y > 1) shape.dy = -shape.dy;
    if (index % 2 === 0) {
      context.fillRect(shape.x * width, shape.y * height, 4, 4);
    } else {
      context.beginPath();
      context.arc(shape.x * width, shape.y * height, 2, 0, 2 * Math.PI);
      context.fill();
    }
  }
  requestAnimationFrame(draw);
}
requestAnimationFrame(draw);

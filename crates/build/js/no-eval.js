// Takes the place of `Function` in the official bundle. Its validator tries `new Function` as it loads, which a host
// would report as a violation of its policy.

function NoEval() {
  throw new EvalError("A widget evaluates no code.");
}
NoEval.prototype = globalThis.Function.prototype;

export { NoEval as Function };

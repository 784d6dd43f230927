// All that the essay needs for its first Merge. The build joins it into one file, since on a slow
// line each request costs more than its bytes. Later scripts load their own copies of these
// modules, so one whose state they share has to be named in builder/assets.py, and `instanceof`
// does not know a class from here.
export { all } from "./dom.js";
export { Engine } from "./engine/client.js";
export { Figure } from "./figure.js";
export * as mergeMachine from "./figures/merge-machine.js";
export * as opening from "./figures/opening.js";

// The essay's merge machine: a stage of training, with the example and the rules behind it,
// the merges so far, and a new word cut by them.
import { row, tilesAt } from "../components/row.js";
import { face, spoken } from "../components/tile.js";
import { all, el, fill, slot } from "../dom.js";
import { sentence } from "../sentences.js";
import { counted } from "../wording.js";
import { listen as listenToControls } from "./merge-controls.js";
import { narration } from "./merge-narration.js";
import { drawStage } from "./merge-stage.js";

export { follow, refused } from "./merge-stage.js";

/**
 * @typedef {import("../components/tile.js").Tile} Tile
 * @typedef {import("./merge-narration.js").Run & {cut: Tile[][]}} Run
 * @typedef {import("./merge-stage.js").State & {counts: boolean, rules: string[]}} State
 */

const BYTES = 2 ** 8;

/** @param {HTMLElement} root One for each of the state's `rules`, in their order. */
const ruleSelects = (root) => /** @type {HTMLSelectElement[]} */ (all(root, ".rules select"));

/**
 * The option for the example that the machine holds. A book is credited only for its own corpus
 * under its own rules, so this follows from the state, and is no part of it.
 * @param {HTMLElement} root
 * @param {State} state
 */
function exampleOf(root, { corpus, counts, rules }) {
  return all(root, "[data-example]").find((option) => {
    const example = JSON.parse(option.dataset.example ?? "");
    const readAlike = counts || !example.counts;
    return example.corpus === corpus && readAlike && String(example.rules) === String(rules);
  });
}

/** @param {Tile} made */
function mergeItem({ born, parents = [] }) {
  return el(
    "li",
    {},
    el("span", { class: "unseen" }, parents.map(spoken).join(" plus ")),
    el("span", { class: "count", "aria-hidden": "true" }, born),
    el("span", { class: "word", "aria-hidden": "true" }, face(parents[0]), "+", face(parents[1])),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Run} run
 * @param {State} state
 * @param {number} step
 */
function drawAroundStage(root, run, state, step) {
  const made = run.tiles.slice(run.firstSymbols, run.firstSymbols + step);
  fill(root, "merges", made.map(mergeItem));

  const cut = tilesAt(run.cut, step);
  fill(root, "cut", cut.length > 0 && row(cut));
  const merges = counted(step, "merge");
  const unknown = cut.flat().some((tile) => tile.unknown);
  fill(root, "cut-size", sentence(root, unknown ? "cut-unknown" : "cut-with", { merges }));

  const [, base, endMark, ties] = state.rules;
  const note = base === "bytes" ? `bytes-${endMark}` : run.unusedSymbols && "unused";
  fill(root, "shelf-note", note ? sentence(root, note, { bytes: BYTES, merges }) : null);

  const bookEnd = Number(exampleOf(root, state)?.dataset.merges);
  fill(root, "narration", narration(root, run, step, { guess: state.guess, base, ties, bookEnd }));
}

/**
 * @param {HTMLElement} root
 * @param {Run} run
 * @param {State} state
 */
export function draw(root, run, state) {
  drawStage(root, run, state, (step) => drawAroundStage(root, run, state, step));
}

/** @param {import("../figure.js").Figure} figure */
export function listen(figure) {
  const { root } = figure;
  const example = /** @type {HTMLSelectElement} */ (slot(root, "example"));
  listenToControls(figure);

  root.addEventListener("figure-change", () => {
    const state = /** @type {State} */ (figure.state);
    example.value = exampleOf(root, state)?.getAttribute("value") ?? "own";
    for (const credit of all(root, "[data-credit]")) {
      credit.hidden = credit.dataset.credit !== example.value;
    }
    for (const [i, select] of ruleSelects(root).entries()) select.value = state.rules[i];
    slot(root, "counts").hidden = !/\d/.test(state.corpus);
  });
  example.addEventListener("change", () => {
    figure.replace(JSON.parse(example.selectedOptions[0].dataset.example ?? ""));
  });
  slot(root, "rules").addEventListener("change", () => {
    figure.update({ rules: ruleSelects(root).map(({ value }) => value) });
  });

  // A link from before there were counts means plain text, so they start only once someone types.
  let countsDeclined = false;
  slot(root, "counts").addEventListener("change", () => {
    countsDeclined = !figure.state.counts;
  });
  slot(root, "typed").addEventListener("input", (event) => {
    const corpus = /** @type {HTMLTextAreaElement} */ (event.target).value;
    figure.update({ corpus, counts: /\d/.test(corpus) && !countsDeclined });
  });

  // The first Merge does not wait for this.
  import("./merge-onward.js").then(({ offerOnward }) => offerOnward(figure));
}

/**
 * The projector's step.
 * @param {import("../figure.js").Figure} figure
 * @param {1 | -1} by
 */
export function step({ root }, by) {
  slot(root, by > 0 ? "merge" : "back").click();
}

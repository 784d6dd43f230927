// One stage of training: the corpus, the table of pairs and the vocabulary.
// The essay's merge machine and the student's both draw it.
import { listButton } from "../components/list.js";
import { resort, slideTogether, withMotion } from "../components/motion.js";
import { patch } from "../components/patch.js";
import { row } from "../components/row.js";
import { face, isRightToLeft, spoken } from "../components/tile.js";
import { all, el, fill, slot } from "../dom.js";
import { counted, number, times } from "../wording.js";
import { hasStrayed, within } from "./merge-controls.js";

/**
 * @typedef {import("../components/tile.js").Tile} Tile
 *
 * @typedef {object} Stage Symbols are indexes into the answer's tiles.
 * @property {number[][]} words Each distinct word.
 * @property {[number, number, number][]} table Left, right and count, the top pair first.
 * @property {number} length
 * @property {number} greedyLength The length, had the top pair been taken up to the stall.
 * @property {{row: number, tied: number, rivals?: Record<string, number>}} [merge]
 *   The row of the table that is merged next, and the rows that other tie-breaks would take.
 *
 * @typedef {object} Run
 * @property {Tile[]} tiles
 * @property {number} firstSymbols
 * @property {number} [unusedSymbols] First symbols that the corpus lacks, and `tiles` leaves out.
 * @property {number[]} order
 * @property {number[] | null} [counts] Each word's count, if the corpus was typed with them.
 * @property {Stage[]} stages
 * @property {number} [greedyStall] The last merge that counts in a race.
 *
 * @typedef {{corpus: string, picks: (string[] | null)[], step: number, guess: boolean}} State
 */

/** @type {WeakMap<HTMLElement, {corpus: string, step: number}>} */
const lastDrawn = new WeakMap();

/** @param {Run} run How many first symbols each tile covers. */
function widths({ firstSymbols, stages }) {
  const found = Array(firstSymbols).fill(1);
  for (const { table, merge } of stages) {
    if (merge) found.push(found[table[merge.row][0]] + found[table[merge.row][1]]);
  }
  return found;
}

/**
 * @param {Run} run
 * @param {Stage} stage
 */
function corpusRow(run, stage) {
  const { tiles, order, counts } = run;
  const width = widths(run);
  const words = order.map((place) => {
    let edge = 0;
    return stage.words[place].map((index) => {
      const start = edge;
      edge += width[index] || 1; // a student's code can make a symbol by no merge
      return /** @type {Tile} */ ({ ...tiles[index], span: [start, edge] });
    });
  });
  const drawn = row(words, { label: `The corpus, as ${counted(stage.length, "tile")}` });
  all(drawn, ".word").forEach((word, i) => {
    // Each word keeps the room that it started with, so merges happen in place.
    word.setAttribute("style", `--first-symbols: ${words[i].at(-1)?.span?.[1]}`);
    word.classList.toggle("in-pieces", !stage.merge && words[i].length > 1);
    if (counts) word.before(el("span", { class: "count" }, `${number(counts[i])} ×`));
  });
  drawn.classList.toggle("counted", Boolean(counts));
  return drawn;
}

/**
 * @param {Run} run
 * @param {Stage} stage
 * @param {boolean} guess Hide the counts, and the order that would give them away.
 */
function pairButtons({ tiles }, stage, guess) {
  const top = stage.table[0]?.[2];
  const rows = guess ? stage.table.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]) : stage.table;
  return rows.map(([left, right, count], i) => {
    const pair = [tiles[left], tiles[right]];
    return listButton(
      {
        class: !guess && i === 0 && count > 1 ? "pair top" : "pair",
        tabindex: i ? -1 : 0,
        "data-key": JSON.stringify(pair.map((tile) => tile.symbol)),
        said: `${pair.map(spoken).join(" plus ")}${guess ? "" : `, ${times(count)}`}`,
        style: `--share: ${guess ? 0 : (count / top).toFixed(2)}`,
      },
      el("span", { class: "word", dir: isRightToLeft(pair) && "rtl" }, pair.map(face)),
      el("span", { class: "count" }, guess ? "?" : number(count)),
    );
  });
}

/**
 * @param {HTMLElement} root
 * @param {Run} run
 * @param {number} step
 * @param {boolean} guess
 */
function drawParts(root, run, step, guess) {
  const stage = run.stages[step];
  patch(root, "corpus", corpusRow(run, stage));
  fill(root, "pairs", pairButtons(run, stage, guess));

  const shelf = run.tiles.slice(0, run.firstSymbols + step);
  const size = counted(shelf.length + (run.unusedSymbols ?? 0), "symbol");
  const label = `The vocabulary: ${size}`;
  const shelved = row(
    shelf.map((tile) => [tile]),
    { label },
  );
  patch(root, "shelf", shelved);
  fill(root, "shelf-size", size);
  const racing = hasStrayed(run, step) && step <= (run.greedyStall ?? step);
  fill(
    root,
    "length",
    racing
      ? `you ${number(stage.length)} tiles, algorithm ${number(stage.greedyLength)}`
      : counted(stage.length, "tile"),
  );
  for (const [names, idle] of /** @type {const} */ ([
    [["merge", "play"], !stage.merge],
    [["back", "reset"], step === 0],
  ])) {
    for (const name of names) slot(root, name).setAttribute("aria-disabled", String(idle));
  }
}

/**
 * @param {HTMLElement} root
 * @param {Run} run
 * @param {State} state
 * @param {(step: number) => void} drawRest What else this machine shows.
 */
export function drawStage(root, run, { corpus, step: wanted, guess }, drawRest) {
  const step = within(run, wanted);
  const last = lastDrawn.get(root) ?? { corpus, step: 0 };
  lastDrawn.set(root, { corpus, step });

  const pairs = slot(root, "pairs");
  const rows = all(root, "[data-slot=corpus], [data-slot=cut]");
  const merged = last.corpus === corpus && step === last.step + 1;
  withMotion(merged ? [...rows.map(slideTogether), resort(pairs)] : [], () => {
    drawParts(root, run, step, guess);
    drawRest(step);
    // Last, since scrolling lays the page out.
    pairs.scrollTo?.(0, 0);
    for (const growing of all(root, "[data-slot=shelf], [data-slot=merges]")) {
      growing.scrollTo?.(0, growing.scrollHeight);
    }
  });
}

/** Without a run there is nothing to step through. @param {HTMLElement} root */
export function refused(root) {
  for (const name of ["merge", "play"]) slot(root, name).setAttribute("aria-disabled", "true");
}

/** @param {Partial<State>} change */
export function follow(change) {
  return ["corpus", "counts", "rules"].some((key) => key in change) ? { picks: [], step: 0 } : {};
}

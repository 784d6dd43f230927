import { listButton, walkWithArrows } from "../components/list.js";
import { slideTogether, withMotion } from "../components/motion.js";
import { followCorpus } from "../components/own-corpus.js";
import { row, spacer, tilesAt } from "../components/row.js";
import { face, spoken } from "../components/tile.js";
import { el, fill, hit, reveal, slot } from "../dom.js";
import { sentence, spaced } from "../sentences.js";
import { counted, number } from "../wording.js";

/**
 * @typedef {import("../components/tile.js").Tile} Tile
 * @typedef {{words: Tile[][], fired: Tile[], verdict: string}} Answer
 * @typedef {object} State
 * @property {string} word
 * @property {string} vocabulary
 * @property {number | null} replay How many of the merges to apply; null for all.
 */

const REPLAY_INTERVAL = 800;
const MOST_NAMED = 3;
/** @type {WeakMap<HTMLElement, Answer>} */
const lastDrawn = new WeakMap();

/**
 * @param {HTMLElement} root
 * @param {string} verdict The name of one of the template's sentences.
 * @param {Tile[]} tiles
 */
function said(root, verdict, tiles) {
  const strange = new Map(tiles.filter((tile) => tile.unknown).map((tile) => [tile.symbol, tile]));
  const more = strange.size - MOST_NAMED;
  const unknown = spaced(
    ...[...strange.values()].slice(0, MOST_NAMED).map(face),
    more > 0 && sentence(root, "and-more", { more }),
  );
  const count = tiles.length > 0 && el("strong", {}, `${counted(tiles.length, "token")}.`);
  return spaced(count, sentence(root, verdict, { unknown }));
}

/**
 * @param {Tile} made
 * @param {number} place
 * @param {number} applied
 */
function firedButton(made, place, applied) {
  const [left, right] = made.parents ?? [];
  return listButton(
    {
      class: place > applied ? "entry to-come" : "entry",
      tabindex: place === Math.max(applied, 1) ? 0 : -1,
      "data-key": place,
      "aria-pressed": String(place === applied),
      said: `${made.born}: ${spoken(left)} plus ${spoken(right)}`,
    },
    el("span", { class: "count" }, number(made.born ?? 0)),
    el("span", {}, face(left), " + ", face(right)),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Answer} answer
 * @param {State} state
 */
export function draw(root, answer, { replay }) {
  const { words, fired, verdict } = answer;
  const applied = Math.max(0, Math.min(Math.trunc(replay ?? Infinity), fired.length));
  const cut = tilesAt(words, fired[applied - 1]?.born ?? 0);
  const drawTiles = () => fill(root, "tiles", row(cut, { ids: true }));
  if (lastDrawn.get(root) === answer) withMotion([slideTogether(slot(root, "tiles"))], drawTiles);
  else {
    drawTiles();
    fill(root, "spacer", spacer(tilesAt(words, 0), { ids: true }));
  }
  lastDrawn.set(root, answer);

  const replaying = sentence(root, "replaying", {
    applied,
    merges: counted(fired.length, "merge"),
  });
  fill(root, "verdict", applied < fired.length ? replaying : said(root, verdict, cut.flat()));
  const buttons = fired.map((made, i) => firedButton(made, i + 1, applied));
  const none = el("p", { class: "hint" }, sentence(root, "none-fired"));
  const list = fill(root, "fired", buttons.length ? buttons : none);
  if (replay !== null) reveal(list, buttons[Math.max(applied - 1, 0)]);
  slot(root, "replay").setAttribute("aria-disabled", String(!fired.length));
}

/** @param {Partial<State>} change */
export function follow(change) {
  return "word" in change || "vocabulary" in change ? { replay: null } : {};
}

/** @param {import("../figure.js").Figure} figure */
export function listen(figure) {
  const { root } = figure;
  let timer = 0;
  /** @param {number} applied */
  function replayFrom(applied) {
    figure.update({ replay: applied });
    if (applied < figure.answer.fired.length) {
      timer = window.setTimeout(() => replayFrom(applied + 1), REPLAY_INTERVAL);
    }
  }
  root.addEventListener("figure-change", () => clearTimeout(timer));
  slot(root, "replay").addEventListener("click", () => replayFrom(0));
  slot(root, "fired").addEventListener("click", (event) => {
    const place = hit(event, ".entry")?.dataset.key;
    if (place) figure.update({ replay: Number(place) });
  });
  walkWithArrows(slot(root, "fired"));
  followCorpus(figure);
}

/**
 * The projector's step. A word that is cut already starts again from its characters.
 * @param {import("../figure.js").Figure} figure
 * @param {1 | -1} by
 */
export function step(figure, by) {
  const fired = figure.answer.fired.length;
  const { replay } = figure.state;
  const next = replay === null && by > 0 ? 0 : Math.min(replay ?? fired, fired) + by;
  figure.update({ replay: Math.max(0, Math.min(next, fired)) });
}

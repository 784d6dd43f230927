// Making a link from figures, and setting figures from a link.
import { figures } from "../live-figures.js";
import { isBeside } from "../tries/view.js";
import { BadLink, DAMAGED, readFragment, writeFragment } from "./link-format.js";
import { checked } from "./link-values.js";
import { warn } from "./warning.js";

/** @typedef {import("../figure.js").Figure} Figure */

/**
 * It holds whole states, so that it does not depend on this release's defaults.
 * @param {Figure[]} chosen The link opens at the first.
 */
export function fragmentOf(chosen) {
  const states = Object.fromEntries(chosen.map((figure) => [figure.name, figure.state]));
  return writeFragment(chosen[0].name, states);
}

/**
 * @param {string} fragment
 * @param {(figure: Figure, state: import("../figure.js").State) => ReturnType<Figure["update"]>} set
 *   Updates a figure, and gives what its `update` gave.
 */
export async function openLink(fragment, set) {
  const at = figures.get(fragment.split("/")[1]);
  /** @param {Figure | undefined} figure @param {string} why */
  function fallBack(figure, why) {
    if (figure) set(figure, figure.firstState);
    warn(figure?.root, figure ? `${why} The figure shows its default.` : why);
  }
  /** @param {Figure} figure @param {import("../figure.js").State} state */
  async function show(figure, state) {
    try {
      const failure = await set(figure, state);
      if (failure?.name !== "Refusal") return;
      const cause = failure.message.split(/(?<=\.) /)[0]; // its advice is for one who is typing
      fallBack(figure, `This link cannot be shown. ${cause}`);
    } catch {
      fallBack(figure, DAMAGED);
    }
  }

  try {
    const given = await readFragment(fragment);
    if (!at) throw new BadLink("This link is for a figure that this page does not have.");
    const named = [...figures.values()].filter(({ name }) => Object.hasOwn(given, name));
    const states = named.map((figure) => checked(figure, given[figure.name]));
    for (const [i, figure] of named.entries()) show(figure, states[i]);
    if (figures.size > 1) {
      const place = isBeside(at.root) ? at.root.closest(".spread") : at.root;
      place?.scrollIntoView({ block: at.name === "opening" ? "nearest" : "start" });
      at.root.focus({ preventScroll: true });
    }
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    fallBack(at, error.message);
  }
}

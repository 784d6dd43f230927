/** @type {Map<string, import("./figure.js").Figure>} This page's live figures, by name. */
export const figures = new Map();

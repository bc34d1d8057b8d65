// The icons of the buttons, and the row of stars.

import { make, makeSvg } from "./dom.mjs";

/** Strokes in a square of 24 units. */
const ICONS = {
    back: "M15 5 8 12l7 7",
    check: "m5 12.5 4.5 4.5L19 7.5",
    cross: "m6 6 12 12M18 6 6 18",
    flag: "M6 21V4h12l-3 4.5 3 4.5H6",
    grid: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
    help: "M8.5 8.5a3.5 3.5 0 1 1 5.2 3C12.6 12.2 12 13 12 14.5M12 18.8v.2",
    hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    restart: "M5.5 8A7.5 7.5 0 1 1 4.6 13.5M5 3.5V8.5h5",
    send: "M21 3 3 10.5l7.5 3L13.5 21zM10.5 13.5 21 3",
    star: "m12 2.8 2.9 5.9 6.5.9-4.7 4.6 1.1 6.4L12 17.6l-5.8 3 1.1-6.4L2.6 9.6l6.5-.9z",
    undo: "M8 5 3.5 9.5 8 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
    zoomIn: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21M8 10.5h5M10.5 8v5",
    zoomOut: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21M8 10.5h5",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
    const attributes = { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
    return makeSvg("svg", attributes, makeSvg("path", { d: ICONS[name] }));
}

/**
 * @param {number} earned
 * @param {number} most
 */
export function starRow(earned, most) {
    const stars = Array.from({ length: most }, () => icon("star"));
    for (const star of stars.slice(0, earned)) star.classList.add("earned");
    return make("span", { class: "stars", role: "img", "aria-label": `${earned} of ${most} stars` }, ...stars);
}

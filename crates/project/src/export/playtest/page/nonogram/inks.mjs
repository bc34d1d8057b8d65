// A nonogram's inks. Where there are several, each has a symbol too, so that nobody need tell them apart by colour.

import { makeSvg } from "../ui/dom.mjs";

/** @import { Game } from "#cluefall" */

/**
 * @typedef {object} Ink
 * @property {string} key The character that stands for it in a move.
 * @property {string} color
 * @property {string} contrast A colour that shows on it.
 * @property {string} name
 * @property {{ outline: string, path: Path2D, isHollow: boolean } | null} symbol It spans -1 to 1.
 */

/** Each comes solid and then hollow, which is enough for the most inks that a puzzle can have. */
const SHAPES = Object.entries({
    circle: "M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0 -1.7 0Z",
    triangle: "M0 -.9L1 .8H-1Z",
    square: "M-.75 -.75H.75V.75H-.75Z",
    plus: "M-.3 -1H.3V-.3H1V.3H.3V1H-.3V.3H-1V-.3H-.3Z",
    diamond: "M0 -1L.8 0L0 1L-.8 0Z",
    bar: "M-1 -.35H1V.35H-1Z",
    wedge: "M0 .9L1 -.8H-1Z",
    post: "M-.35 -1H.35V1H-.35Z",
    hourglass: "M-.8 -.9H.8L-.8 .9H.8Z",
});
export const HOLLOW_WIDTH = 0.3;

/**
 * Black or white, whichever shows on a colour.
 * @param {string} color As `#rrggbb`.
 */
export function contrastTo(color) {
    const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
    return 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "#14122b" : "#ffffff";
}

/**
 * The inks that a puzzle's clues use.
 * @param {Game} game
 * @returns {Ink[]}
 */
export function inksOf(game) {
    const clues = game.clues().filter((clue) => clue.length > 0);
    const used = game.colors.slice(1).filter((color) => clues.some((clue) => clue.color === color.name));
    return used.map(({ key, name: color }, index) => {
        const [shape, outline] = SHAPES[index % SHAPES.length];
        const isHollow = index >= SHAPES.length;
        const ink = { key, color, contrast: contrastTo(color) };
        if (used.length === 1) return { ...ink, name: "filled", symbol: null };
        const symbol = { outline, path: new Path2D(outline), isHollow };
        return { ...ink, name: isHollow ? `hollow ${shape}` : shape, symbol };
    });
}

/**
 * An ink's picture for its button.
 * @param {Ink} ink
 */
export function swatch({ color, contrast, symbol }) {
    const tile = { x: "-2", y: "-2", width: "4", height: "4", rx: "0.7", stroke: "#fff", "stroke-width": "0.25" };
    const picture = makeSvg("svg", { class: "swatch", viewBox: "-2.2 -2.2 4.4 4.4", "aria-hidden": "true" });
    picture.append(makeSvg("rect", { ...tile, fill: color }));
    if (!symbol) return picture;
    const [fill, stroke] = symbol.isHollow ? ["none", contrast] : [contrast, "none"];
    picture.append(makeSvg("path", { d: symbol.outline, fill, stroke, "stroke-width": `${HOLLOW_WIDTH}` }));
    return picture;
}

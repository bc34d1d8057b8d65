// The chequered floor of a board, whose outline follows its holes.

/** @import { Cell } from "#cluefall" */

const BASE = "#272c48";
const CHEQUER = "#303657";
const RIM = "#59639f";
const RIM_WIDTH = 0.06;
const RADIUS = 0.15;

export class Backdrop {
    /** All its cells as one shape. */
    outline;
    #rim;
    #squares = new Path2D();

    /** @param {Cell[]} cells */
    constructor(cells) {
        this.cells = cells.filter((cell) => !cell.isHole);
        this.outline = union(this.cells, 0);
        this.#rim = union(this.cells, RIM_WIDTH);
        for (const { x, y } of this.cells) {
            if (x % 2 === y % 2) this.#squares.roundRect(x + 0.01, y + 0.01, 0.98, 0.98, RADIUS);
        }
    }

    /** @param {CanvasRenderingContext2D} context Its unit is a cell. */
    draw(context) {
        context.fillStyle = RIM;
        context.fill(this.#rim);
        context.fillStyle = BASE;
        context.fill(this.outline);
        context.fillStyle = CHEQUER;
        context.fill(this.#squares);
    }
}

/**
 * The cells as one shape with rounded outer corners, grown on every side by `margin`.
 * @param {Cell[]} cells
 * @param {number} margin
 */
function union(cells, margin) {
    const places = new Set(cells.map(({ x, y }) => `${x},${y}`));
    const path = new Path2D();
    for (const { x, y } of cells) {
        /** @type {(dx: number, dy: number) => number} */
        const radius = (dx, dy) => margin + (places.has(`${x + dx},${y}`) || places.has(`${x},${y + dy}`) ? 0 : RADIUS);
        const corners = [radius(-1, -1), radius(1, -1), radius(1, 1), radius(-1, 1)];
        path.roundRect(x - margin, y - margin, 1 + 2 * margin, 1 + 2 * margin, corners);
    }
    return path;
}

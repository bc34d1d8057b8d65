// Which part of a nonogram is in view, and how large. The clues stay at the edges while the cells move under them.

/** @import { Point } from "#cluefall" */
/** @import { Grid } from "./grid.mjs" */

const LARGEST_FIT = 60;
const LARGEST_ZOOM = 48;
const MARGIN = 6;
/** The most of the view that the clues take. More than fit can be scrolled. */
const CLUE_SHARE = 0.38;
/** The pixels along its line that a clue may take, and those that it needs to be read. */
const WIDEST_CLUE = 30;
const READABLE_CLUE = 13;

/** One direction of the view, in CSS pixels. */
export class Axis {
    /** The canvas's length. */
    length = 0;
    /** Where the clues begin, where the cells in view begin, and where they end. */
    start = 0;
    cellsStart = 0;
    end = 0;
    /** The room for one clue. */
    clueStep = 0;
    /** How far the cells and the clues are scrolled. */
    pan = 0;
    cluePan = 0;
    #cells;
    #clues;

    /**
     * @param {number} cells
     * @param {number} clues The most clues that lie end to end in this direction.
     */
    constructor(cells, clues) {
        this.#cells = cells;
        this.#clues = clues;
    }

    /** Where the first cell begins. */
    get origin() {
        return this.cellsStart - this.pan;
    }

    /**
     * Lays it out for a size of cell, and returns whether all the cells fit.
     * @param {number} size
     */
    layOut(size) {
        const room = this.length - 2 * MARGIN;
        const most = room * CLUE_SHARE;
        this.clueStep = Math.min(size * 0.85, WIDEST_CLUE, Math.max(READABLE_CLUE, most / this.#clues));
        const clues = this.#clues * this.clueStep + 4;
        const gutter = Math.min(clues, most + 4);
        const whole = gutter + this.#cells * size;
        this.start = Math.round(MARGIN + Math.max(0, room - whole) / 2);
        this.cellsStart = this.start + gutter;
        this.end = this.start + Math.min(whole, room);
        this.pan = Math.max(0, Math.min(this.pan, whole - room));
        this.cluePan = Math.max(0, Math.min(this.cluePan, clues - gutter));
        return whole <= room;
    }

    /**
     * The first cell in view, and the one after the last.
     * @param {number} size
     */
    visible(size) {
        return [Math.floor(this.pan / size), Math.min(this.#cells, Math.ceil((this.end - this.origin) / size))];
    }
}

export class Camera {
    /** A cell's side. */
    size = 1;
    /** The side at which the whole puzzle shows. */
    #fit = 1;

    /** @param {Grid} grid */
    constructor(grid) {
        const most = (/** @type {unknown[][]} */ lines) => Math.max(...lines.map((clues) => clues.length));
        this.x = new Axis(grid.width, most(grid.rows));
        this.y = new Axis(grid.height, most(grid.columns));
    }

    /**
     * @param {number} width
     * @param {number} height
     */
    resize(width, height) {
        if (width === this.x.length && height === this.y.length) return;
        const wasFitted = this.size === this.#fit;
        const pans = [this.x.pan, this.y.pan];
        this.x.length = width;
        this.y.length = height;
        this.#fit = LARGEST_FIT;
        while (this.#fit > 1 && !(this.x.layOut(this.#fit) && this.y.layOut(this.#fit))) this.#fit -= 0.25;
        this.size = wasFitted ? this.#fit : Math.max(this.size, this.#fit);
        [this.x.pan, this.y.pan] = pans;
        this.#layOut();
    }

    /**
     * A point of the canvas, in cells.
     * @param {Point} point
     */
    toCells({ x, y }) {
        return { x: (x - this.x.origin) / this.size, y: (y - this.y.origin) / this.size };
    }

    /** @param {Point} point */
    isOnCells({ x, y }) {
        return x >= this.x.cellsStart && x < this.x.end && y >= this.y.cellsStart && y < this.y.end;
    }

    /**
     * @param {number} factor
     * @param {Point} about The point that stays where it is.
     */
    zoom(factor, about = { x: (this.x.cellsStart + this.x.end) / 2, y: (this.y.cellsStart + this.y.end) / 2 }) {
        const cell = this.toCells(about);
        this.size = Math.max(this.#fit, Math.min(this.size * factor, LARGEST_ZOOM));
        this.#layOut();
        this.x.pan = this.x.cellsStart + cell.x * this.size - about.x;
        this.y.pan = this.y.cellsStart + cell.y * this.size - about.y;
        this.#layOut();
    }

    /**
     * Drags the view. A drag that began on the clues scrolls those, along their lines.
     * @param {Point} by
     * @param {Point} [from]
     */
    drag(by, from) {
        for (const way of /** @type {const} */ (["x", "y"])) {
            if (from && from[way] < this[way].cellsStart) this[way].cluePan += by[way];
            else this[way].pan -= by[way];
        }
        this.#layOut();
    }

    /**
     * Scrolls just enough to show a cell.
     * @param {Point} cell
     */
    reveal(cell) {
        for (const way of /** @type {const} */ (["x", "y"])) {
            const axis = this[way];
            const least = (cell[way] + 1.5) * this.size - (axis.end - axis.cellsStart);
            axis.pan = Math.min(Math.max(axis.pan, least), (cell[way] - 0.5) * this.size);
        }
        this.#layOut();
    }

    #layOut() {
        this.x.layOut(this.size);
        this.y.layOut(this.size);
    }
}

// Turns the pointers and the keys into strokes, zooming and panning.

import { ARROWS, Cursor } from "../ui/cursor.mjs";
import { CROSS, EMPTY } from "./grid.mjs";

/** @import { Game, Point } from "#cluefall" */
/** @import { Surface } from "../ui/surface.mjs" */
/** @import { Camera } from "./camera.mjs" */
/** @import { Grid } from "./grid.mjs" */

/**
 * @typedef {object} Puzzle What the input acts on.
 * @property {Game} game
 * @property {Grid} grid
 * @property {Camera} camera
 * @property {() => string | null} tool The mark that strokes make, or null if a drag pans.
 * @property {(mark: string) => void} chooseTool
 * @property {(move: string) => void} play
 * @property {() => void} undo
 * @property {(cell: Point) => void} describe Tells a screen reader of a cell and its clues.
 */

export const GRID_KEYS =
    "The arrow keys move the cursor. Space uses the tool, and X crosses a cell. With Shift, the arrow keys copy the " +
    "cell's mark along. The digits choose a colour, U undoes, and + and - zoom.";

export const ZOOM_STEP = 1.5;

export class GridInput {
    /** The mark of the stroke so far. */
    strokeMark = EMPTY;
    /** @type {Point | null} The cell under the pointer or the cursor. */
    active = null;
    #surface;
    #puzzle;
    /** @type {Map<number, Point>} The pointers that are down. */
    #pointers = new Map();
    #isStroking = false;
    /** @type {Point} */
    #pressedAt = { x: 0, y: 0 };

    /**
     * @param {Surface} surface
     * @param {Puzzle} puzzle
     */
    constructor(surface, puzzle) {
        const { canvas } = surface;
        this.cursor = new Cursor(canvas);
        this.#surface = surface;
        this.#puzzle = puzzle;
        /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, use: (event: HTMLElementEventMap[Type]) => void) => void} */
        const listen = (type, use) =>
            canvas.addEventListener(type, (event) => {
                use(event);
                surface.redraw();
            });
        listen("pointerdown", (event) => this.#press(event));
        listen("pointermove", (event) => this.#move(event));
        listen("pointerup", (event) => this.#release(event));
        listen("pointercancel", (event) => {
            this.#pointers.delete(event.pointerId);
            this.#dropStroke();
        });
        listen("pointerleave", () => Object.assign(this, { active: null }));
        listen("wheel", (event) => this.#scroll(event));
        listen("keydown", (event) => this.#onKey(event) && event.preventDefault());
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const { camera, game, tool } = this.#puzzle;
        const point = this.#surface.pointOf(event);
        this.#surface.canvas.setPointerCapture(event.pointerId);
        this.#pointers.set(event.pointerId, point);
        this.#pressedAt = point;
        // A second finger turns a stroke into a pinch.
        this.#dropStroke();
        const mark = [tool(), null, CROSS].at(event.button);
        const canStroke = this.#pointers.size === 1 && camera.isOnCells(point) && game.status().outcome === "playing";
        if (mark && canStroke) this.#beginStroke(camera.toCells(point), mark);
        this.#hover(point);
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const { camera, game } = this.#puzzle;
        const point = this.#surface.pointOf(event);
        const before = this.#pointers.get(event.pointerId);
        this.#hover(point);
        if (!before) return;
        const [, other] = [...this.#pointers].find(([id]) => id !== event.pointerId) ?? [];
        const by = { x: point.x - before.x, y: point.y - before.y };
        this.#pointers.set(event.pointerId, point);
        if (this.#isStroking) {
            game.drag(...this.#cellsInView(point));
        } else if (other) {
            const spread = (/** @type {Point} */ { x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y));
            camera.drag({ x: by.x / 2, y: by.y / 2 });
            camera.zoom(spread(point) / spread(before), { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
        } else {
            camera.drag(by, this.#pressedAt);
        }
    }

    /** @param {PointerEvent} event */
    #release(event) {
        this.#pointers.delete(event.pointerId);
        if (this.#isStroking) this.#endStroke(...this.#cellsInView(this.#surface.pointOf(event)));
    }

    /**
     * A point in cells. It is kept in view, so that a stroke marks nothing unseen.
     * @param {Point} point
     * @returns {[number, number]}
     */
    #cellsInView(point) {
        const { camera } = this.#puzzle;
        const within = (/** @type {"x" | "y"} */ way) =>
            Math.max(camera[way].cellsStart, Math.min(point[way], camera[way].end - 0.5));
        const { x, y } = camera.toCells({ x: within("x"), y: within("y") });
        return [x, y];
    }

    /** @param {Point} point */
    #hover(point) {
        const { camera } = this.#puzzle;
        this.active = camera.isOnCells(point) ? cellAt(camera.toCells(point)) : null;
    }

    /** @param {WheelEvent} event */
    #scroll(event) {
        const { camera } = this.#puzzle;
        const point = this.#surface.pointOf(event);
        event.preventDefault();
        // A touchpad's pinch comes as a wheel with Ctrl.
        if (event.ctrlKey) camera.zoom(Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), point);
        else camera.drag({ x: -event.deltaX, y: -event.deltaY }, point);
    }

    /**
     * @param {Point} at
     * @param {string} mark
     */
    #beginStroke(at, mark) {
        const { game, grid } = this.#puzzle;
        const cell = cellAt(at);
        this.strokeMark = grid.markAt(cell) === mark && !grid.isGiven(cell) ? EMPTY : mark;
        this.#isStroking = true;
        game.chooseMark(mark);
        game.press(at.x, at.y);
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    #endStroke(x, y) {
        this.#isStroking = false;
        const move = this.#puzzle.game.release(x, y);
        if (move) this.#puzzle.play(move.text);
    }

    #dropStroke() {
        this.#isStroking = false;
        this.#puzzle.game.cancel();
    }

    /**
     * Returns whether the key was used.
     * @param {KeyboardEvent} event
     */
    #onKey({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
        const { camera, grid, tool, chooseTool, undo } = this.#puzzle;
        const letter = key.toLowerCase();
        const step = ARROWS[key];
        const ink = /^\d$/.test(key) ? grid.inks.at((Number(key) + 9) % 10) : undefined;
        if (letter === (ctrlKey || metaKey ? "z" : "u")) undo();
        else if (ctrlKey || metaKey || altKey) return false;
        else if (step) this.#step(step, shiftKey);
        else if (ink) chooseTool(ink.key);
        else if (key === "+" || key === "=") camera.zoom(ZOOM_STEP);
        else if (key === "-") camera.zoom(1 / ZOOM_STEP);
        else if (key === "Escape") this.#dropStroke();
        else if (![" ", "enter", "x"].includes(letter)) return false;
        else if (!repeat) this.#markCursor(letter === "x" ? CROSS : (tool() ?? CROSS));
        this.active = this.cursor.cell;
        camera.reveal(this.cursor.cell);
        return true;
    }

    /**
     * @param {Point} step
     * @param {boolean} copies Whether the new cell gets the mark of the old.
     */
    #step(step, copies) {
        const { grid, describe } = this.#puzzle;
        const from = this.cursor.cell;
        this.cursor.moveTo({ x: from.x + step.x, y: from.y + step.y }, grid);
        if (copies && grid.markAt(from) !== grid.markAt(this.cursor.cell)) this.#markCursor(grid.markAt(from));
        else describe(this.cursor.cell);
    }

    /** @param {string} mark */
    #markCursor(mark) {
        const { cell } = this.cursor;
        this.#beginStroke(cell, mark);
        this.#endStroke(cell.x, cell.y);
        this.#puzzle.describe(cell);
    }
}

/** @param {Point} point */
function cellAt({ x, y }) {
    return { x: Math.floor(x), y: Math.floor(y) };
}

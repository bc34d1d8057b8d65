// Turns the pointer and the keys into the runtime's gestures.

import { ARROWS, Cursor } from "../ui/cursor.mjs";

/** @import { Game, Move, Point } from "#cluefall" */
/** @import { Surface } from "../ui/surface.mjs" */

/**
 * @typedef {object} Board What the input acts on.
 * @property {Game} game
 * @property {() => { left: number, top: number, size: number }} layout
 * @property {() => boolean} begin Returns whether a gesture may begin now.
 * @property {(move: Move | null) => void} gestured The gesture has changed, and may have made a move.
 * @property {(cell: Point) => void} describe Tells a screen reader what is in a cell.
 */

/** @type {Record<string, Point | undefined>} By a key's place, so that they surround S on any layout. */
const DIAGONALS = { KeyQ: { x: -1, y: -1 }, KeyE: { x: 1, y: -1 }, KeyZ: { x: -1, y: 1 }, KeyC: { x: 1, y: 1 } };

export const BOARD_KEYS = {
    swap: "The arrow keys move the cursor. Space picks a piece, and an arrow key then swaps it.",
    collapse: "The arrow keys move the cursor. Space taps a group.",
    link: "The arrow keys, and Q, E, Z and C for diagonals, move the cursor. Space starts a path, and Space ends it.",
};

export class BoardInput {
    #surface;
    #board;
    /** @type {number | null} The id of the pointer that is down. */
    #pointer = null;
    /** Whether the keys are drawing a path. */
    #isLinking = false;

    /**
     * @param {Surface} surface
     * @param {Board} board
     */
    constructor(surface, board) {
        const { canvas } = surface;
        this.cursor = new Cursor(canvas);
        this.#surface = surface;
        this.#board = board;
        canvas.addEventListener("pointerdown", (event) => this.#press(event));
        canvas.addEventListener("pointermove", (event) => {
            if (event.pointerId === this.#pointer) board.gestured(board.game.drag(...this.#cellPoint(event)));
        });
        canvas.addEventListener("pointerup", (event) => {
            if (event.pointerId !== this.#pointer) return;
            this.#pointer = null;
            board.gestured(board.game.release(...this.#cellPoint(event)));
        });
        canvas.addEventListener("pointercancel", () => this.cancel());
        canvas.addEventListener("keydown", (event) => {
            if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#onKey(event)) event.preventDefault();
        });
    }

    /** Drops the gesture and the chosen booster. */
    cancel() {
        this.#pointer = null;
        this.#isLinking = false;
        this.#board.game.cancel();
        this.#board.gestured(null);
    }

    /** @param {PointerEvent} event */
    #press(event) {
        if (event.button !== 0 || !event.isPrimary || !this.#board.begin()) return;
        this.#pointer = event.pointerId;
        this.#isLinking = false;
        this.#surface.canvas.setPointerCapture(event.pointerId);
        this.#board.game.press(...this.#cellPoint(event));
        this.#board.gestured(null);
    }

    /**
     * @param {PointerEvent} event
     * @returns {[number, number]}
     */
    #cellPoint(event) {
        const { x, y } = this.#surface.pointOf(event);
        const { left, top, size } = this.#board.layout();
        return [(x - left) / size, (y - top) / size];
    }

    /**
     * Returns whether the key was used.
     * @param {KeyboardEvent} event
     */
    #onKey({ key, code, repeat }) {
        const step = ARROWS[key] ?? DIAGONALS[code];
        if (step) this.#step(step);
        else if (key === "Escape") this.cancel();
        else if (key !== " " && key !== "Enter") return false;
        else if (!repeat && this.#board.begin()) this.#choose();
        return true;
    }

    #choose() {
        const { game, gestured } = this.#board;
        const { puzzle, chosenBooster } = game.status();
        const at = middleOf(this.cursor.cell);
        if (!this.#isLinking) game.press(...at);
        this.#isLinking = !this.#isLinking && puzzle === "link" && !chosenBooster && game.selection().length > 0;
        gestured(this.#isLinking ? null : game.release(...at));
        if (game.selection().length > 0) this.#board.describe(this.cursor.cell);
    }

    /** @param {Point} step */
    #step(step) {
        const { game, gestured, describe } = this.#board;
        const status = game.status();
        const from = this.cursor.cell;
        const isPicked = game.selection().some(({ x, y }) => x === from.x && y === from.y);
        this.cursor.moveTo({ x: from.x + step.x, y: from.y + step.y }, status);
        const to = this.cursor.cell;
        let move = null;
        if (this.#isLinking && isPicked) {
            game.drag(...middleOf(to));
            // The cursor stays at the end of the path.
            this.cursor.moveTo(game.selection().at(-1) ?? to, status);
            game.drag(...middleOf(this.cursor.cell));
        } else if (isPicked && Math.abs(to.x - from.x) + Math.abs(to.y - from.y) === 1) {
            game.press(...middleOf(to));
            move = game.release(...middleOf(to));
        } else {
            this.#isLinking = false;
        }
        if (!move) describe(this.cursor.cell);
        gestured(move);
    }
}

/**
 * @param {Point} cell
 * @returns {[number, number]}
 */
function middleOf({ x, y }) {
    return [x + 0.5, y + 0.5];
}

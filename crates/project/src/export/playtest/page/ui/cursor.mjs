// The keyboard's cell cursor. It shows from the first key until the next use of a pointer.

import { make } from "./dom.mjs";

/** @import { Point } from "#cluefall" */

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -1 },
    ArrowDown: { x: 0, y: 1 },
};

export class Cursor {
    /** @type {Point} */
    cell = { x: 0, y: 0 };
    root = make("div", { class: "cursor" });

    /** @param {HTMLElement} canvas */
    constructor(canvas) {
        canvas.addEventListener("keydown", () => this.root.classList.add("shown"));
        canvas.addEventListener("keyup", () => this.root.classList.add("shown"));
        canvas.addEventListener("pointerdown", () => this.root.classList.remove("shown"));
    }

    /**
     * Goes to a cell, or the nearest that a grid has.
     * @param {Point} cell
     * @param {{ width: number, height: number }} grid
     */
    moveTo({ x, y }, { width, height }) {
        this.cell = { x: Math.max(0, Math.min(x, width - 1)), y: Math.max(0, Math.min(y, height - 1)) };
    }

    /**
     * Lays it over its cell.
     * @param {{ left: number, top: number, size: number }} grid The grid's corner and a cell's side, in CSS pixels.
     */
    place({ left, top, size }) {
        const { x, y } = this.cell;
        this.root.dataset.cell = `${x},${y}`;
        this.root.style.left = `${left + x * size}px`;
        this.root.style.top = `${top + y * size}px`;
        this.root.style.width = `${size}px`;
    }
}

// Paints a nonogram: its cells, its lines and its clues.

import { CROSS } from "./grid.mjs";
import { contrastTo, HOLLOW_WIDTH } from "./inks.mjs";

/** @import { Clue, Point } from "#cluefall" */
/** @import { Camera } from "./camera.mjs" */
/** @import { Grid } from "./grid.mjs" */
/** @import { Ink } from "./inks.mjs" */

/**
 * @typedef {object} Highlights
 * @property {{ cells: Point[], mark: string }} stroke What the stroke so far would do.
 * @property {{ cell: Point, mark: string } | null} hint
 * @property {Point | null} active The cell whose row and column stand out.
 */

const CLUE_PANELS = ["#e4e7f8", "#d5daf2"];
const ACTIVE_PANEL = "#ffe9a6";
const CLUE_TEXT = "#1d1b3f";
const HINT = "#ff9d1c";
/** Below this many pixels, a cell has no room for a symbol or a thin line. */
const SMALL_CELL = 7;

export class GridPainter {
    #context;
    #grid;
    #camera;
    /** A colour that shows on the paper. */
    #pencil;

    /**
     * @param {CanvasRenderingContext2D} context Its unit is a CSS pixel.
     * @param {Grid} grid
     * @param {Camera} camera
     */
    constructor(context, grid, camera) {
        this.#context = context;
        this.#grid = grid;
        this.#camera = camera;
        this.#pencil = contrastTo(grid.paper);
    }

    /**
     * @param {Highlights} highlights
     * @param {boolean} isSolved Whether to show the picture with nothing over it.
     */
    paint({ stroke, hint, active }, isSolved) {
        const context = this.#context;
        const { x, y, size } = this.#camera;
        context.save();
        context.beginPath();
        context.rect(x.cellsStart, y.cellsStart, x.end - x.cellsStart, y.end - y.cellsStart);
        context.clip();
        context.fillStyle = this.#grid.paper;
        context.fill();
        const [left, right] = x.visible(size);
        const [top, bottom] = y.visible(size);
        for (let row = top; row < bottom; row++) {
            for (let column = left; column < right; column++) {
                const cell = { x: column, y: row };
                this.#paintMark(cell, this.#grid.markAt(cell), isSolved);
            }
        }
        if (!isSolved) {
            for (const cell of stroke.cells) this.#paintOver(cell, stroke.mark, 0.8);
            if (hint) this.#paintOver(hint.cell, hint.mark, 0.45);
            this.#paintLines();
            if (hint) this.#paintFrame(hint.cell);
        }
        context.restore();
        this.#paintClues("y", this.#grid.rows, active?.y);
        this.#paintClues("x", this.#grid.columns, active?.x);
        if (stroke.cells.length > 1) this.#paintCount(stroke.cells.length);
    }

    /** @param {Point} cell */
    #cornerOf({ x, y }) {
        const camera = this.#camera;
        return [camera.x.origin + x * camera.size, camera.y.origin + y * camera.size];
    }

    /**
     * @param {Point} cell
     * @param {string} mark
     * @param {boolean} isPlain
     */
    #paintMark(cell, mark, isPlain) {
        const context = this.#context;
        const { size } = this.#camera;
        const [left, top] = this.#cornerOf(cell);
        const ink = this.#grid.inkOf(mark);
        if (ink) {
            context.fillStyle = ink.color;
            // The overlap leaves no seam between neighbours.
            context.fillRect(left, top, size + 0.4, size + 0.4);
        }
        if (isPlain) return;
        if (ink && size >= SMALL_CELL) this.#paintSymbol(ink, left + size / 2, top + size / 2, size * 0.2);
        if (mark === CROSS) {
            context.strokeStyle = `${this.#pencil}88`;
            context.lineWidth = Math.max(1, size * 0.07);
            context.lineCap = "round";
            context.beginPath();
            for (const side of [0.3, 0.7]) {
                context.moveTo(left + size * side, top + size * 0.3);
                context.lineTo(left + size * (1 - side), top + size * 0.7);
            }
            context.stroke();
        }
        if (this.#grid.isGiven(cell)) {
            context.fillStyle = ink?.contrast ?? this.#pencil;
            context.beginPath();
            context.moveTo(left, top);
            context.lineTo(left + size * 0.3, top);
            context.lineTo(left, top + size * 0.3);
            context.fill();
        }
    }

    /**
     * Paints a mark that a cell does not have yet.
     * @param {Point} cell
     * @param {string} mark
     * @param {number} opacity
     */
    #paintOver(cell, mark, opacity) {
        const context = this.#context;
        const [left, top] = this.#cornerOf(cell);
        context.fillStyle = this.#grid.paper;
        context.fillRect(left, top, this.#camera.size, this.#camera.size);
        context.globalAlpha = opacity;
        this.#paintMark(cell, mark, false);
        context.globalAlpha = 1;
    }

    /** @param {Point} cell */
    #paintFrame(cell) {
        const context = this.#context;
        const [left, top] = this.#cornerOf(cell);
        context.strokeStyle = HINT;
        context.lineWidth = 4;
        context.strokeRect(left, top, this.#camera.size, this.#camera.size);
    }

    /**
     * @param {Ink} ink
     * @param {number} x
     * @param {number} y
     * @param {number} radius
     */
    #paintSymbol({ symbol, contrast }, x, y, radius) {
        if (!symbol) return;
        const context = this.#context;
        context.save();
        context.translate(x, y);
        context.scale(radius, radius);
        context.fillStyle = `${contrast}cc`;
        context.strokeStyle = contrast;
        context.lineWidth = HOLLOW_WIDTH;
        if (symbol.isHollow) context.stroke(symbol.path);
        else context.fill(symbol.path);
        context.restore();
    }

    #paintLines() {
        const context = this.#context;
        const { x, y, size } = this.#camera;
        for (const axis of [x, y]) {
            const [first, last] = axis.visible(size);
            for (let line = first; line <= last; line++) {
                const isHeavy = line % 5 === 0;
                if (!isHeavy && size < SMALL_CELL) continue;
                const width = isHeavy && size >= 2 * SMALL_CELL ? 2 : 1;
                const at = axis.origin + line * size - width / 2;
                context.fillStyle = isHeavy ? `${this.#pencil}aa` : "#8d92b888";
                if (axis === x) context.fillRect(at, y.cellsStart, width, y.end - y.cellsStart);
                else context.fillRect(x.cellsStart, at, x.end - x.cellsStart, width);
            }
        }
    }

    /**
     * @param {"x" | "y"} across The direction in which the lines follow each other.
     * @param {Clue[][]} lines
     * @param {number | undefined} active
     */
    #paintClues(across, lines, active) {
        const context = this.#context;
        const { size, [across]: axis, [across === "x" ? "y" : "x"]: along } = this.#camera;
        /** @type {(a: number, b: number, aLength: number, bLength: number) => [number, number, number, number]} */
        const box = (a, b, aLength, bLength) => (across === "x" ? [a, b, aLength, bLength] : [b, a, bLength, aLength]);
        const depth = along.cellsStart - along.start - 2;
        context.save();
        context.beginPath();
        context.roundRect(...box(axis.cellsStart, along.start, axis.end - axis.cellsStart, depth), 5);
        context.clip();
        const [first, last] = axis.visible(size);
        for (let line = first; line < last; line++) {
            const at = axis.origin + line * size;
            context.fillStyle = line === active ? ACTIVE_PANEL : CLUE_PANELS[line % 2];
            context.fillRect(...box(at, along.start, size + 0.4, depth));
            const step = along.clueStep;
            const firstStart = along.cellsStart - 3 + along.cluePan - lines[line].length * step;
            for (const [index, clue] of lines[line].entries()) {
                const start = firstStart + index * step;
                if (start + step > along.start) this.#paintClue(clue, ...box(at, start, size, step));
            }
            if (firstStart < along.start - 1) this.#paintMore(...box(at, along.start, size, step * 0.7));
            if (along.cluePan > 1) this.#paintMore(...box(at, along.start + depth - step * 0.7, size, step * 0.7));
        }
        context.restore();
    }

    /**
     * Shows that a line has clues that are scrolled out of view.
     * @param {number} left
     * @param {number} top
     * @param {number} width
     * @param {number} height
     */
    #paintMore(left, top, width, height) {
        const context = this.#context;
        context.fillStyle = HINT;
        context.fillRect(left, top, width + 0.4, height + 0.4);
        context.fillStyle = CLUE_TEXT;
        for (const offset of [-3, 0, 3]) context.fillRect(left + width / 2 + offset - 1, top + height / 2 - 1, 2, 2);
    }

    /**
     * @param {Clue} clue
     * @param {number} left
     * @param {number} top
     * @param {number} width
     * @param {number} height
     */
    #paintClue({ length, color, isDone, isColumn }, left, top, width, height) {
        const context = this.#context;
        const ink = length > 0 ? this.#grid.inks.find((it) => it.color === color && it.symbol) : undefined;
        const side = Math.min(width, height);
        // The symbol lies across the line from the number, where there is more room.
        const shift = ink ? Math.min((isColumn ? width : height) * 0.14, side * 0.3) : 0;
        const x = left + width / 2 - (isColumn ? shift : 0);
        const y = top + height / 2 - (isColumn ? 0 : shift);
        context.globalAlpha = isDone ? 0.3 : 1;
        if (ink) {
            context.fillStyle = ink.color;
            context.beginPath();
            context.roundRect(left + 0.5, top + 0.5, width - 1, height - 1, side * 0.16);
            context.fill();
            this.#paintSymbol(ink, x + (isColumn ? shift * 3.2 : 0), y + (isColumn ? 0 : shift * 3.2), side * 0.15);
        }
        context.globalAlpha = isDone ? 0.45 : 1;
        context.fillStyle = ink && !isDone ? ink.contrast : CLUE_TEXT;
        context.font = `700 ${side * (ink ? 0.7 : 0.8)}px system-ui, sans-serif`;
        context.textAlign = "center";
        context.textBaseline = "middle";
        context.fillText(`${length}`, x, y + side * 0.05, width * (ink && isColumn ? 0.62 : 0.88));
        if (isDone) {
            context.strokeStyle = CLUE_TEXT;
            context.lineWidth = Math.max(1, side * 0.06);
            context.beginPath();
            context.moveTo(x - side * 0.3, y + side * 0.3);
            context.lineTo(x + side * 0.3, y - side * 0.3);
            context.stroke();
        }
        context.globalAlpha = 1;
    }

    /**
     * Shows a stroke's length in the free corner, where no finger hides it.
     * @param {number} count
     */
    #paintCount(count) {
        const context = this.#context;
        const { x, y } = this.#camera;
        context.fillStyle = "#fff";
        context.font = "800 22px system-ui, sans-serif";
        context.textAlign = "center";
        context.textBaseline = "middle";
        context.fillText(`${count}`, (x.start + x.cellsStart) / 2, (y.start + y.cellsStart) / 2);
    }
}

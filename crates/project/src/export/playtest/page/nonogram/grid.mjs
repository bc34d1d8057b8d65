// A nonogram's marks and clues as the events have told them, and the moves that undo them.

import { cellName } from "../ui/words.mjs";
import { inksOf } from "./inks.mjs";

/** @import { Clue, Game, GameEvent, Piece, Point } from "#cluefall" */

export const EMPTY = ".";
export const CROSS = "x";

export class Grid {
    /** @type {string[]} For each move that can be undone, the move that does so. */
    #undoing = [];
    /** @type {string[]} The key of each cell's mark, in reading order. */
    #marks;
    #givens;
    #clues;
    #colors;

    /** @param {Game} game It has had no move. */
    constructor(game) {
        const { width, height } = game.status();
        this.width = width;
        this.height = height;
        this.paper = game.colors[0].name;
        this.inks = inksOf(game);
        this.#colors = game.colors.slice(1);
        this.#givens = game.cells().map((cell) => cell.isGiven);
        this.#marks = this.#givens.map(() => EMPTY);
        this.#clues = game.clues();
        /** @type {Clue[][]} */
        this.rows = Array.from({ length: height }, () => []);
        /** @type {Clue[][]} */
        this.columns = Array.from({ length: width }, () => []);
        for (const clue of this.#clues) (clue.isColumn ? this.columns : this.rows)[clue.line].push(clue);
        for (const piece of game.pieces()) this.#marks[this.#indexOf(piece)] = this.#keyOf(piece);
    }

    /** The move that takes back the latest one. A game has no undo of its own, so this is played and recorded. */
    get undoMove() {
        return this.#undoing.at(-1) ?? null;
    }

    /** @param {Point} cell */
    markAt(cell) {
        return this.#marks[this.#indexOf(cell)];
    }

    /** @param {Point} cell */
    isGiven(cell) {
        return this.#givens[this.#indexOf(cell)];
    }

    /** @param {string} mark */
    inkOf(mark) {
        return this.inks.find((ink) => ink.key === mark);
    }

    /**
     * @param {string} move
     * @param {GameEvent[]} events
     */
    apply(move, events) {
        const restoring = [];
        for (const event of events) {
            if (event.kind === "clue") this.#clues[event.clue].isDone = event.isDone;
            if (!("piece" in event)) continue;
            restoring.unshift(`${cellName(event.piece)}=${this.markAt(event.piece)}`);
            this.#marks[this.#indexOf(event.piece)] = event.kind === "removed" ? EMPTY : this.#keyOf(event.piece);
        }
        if (move === this.undoMove) this.#undoing.pop();
        else if (restoring.length > 0) this.#undoing.push(restoring.join(" "));
    }

    /** @param {Point} cell */
    #indexOf({ x, y }) {
        return y * this.width + x;
    }

    /** @param {Piece} piece */
    #keyOf({ color }) {
        return this.#colors.find((it) => it.name === color)?.key ?? CROSS;
    }
}

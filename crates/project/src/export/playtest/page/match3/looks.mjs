// Finds a piece's picture and name. looks.rs lists the keys.

/** @import { Color, Piece } from "#cluefall" */
/** @import { Match3Data } from "../data.mjs" */

export class Looks {
    #table;
    #letters;

    /**
     * @param {Match3Data} level
     * @param {readonly Color[]} colors
     */
    constructor(level, colors) {
        this.#table = new Map(Object.entries(level.looks));
        this.#letters = new Map(colors.map((color) => [color.name, color.key]));
    }

    /**
     * The sprites that show a piece, from the bottom up.
     * @param {Piece} piece
     */
    spritesOf(piece) {
        const key = this.#keyOf(piece);
        if (piece.timer === null) return this.spritesAt(key);
        const withTimer = `${key} t${piece.timer}`;
        if (this.#table.has(withTimer)) return this.spritesAt(withTimer);
        return this.spritesAt(key, `${piece.element} ${piece.width}x${piece.height} t${piece.timer}`);
    }

    /** @param {string[]} keys */
    spritesAt(...keys) {
        return keys.flatMap((key) => this.#table.get(key)?.[0] ?? []);
    }

    /**
     * A piece in words, for a screen reader.
     * @param {Piece} piece
     */
    describe(piece) {
        const name = this.#table.get(this.#keyOf(piece))?.[1] ?? piece.element;
        const layers = piece.colors.length > 1 ? piece.colors.join(" ") : piece.layers > 1 && `${piece.layers} layers`;
        return [name, layers, piece.timer !== null && `timer ${piece.timer}`].filter(Boolean).join(", ");
    }

    /** @param {Piece} piece */
    #keyOf({ element, layer, width, height, colors, layers }) {
        if (layer === "carpet") return "carpet";
        if (layer === "treasure") return `treasure ${width}x${height}`;
        return `${element} ${width}x${height} ${colors.map((name) => this.#letters.get(name)).join("")} ${layers}`;
    }
}

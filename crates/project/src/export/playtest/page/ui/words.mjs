// Numbers, times and cells as text.

/** @import { Point } from "#cluefall" */

/** @param {number} number */
export function grouped(number) {
    return number.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function clockTime(milliseconds) {
    const seconds = Math.floor(milliseconds / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A cell as a move spells it, such as `c4`.
 * @param {Point} cell
 */
export function cellName({ x, y }) {
    const letters = "abcdefghijklmnopqrstuvwxyz";
    return `${letters[Math.floor(x / 26) - 1] ?? ""}${letters[x % 26]}${y + 1}`;
}

/**
 * A cell as a person would say it.
 * @param {Point} cell
 */
export function cellPlace({ x, y }) {
    return `row ${y + 1}, column ${x + 1}`;
}

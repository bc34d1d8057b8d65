// Draws the player's gesture and the hint. The context's unit is a cell.

/** @import { Point } from "#cluefall" */

export const HINT_COLOR = "#ffd24a";

/**
 * Frames cells.
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} cells
 * @param {string} color
 * @param {number} glow From 0 to 1.
 */
export function drawFrames(context, cells, color, glow) {
    context.beginPath();
    for (const { x, y } of cells) context.roundRect(x + 0.04, y + 0.04, 0.92, 0.92, 0.16);
    context.fillStyle = color;
    context.globalAlpha = 0.15 + 0.3 * glow;
    context.fill();
    context.globalAlpha = 1;
    context.strokeStyle = color;
    context.lineWidth = 0.07;
    context.stroke();
}

/**
 * Draws a line through cells, with a dot at its start and an arrowhead at its end.
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} cells
 * @param {string} color
 */
export function drawPath(context, cells, color) {
    const [before, last] = cells.slice(-2);
    if (!last) return;
    const path = new Path2D();
    path.arc(cells[0].x + 0.5, cells[0].y + 0.5, 0.05, 0, 2 * Math.PI);
    path.moveTo(cells[0].x + 0.5, cells[0].y + 0.5);
    for (const { x, y } of cells.slice(1)) path.lineTo(x + 0.5, y + 0.5);
    const back = Math.atan2(before.y - last.y, before.x - last.x);
    for (const angle of [back - 0.7, back + 0.7]) {
        path.moveTo(last.x + 0.5, last.y + 0.5);
        path.lineTo(last.x + 0.5 + 0.24 * Math.cos(angle), last.y + 0.5 + 0.24 * Math.sin(angle));
    }
    strokeOutlined(context, path, color);
}

/**
 * Draws a ring around a cell to tap.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} cell
 * @param {number} glow From 0 to 1.
 */
export function drawTap(context, { x, y }, glow) {
    const path = new Path2D();
    path.arc(x + 0.5, y + 0.5, 0.5 + 0.08 * glow, 0, 2 * Math.PI);
    strokeOutlined(context, path, HINT_COLOR);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} color
 */
function strokeOutlined(context, path, color) {
    context.lineCap = "round";
    context.lineJoin = "round";
    /** @type {[string, number][]} */
    const strokes = [
        ["#1b1440", 0.24],
        ["#fff", 0.18],
        [color, 0.1],
    ];
    for (const [style, width] of strokes) {
        context.strokeStyle = style;
        context.lineWidth = width;
        context.stroke(path);
    }
}

// Short-lived decorations over a board. They are drawn in cells, where (0.5, 0.5) is the middle of the top left one.

/** @import { Point } from "#cluefall" */

/**
 * @typedef {object} Effect
 * @property {number} start
 * @property {number} duration
 * @property {(context: CanvasRenderingContext2D, progress: number) => void} draw `progress` runs from 0 to 1.
 */

const GLOW = "#ffd966";
const TURN = 2 * Math.PI;

/** @param {number} progress */
export function easeOut(progress) {
    return 1 - (1 - progress) ** 3;
}

/**
 * Chips that fly out of a piece.
 * @param {Point} at
 * @param {string} color
 * @param {number} start
 * @returns {Effect}
 */
export function chips(at, color, start) {
    const all = Array.from({ length: 7 }, () => ({ angle: Math.random() * TURN, reach: 0.4 + Math.random() * 0.6 }));
    return {
        start,
        duration: 480,
        draw(context, progress) {
            context.fillStyle = color;
            context.beginPath();
            for (const { angle, reach } of all) {
                const x = at.x + Math.cos(angle) * reach * easeOut(progress);
                const y = at.y + Math.sin(angle) * reach * easeOut(progress) + progress ** 2 * 0.5;
                context.moveTo(x, y);
                context.arc(x, y, 0.1 * (1 - progress), 0, TURN);
            }
            context.fill();
        },
    };
}

/**
 * @param {Point} at
 * @param {number} radius
 * @param {number} start
 * @param {string} color
 * @returns {Effect}
 */
export function ring(at, radius, start, color = GLOW) {
    return {
        start,
        duration: 420,
        draw(context, progress) {
            context.globalAlpha = 1 - progress;
            context.strokeStyle = color;
            context.lineWidth = 0.3 * (1 - progress) + 0.02;
            context.beginPath();
            context.arc(at.x, at.y, radius * easeOut(progress), 0, TURN);
            context.stroke();
        },
    };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} width
 * @param {number} start
 * @returns {Effect}
 */
function beam(from, to, width, start) {
    return {
        start,
        duration: 440,
        draw(context, progress) {
            const reached = Math.min(1, progress * 2.5);
            context.globalAlpha = Math.min(1, 2 * (1 - progress));
            context.lineCap = "round";
            context.beginPath();
            context.moveTo(from.x, from.y);
            context.lineTo(from.x + (to.x - from.x) * reached, from.y + (to.y - from.y) * reached);
            context.strokeStyle = `${GLOW}aa`;
            context.lineWidth = width * (1 - progress * 0.6);
            context.stroke();
            context.strokeStyle = "#fff";
            context.lineWidth *= 0.4;
            context.stroke();
        },
    };
}

/**
 * A spark that flies in an arc from what acts to what it acts on.
 * @param {Point} from
 * @param {Point} to
 * @param {number} start
 * @param {number} duration
 * @returns {Effect}
 */
export function spark(from, to, start, duration) {
    return {
        start,
        duration,
        draw(context, progress) {
            const x = from.x + (to.x - from.x) * progress;
            const y = from.y + (to.y - from.y) * progress - Math.sin(progress * Math.PI) * 0.6;
            const glow = context.createRadialGradient(x, y, 0.08, x, y, 0.34);
            glow.addColorStop(0, "#fff");
            glow.addColorStop(0.35, GLOW);
            glow.addColorStop(1, `${GLOW}00`);
            context.fillStyle = glow;
            context.fillRect(x - 0.4, y - 0.4, 0.8, 0.8);
        },
    };
}

/**
 * @param {Point} at
 * @param {number} start
 * @returns {Effect}
 */
function flash(at, start) {
    return {
        start,
        duration: 340,
        draw(context, progress) {
            context.globalAlpha = 0.55 * (1 - progress);
            context.fillStyle = GLOW;
            context.beginPath();
            context.roundRect(at.x - 0.47, at.y - 0.47, 0.94, 0.94, 0.16);
            context.fill();
        },
    };
}

/**
 * One blast, drawn as its cells suggest: beams along lines, a ring around an area, or rays to scattered cells.
 * @param {Point} from
 * @param {Point[]} cells Their middles.
 * @param {number} start
 * @param {number} duration
 */
export function blast(from, cells, start, duration) {
    const distance = (/** @type {Point} */ cell) => Math.hypot(cell.x - from.x, cell.y - from.y);
    const others = cells.filter((cell) => distance(cell) > 0).sort((a, b) => distance(a) - distance(b));
    const reach = distance(others.at(-1) ?? from);
    const flashes = cells.map((cell) => flash(cell, start + (0.6 * duration * distance(cell)) / Math.max(reach, 1)));
    if (others.length === 1 && reach > 1.5) return [...flashes, spark(from, others[0], start, duration * 0.8)];
    const isInLine = (/** @type {Point} */ { x, y }) =>
        x === from.x || y === from.y || Math.abs(x - from.x) === Math.abs(y - from.y);
    if (reach > 2 && others.every(isInLine)) {
        // The farthest cell in each direction replaces the nearer ones.
        const ends = new Map(others.map((it) => [`${Math.sign(it.x - from.x)},${Math.sign(it.y - from.y)}`, it]));
        return [...flashes, ...[...ends.values()].map((end) => beam(from, end, 0.6, start))];
    }
    const isScattered = reach > 2 && others.filter((cell) => distance(cell) < 1.5).length < 5;
    if (isScattered) return [...flashes, ...others.map((cell) => beam(from, cell, 0.16, start))];
    return [...flashes, ring(from, reach + 0.7, start)];
}

/**
 * Words that rise and fade.
 * @param {Point} at
 * @param {string} text
 * @param {number} start
 * @param {number} height The height of a letter, in cells.
 * @returns {Effect}
 */
export function caption(at, text, start, height) {
    return {
        start,
        duration: 900,
        draw(context, progress) {
            // Browsers have a least size of font, so the text is set large and scaled down.
            const scale = (height / 100) * (0.6 + 0.4 * easeOut(Math.min(1, progress * 5)));
            context.globalAlpha = Math.min(1, 3 * (1 - progress));
            context.translate(at.x, at.y - 0.5 * progress);
            context.scale(scale, scale);
            context.font = "800 100px system-ui, sans-serif";
            context.textAlign = "center";
            context.textBaseline = "middle";
            context.lineJoin = "round";
            context.lineWidth = 22;
            context.strokeStyle = "#1b1440";
            context.strokeText(text, 0, 0);
            context.fillStyle = "#fff";
            context.fillText(text, 0, 0);
        },
    };
}

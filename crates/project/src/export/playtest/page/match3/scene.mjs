// What is on the board at each moment, as the events so far have told it.

import { grouped } from "../ui/words.mjs";
import { blast, caption, chips, easeOut, ring, spark } from "./effects.mjs";

/** @import { GameEvent, Piece, PieceChange, Point } from "#cluefall" */
/** @import { Effect } from "./effects.mjs" */
/** @import { Tick } from "./timeline.mjs" */

/**
 * @typedef {object} Pose How a piece is drawn.
 * @property {Piece} piece
 * @property {number} x
 * @property {number} y
 * @property {number} scale
 * @property {number} squash How much wider and lower it is, as a share.
 * @property {number} opacity
 * @property {boolean} isClipped Whether it shows only over the board's cells.
 */

/**
 * @typedef {object} Animation It changes a pose while it runs.
 * @property {number} start
 * @property {number} duration
 * @property {(pose: Pose, progress: number) => void} apply
 */

/** @typedef {{ piece: Piece, animations: Animation[] }} Figure */

const DUST = "#e9dcc0";
const LANDING = 150;
/** The share of its tick that a spark takes to reach what it changes. */
const SPARK_SHARE = 0.55;

export class Scene {
    /** The board in view, and its size. */
    board = 0;
    width = 1;
    height = 1;
    /** The rows under liquid. */
    liquid = 0;
    /** @type {{ id: number | null, moves: number }} The hazard's target. */
    target = { id: null, moves: 0 };
    /** @type {Effect[]} */
    effects = [];
    /** @type {Map<number, Figure>} */
    #figures = new Map();
    /** @type {Figure[]} Pieces that have gone, while they still show. */
    #leaving = [];
    #rise = { from: 0, start: 0, duration: 0 };
    #score = 0;
    #colors;

    /** @param {Record<string, string>} colors */
    constructor(colors) {
        this.#colors = colors;
    }

    /** @param {Tick} tick */
    apply(tick) {
        const score = this.#score;
        for (const event of tick.events) this.#change(event, tick);
        if (tick.duration === 0) return;
        for (const event of tick.events) this.#animate(event, tick);
        this.#addBlasts(tick);
        this.#addPoints(tick, this.#score - score);
    }

    /**
     * The pose of each piece. It also drops what has ended.
     * @param {number} now
     */
    posesAt(now) {
        const isRunning = (/** @type {Animation | Effect} */ it) => now < it.start + it.duration;
        this.effects = this.effects.filter(isRunning);
        this.#leaving = this.#leaving.filter((figure) => figure.animations.some(isRunning));
        return [...this.#leaving, ...this.#figures.values()].map((figure) => {
            const { piece } = figure;
            /** @type {Pose} */
            const pose = { piece, x: piece.x, y: piece.y, scale: 1, squash: 0, opacity: 1, isClipped: false };
            figure.animations = figure.animations.filter(isRunning);
            for (const { start, duration, apply } of figure.animations) {
                apply(pose, Math.max(0, (now - start) / duration));
            }
            return pose;
        });
    }

    get isMoving() {
        const figures = [...this.#figures.values()];
        return this.effects.length + this.#leaving.length > 0 || figures.some((it) => it.animations.length > 0);
    }

    /**
     * The height of the liquid, which has a fraction while it moves.
     * @param {number} now
     */
    liquidAt(now) {
        const { from, start, duration } = this.#rise;
        return now >= start + duration ? this.liquid : from + (this.liquid - from) * easeOut((now - start) / duration);
    }

    /**
     * Shakes what is in some cells, as when a move is refused.
     * @param {Point[]} cells
     * @param {number} now
     */
    shake(cells, now) {
        for (const { piece, animations } of this.#figures.values()) {
            const isThere = piece.layer === "middle" && cells.some(({ x, y }) => x === piece.x && y === piece.y);
            if (isThere) animations.push({ start: now, duration: 260, apply: shaking });
        }
    }

    /**
     * @param {GameEvent} event
     * @param {Tick} tick
     */
    #change(event, { start, duration }) {
        if (event.kind === "board") {
            this.board = event.board;
            this.width = event.width;
            this.height = event.height;
            this.liquid = 0;
            this.target = { id: null, moves: 0 };
            this.#figures.clear();
            this.#leaving = [];
        } else if (event.kind === "removed") {
            this.#figures.delete(event.piece.id);
        } else if (event.kind === "liquid") {
            this.#rise = { from: this.liquid, start, duration };
            this.liquid = event.rows;
        } else if (event.kind === "targeted") {
            this.target = event;
        } else if (event.kind === "score") {
            this.#score = event.score;
        } else if ("reason" in event) {
            const before = this.#figures.get(event.piece.id);
            const animations = before?.animations ?? [];
            if (before && event.kind === "became" && isFromElsewhere(event) && duration > 0) {
                const showOld = (/** @type {Pose} */ pose) => Object.assign(pose, { piece: before.piece });
                animations.push({ start, duration: duration * SPARK_SHARE, apply: showOld });
            }
            this.#figures.set(event.piece.id, { piece: event.piece, animations });
        }
    }

    /**
     * @param {GameEvent} event
     * @param {Tick} tick
     */
    #animate(event, { start, duration, landing }) {
        if (event.kind === "board" && event.board > 0) {
            const middle = { x: event.width / 2, y: event.height / 2 };
            this.effects.push(caption(middle, `Board ${event.board + 1}`, start, event.width / 7));
        }
        if (!("piece" in event)) return;
        const { piece } = event;
        const figure = event.kind === "removed" ? { piece, animations: [] } : this.#figures.get(piece.id);
        const color = this.#colors[piece.color ?? ""] ?? DUST;
        const isSparked = "reason" in event && isFromElsewhere(event);
        const begins = isSparked ? start + duration * SPARK_SHARE : start;
        /** @type {(apply: Animation["apply"], from?: number, length?: number) => void} */
        const add = (apply, from = begins, length = start + duration - begins) =>
            figure?.animations.push({ start: from, duration: length, apply });
        if (isSparked) this.effects.push(spark(middleOf(event.from), middleOf(piece), start, begins - start));
        switch (event.kind) {
            case "spawned":
                add(entering(event));
                if (event.reason === "reward") this.effects.push(ring(middleOf(piece), 1, start, "#fff"));
                break;
            case "moved":
                add(moving(event), start, duration);
                break;
            case "matched":
            case "fired":
                add((pose, progress) => Object.assign(pose, { scale: 1 + 0.16 * easeOut(progress) }));
                break;
            case "hit":
                add(shaking);
                this.effects.push(chips(middleOf(piece), color, begins));
                break;
            case "became":
                add((pose, progress) => Object.assign(pose, { scale: 1 + 0.18 * Math.sin(progress * Math.PI) }));
                break;
            case "removed":
                add(event.reason === "delivery" || piece.layer === "treasure" ? collected : vanishing);
                if (figure) this.#leaving.push(figure);
                this.effects.push(chips(middleOf(piece), color, begins));
                if (event.reason === "hazard") this.effects.push(ring(middleOf(piece), 1.4, start, "#ff5a5a"));
                break;
        }
        if (landing.has(piece.id)) add(bouncing, start + duration, LANDING);
    }

    /** @param {Tick} tick */
    #addBlasts({ events, start, duration }) {
        const blasted = events.filter((event) => event.kind === "blasted");
        for (const [number, from] of new Map(blasted.map((event) => [event.blast, event.from]))) {
            const cells = blasted.filter((event) => event.blast === number).map((event) => middleOf(event.cell));
            this.effects.push(...blast(middleOf(from), cells, start, duration));
        }
    }

    /**
     * @param {Tick} tick
     * @param {number} points
     */
    #addPoints({ events, start }, points) {
        const places = events.flatMap((it) => (it.kind === "removed" || it.kind === "hit" ? [middleOf(it.piece)] : []));
        const place = places.at(places.length / 2);
        if (!place || points <= 0) return;
        const at = { x: Math.max(1, Math.min(place.x, this.width - 1)), y: Math.max(place.y, 0.8) };
        this.effects.push(caption(at, `+${grouped(points)}`, start, 0.46));
    }
}

/** @param {Point & { width?: number, height?: number }} place */
function middleOf({ x, y, width = 1, height = 1 }) {
    return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Whether another piece, or a booster, has acted on a piece.
 * @param {PieceChange & { kind: string }} change
 */
function isFromElsewhere({ kind, piece, reason, from }) {
    const [source, target] = [from, piece].map(middleOf);
    return kind !== "moved" && reason === "effect" && (source.x !== target.x || source.y !== target.y);
}

/**
 * @param {PieceChange} change
 * @returns {Animation["apply"]}
 */
function entering(change) {
    if (change.reason === "spawner") {
        const fall = moving(change);
        return (pose, progress) => {
            fall(pose, progress);
            pose.opacity = Math.min(1, progress * 2);
        };
    }
    const overshoot = change.reason === "deal" ? 0 : 0.3;
    return (pose, progress) => {
        pose.scale = easeOut(progress) + overshoot * Math.sin(progress * Math.PI);
    };
}

/**
 * @param {PieceChange} change
 * @returns {Animation["apply"]}
 */
function moving({ piece, reason, from }) {
    const dx = from.x - piece.x;
    const dy = from.y - piece.y;
    // The steps of a fall are even, so that they join into one movement.
    const isFall = reason === "fall" || reason === "slide" || reason === "spawner";
    const isJump = reason === "portal" || (reason === "conveyor" && Math.abs(dx) + Math.abs(dy) > 1);
    return (pose, progress) => {
        const eased = isFall ? progress : progress * progress * (3 - 2 * progress);
        const left = isJump ? Number(progress < 0.5) : 1 - eased;
        pose.x += dx * left;
        pose.y += dy * left;
        pose.isClipped = isFall;
        if (isJump) pose.scale *= 0.3 + 1.4 * Math.abs(progress - 0.5);
        if (reason === "walk") pose.y -= 0.2 * Math.sin(progress * Math.PI);
    };
}

/** @type {Animation["apply"]} */
function bouncing(pose, progress) {
    pose.squash = 0.11 * Math.sin(progress * Math.PI);
}

/** @type {Animation["apply"]} */
function shaking(pose, progress) {
    pose.x += 0.09 * Math.sin(progress * 6 * Math.PI) * (1 - progress);
}

/** @type {Animation["apply"]} */
function vanishing(pose, progress) {
    pose.scale = (pose.piece.layer === "middle" ? 1.14 : 1) * (1 - progress ** 2);
    pose.opacity = 1 - progress ** 2;
}

/** @type {Animation["apply"]} */
function collected(pose, progress) {
    pose.scale = 1 + 0.6 * progress;
    pose.opacity = 1 - progress ** 2;
}

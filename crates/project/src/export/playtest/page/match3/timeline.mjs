// Spreads the events of a turn over time.

/** @import { GameEvent } from "#cluefall" */

/**
 * @typedef {object} Tick Events that are shown together.
 * @property {GameEvent[]} events
 * @property {number} start
 * @property {number} duration
 * @property {Set<number>} landing The ids of the pieces whose fall ends with it.
 */

const FALLS = ["fall", "slide", "portal", "spawner"];
/** Each step of a fall is quicker than the one before, down to the last of these milliseconds. */
const FALL_STEPS = [105, 78, 64, 56, 50, 46];
const LONGEST_TICK = 650;
const TIMER_TICK = 120;
const PAUSE_BEFORE_BOARD = 450;
/** A turn that would take longer is shown faster. */
const LONGEST_TURN = 10_000;

export class Timeline {
    /** The milliseconds that have been shown. */
    now = 0;
    #speed = 1;
    #end = 0;
    /** @type {Tick[]} */
    #ticks = [];

    get isPlaying() {
        return this.#ticks.length > 0 || this.now < this.#end;
    }

    /**
     * @param {GameEvent[]} events
     * @param {boolean} isInstant Whether they all happen at once.
     */
    add(events, isInstant) {
        const groups = byTick(events);
        let start = Math.max(this.now, this.#end);
        let fallSteps = 0;
        for (const [index, group] of groups.entries()) {
            const falling = fallingIn(group);
            const stillFalling = fallingIn(groups.at(index + 1) ?? []);
            const usual = falling.size > 0 ? FALL_STEPS[Math.min(fallSteps, FALL_STEPS.length - 1)] : durationOf(group);
            const duration = isInstant ? 0 : usual;
            fallSteps = falling.size > 0 ? fallSteps + 1 : 0;
            if (!isInstant && index > 0 && group.some((it) => it.kind === "board")) start += PAUSE_BEFORE_BOARD;
            const landing = new Set([...falling].filter((id) => !stillFalling.has(id)));
            this.#ticks.push({ events: group, start, duration, landing });
            start += duration;
        }
        this.#end = start;
        this.#speed = Math.max(1, (this.#end - this.now) / LONGEST_TURN);
    }

    /** Shows the rest of the turn faster, for a player who wants to move on. */
    hurry() {
        this.#speed = Math.max(this.#speed, 3);
    }

    /**
     * Lets time pass, and returns the ticks that have begun.
     * @param {number} elapsed
     */
    advance(elapsed) {
        this.now += elapsed * (this.isPlaying ? this.#speed : 1);
        const begun = this.#ticks.findIndex((tick) => tick.start > this.now);
        return this.#ticks.splice(0, begun < 0 ? this.#ticks.length : begun);
    }
}

/** @param {GameEvent[]} events */
function byTick(events) {
    /** @type {GameEvent[][]} */
    const groups = [];
    for (const [index, event] of events.entries()) {
        if (event.tick !== events[index - 1]?.tick) groups.push([]);
        groups[groups.length - 1].push(event);
    }
    return groups;
}

/** @param {GameEvent[]} events */
function fallingIn(events) {
    const falls = (/** @type {GameEvent} */ it) =>
        (it.kind === "moved" || it.kind === "spawned") && FALLS.includes(it.reason) ? [it.piece.id] : [];
    return new Set(events.flatMap(falls));
}

/** @param {GameEvent[]} events */
function durationOf(events) {
    const onBoard = events.filter((it) => "piece" in it || it.kind === "blasted" || it.kind === "liquid");
    if (onBoard.length === 0) return 0;
    if (onBoard.every((it) => it.kind === "became" && it.reason === "timer")) return TIMER_TICK;
    return Math.min(onBoard[0].milliseconds, LONGEST_TICK);
}

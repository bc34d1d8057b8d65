// What the page keeps of a player. Each attempt and opinion has a key of its own, so two tabs lose none of each other's.

import { Store } from "./store.mjs";

/** @import { Outcome } from "#cluefall" */
/** @import { LevelData, Tip } from "../data.mjs" */

/**
 * @typedef {object} Attempt As in a results file, but with no checksum.
 * @property {string} id
 * @property {string} level
 * @property {string} version
 * @property {number} started Milliseconds since 1970.
 * @property {string} seed
 * @property {string} feedback
 * @property {number} lives
 * @property {string[]} moves
 * @property {number[]} times The active time from the start to each move.
 * @property {number} milliseconds The whole active time.
 * @property {number} hints
 * @property {Outcome | "gave_up"} outcome
 * @property {string} score
 * @property {{ move: number, comment: string }[]} problems
 */

/** @typedef {{ level: string, version: string, given: number, rating: number, comment: string }} Opinion */

/** @typedef {{ id: string, version: string }} LevelVersion */

const OUTCOMES = ["playing", "won", "lost", "stuck", "runaway", "gave_up"];

/** @typedef {(value: unknown) => boolean} Check */

/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @type {(pattern: RegExp) => Check} */
const matches = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(check: Check) => Check} */
const isListOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(fields: Record<string, Check>) => Check} */
const hasFields = (fields) => (value) => Object.entries(fields).every(([name, check]) => check(Object(value)[name]));

const isId = matches(/^[0-9a-f]{16}$/);
const isAttempt = hasFields({
    id: isId,
    level: isText,
    version: isId,
    started: isCount,
    seed: matches(/^\d+$/),
    feedback: isText,
    lives: isCount,
    moves: isListOf(isText),
    times: isListOf(isCount),
    milliseconds: isCount,
    hints: isCount,
    outcome: (value) => OUTCOMES.some((outcome) => outcome === value),
    score: matches(/^\d+$/),
    problems: isListOf(hasFields({ move: isCount, comment: isText })),
});
const isOpinion = hasFields({
    level: isText,
    version: isId,
    given: isCount,
    rating: (value) => isCount(value) && Number(value) <= 5,
    comment: isText,
});

export function randomId() {
    return crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");
}

/**
 * @param {Attempt} attempt
 * @param {LevelVersion} level
 */
export function isAttemptOn(attempt, level) {
    return attempt.level === level.id && attempt.version === level.version;
}

/**
 * Whether the player has done anything. A level that was only looked at is no attempt.
 * @param {Attempt} attempt
 */
export function hasBegun(attempt) {
    return attempt.moves.length > 0 || attempt.problems.length > 0;
}

export class Records {
    #store;

    /** @param {string} packName */
    constructor(packName) {
        this.#store = new Store(packName);
    }

    get isLasting() {
        return this.#store.isLasting;
    }

    player() {
        if (!isId(this.#store.get("player"))) this.#store.set("player", randomId());
        return String(this.#store.get("player"));
    }

    /** Every attempt, the earliest first. */
    attempts() {
        return /** @type {Attempt[]} */ (this.#all("attempt:", isAttempt)).sort((a, b) => a.started - b.started);
    }

    /** @param {string} id */
    attempt(id) {
        return /** @type {Attempt | null} */ (this.#one(`attempt:${id}`, isAttempt));
    }

    /**
     * The attempt to go on with. One on another version of the level is kept, but cannot be played.
     * @param {LevelData} level
     */
    gameInHand(level) {
        const open = this.attempts().filter((it) => isAttemptOn(it, level) && it.outcome === "playing");
        return open.filter(hasBegun).at(-1) ?? open.at(-1) ?? null;
    }

    /** @param {Attempt} attempt */
    saveAttempt(attempt) {
        this.#store.set(`attempt:${attempt.id}`, attempt);
    }

    /** @param {Attempt} attempt */
    removeAttempt(attempt) {
        this.#store.remove(`attempt:${attempt.id}`);
    }

    /**
     * The level as it was played. It is stored, since a later export of the pack may have changed it.
     * @param {LevelVersion} level
     */
    levelText(level) {
        return /** @type {string | null} */ (this.#one(`level:${level.version}:${level.id}`, isText));
    }

    /**
     * @param {LevelVersion} level
     * @param {string} text
     */
    saveLevelText(level, text) {
        if (this.levelText(level) !== text) this.#store.set(`level:${level.version}:${level.id}`, text);
    }

    opinions() {
        return /** @type {Opinion[]} */ (this.#all("opinion:", isOpinion));
    }

    /** @param {LevelVersion} level */
    opinion(level) {
        return /** @type {Opinion | null} */ (this.#one(`opinion:${level.version}:${level.id}`, isOpinion));
    }

    /**
     * @param {LevelVersion} level
     * @param {number} rating From 1 to 5, or 0 for none.
     * @param {string} comment
     */
    saveOpinion({ id, version }, rating, comment) {
        this.#store.set(`opinion:${version}:${id}`, { level: id, version, given: Date.now(), rating, comment });
    }

    /** @param {Tip} tip */
    hasSeen(tip) {
        return this.#store.get(`tip:${tip.title}:${tip.text}`) === true;
    }

    /** @param {Tip} tip */
    markSeen(tip) {
        this.#store.set(`tip:${tip.title}:${tip.text}`, true);
    }

    clear() {
        for (const key of this.#store.keysStarting("")) this.#store.remove(key);
    }

    /**
     * @param {string} key
     * @param {Check} check
     */
    #one(key, check) {
        const value = this.#store.get(key);
        return check(value) ? value : null;
    }

    /**
     * @param {string} start
     * @param {Check} check
     */
    #all(start, check) {
        const keys = this.#store.keysStarting(start);
        return keys.map((key) => this.#store.get(key)).filter(check);
    }
}

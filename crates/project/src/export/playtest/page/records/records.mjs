// What the page keeps of a player. Each attempt and opinion has a key of its own, so two tabs lose none of each other's.
// Pages on one host, or on one disk, share their storage. So a record's key is its kind, its level's key and its name,
// and a page uses only the records of its own levels. The player's id is the same for all pages.

import { Store } from "./store.mjs";

/** @import { Outcome } from "#cluefall" */
/** @import { LevelData, Tip } from "../data.mjs" */

/**
 * @typedef {object} Attempt As in a results file, but with no checksum, and with two fields for the page alone.
 * @property {string} id
 * @property {string} level
 * @property {string} version
 * @property {number} started Milliseconds since 1970.
 * @property {number} last_played When its last move or report was made.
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
 * @property {string} playVersion
 * @property {boolean} isEndingDue Whether it is over, and the player has yet to answer its ending.
 */

/** @typedef {{ level: string, version: string, given: number, rating: number, comment: string }} Opinion */

/** @typedef {{ id: string, version: string }} LevelVersion */

/** @typedef {"attempt" | "text" | "opinion" | "tip"} Kind */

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
    last_played: isCount,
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
    playVersion: isId,
    isEndingDue: (value) => typeof value === "boolean",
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
 * @param {LevelData} level
 */
export function isAttemptOn(attempt, level) {
    return attempt.level === level.id && attempt.playVersion === level.playVersion;
}

/**
 * Whether the player has done anything. A level that was only looked at is no attempt.
 * @param {Attempt} attempt
 */
export function hasBegun(attempt) {
    return attempt.moves.length > 0 || attempt.problems.length > 0;
}

export class Records {
    #store = new Store();
    #levelKeys;

    /** @param {LevelData[]} levels */
    constructor(levels) {
        this.#levelKeys = new Map(levels.map((level) => [level.id, level.key]));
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
        return /** @type {Attempt[]} */ (this.#all("attempt", isAttempt)).sort((a, b) => a.started - b.started);
    }

    /**
     * The stored copy of an attempt, which another tab may have changed.
     * @param {Attempt} attempt
     */
    stored({ level, id }) {
        return /** @type {Attempt | null} */ (this.#one(this.#key("attempt", level, id), isAttempt));
    }

    /**
     * The attempt to go on with, or whose ending is due. One on another version of the level is kept, but cannot be played.
     * @param {LevelData} level
     */
    gameInHand(level) {
        // A new move bonus would change the score of a game that is over.
        const isOpen = (/** @type {Attempt} */ it) =>
            it.outcome === "playing" || (it.isEndingDue && it.version === level.version);
        const open = this.attempts().filter((it) => isAttemptOn(it, level) && isOpen(it));
        return open.filter(hasBegun).at(-1) ?? open.at(-1) ?? null;
    }

    /** @param {Attempt} attempt */
    saveAttempt(attempt) {
        this.#store.set(this.#key("attempt", attempt.level, attempt.id), attempt);
    }

    /** @param {Attempt} attempt */
    removeAttempt(attempt) {
        this.#store.remove(this.#key("attempt", attempt.level, attempt.id));
    }

    /**
     * The level as it was played. It is stored, since a later export of the pack may have changed it.
     * @param {LevelVersion} level
     */
    levelText(level) {
        return /** @type {string | null} */ (this.#one(this.#key("text", level.id, level.version), isText));
    }

    /**
     * @param {LevelVersion} level
     * @param {string} text
     */
    saveLevelText(level, text) {
        if (this.levelText(level) !== text) this.#store.set(this.#key("text", level.id, level.version), text);
    }

    opinions() {
        return /** @type {Opinion[]} */ (this.#all("opinion", isOpinion));
    }

    /** @param {LevelData} level */
    opinion(level) {
        return /** @type {Opinion | null} */ (this.#one(this.#key("opinion", level.id, level.playVersion), isOpinion));
    }

    /**
     * @param {LevelData} level
     * @param {number} rating From 1 to 5, or 0 for none.
     * @param {string} comment
     */
    saveOpinion({ id, version, playVersion }, rating, comment) {
        const opinion = { level: id, version, given: Date.now(), rating, comment };
        this.#store.set(this.#key("opinion", id, playVersion), opinion);
    }

    /**
     * The tips that the player has seen on no level of this page.
     * @param {Tip[]} tips
     */
    unseen(tips) {
        const seen = new Set(this.#all("tip", isText));
        return tips.filter((tip) => !seen.has(textOf(tip)));
    }

    /**
     * @param {LevelData} level
     * @param {Tip} tip
     */
    markSeen(level, tip) {
        this.#store.set(this.#key("tip", level.id, textOf(tip)), textOf(tip));
    }

    /** Removes the records of this page's levels, and the player's id unless another page still needs it. */
    clear() {
        for (const key of this.#ownKeys("")) this.#store.remove(key);
        if (this.#store.keysStarting("").every((key) => key === "player")) this.#store.remove("player");
    }

    /**
     * @param {Kind} kind
     * @param {string} levelId
     * @param {string} name
     */
    #key(kind, levelId, name) {
        return `${kind}:${this.#levelKeys.get(levelId)}:${name}`;
    }

    /** @param {string} start */
    #ownKeys(start) {
        const own = new Set(this.#levelKeys.values());
        return this.#store.keysStarting(start).filter((key) => own.has(key.split(":")[1]));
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
     * @param {Kind} kind
     * @param {Check} check
     */
    #all(kind, check) {
        const keys = this.#ownKeys(`${kind}:`);
        return keys.map((key) => this.#store.get(key)).filter(check);
    }
}

/** @param {Tip} tip */
function textOf(tip) {
    return `${tip.title}: ${tip.text}`;
}

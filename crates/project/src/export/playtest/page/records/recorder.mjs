// Records one attempt while it is played.

import { isDialogOpen } from "../ui/dialog.mjs";
import { hasBegun, randomId } from "./records.mjs";

/** @import { Status } from "#cluefall" */
/** @import { LevelData } from "../data.mjs" */
/** @import { Attempt, Records } from "./records.mjs" */

const CLOCK_INTERVAL = 200;
/** A longer gap between two readings of the clock means that the device was asleep. */
const LONGEST_GAP = 2000;

/**
 * @param {LevelData} level
 * @returns {Attempt}
 */
export function newAttempt(level) {
    const isNonogram = level.kind === "nonogram";
    const now = Date.now();
    return {
        id: randomId(),
        level: level.id,
        version: level.version,
        started: now,
        last_played: now,
        seed: isNonogram ? "0" : String(crypto.getRandomValues(new Uint32Array(1))[0]),
        feedback: isNonogram ? "clues" : "",
        lives: 0,
        moves: [],
        times: [],
        milliseconds: 0,
        hints: 0,
        outcome: "playing",
        score: "0",
        problems: [],
        playVersion: level.playVersion,
        isEndingDue: false,
    };
}

export class Recorder {
    #records;
    #levelText;
    #listeners = new AbortController();
    #interval = setInterval(() => this.#readClock(), CLOCK_INTERVAL);
    #lastReading = Math.round(performance.now());
    #wasActive = true;

    /**
     * @param {Records} records
     * @param {Attempt} attempt
     * @param {string} levelText
     */
    constructor(records, attempt, levelText) {
        this.attempt = attempt;
        this.#records = records;
        this.#levelText = levelText;
        const { signal } = this.#listeners;
        document.addEventListener("visibilitychange", () => this.#saveTime(), { signal });
        addEventListener("pagehide", () => this.#saveTime(), { signal });
        this.#save();
    }

    /**
     * @param {string} move
     * @param {Status} status The game after it.
     */
    addMove(move, status) {
        this.#readClock();
        this.attempt.moves.push(move);
        this.attempt.times.push(this.attempt.milliseconds);
        this.attempt.outcome = status.outcome;
        this.attempt.score = BigInt(status.score).toString();
        this.attempt.last_played = Date.now();
        this.attempt.isEndingDue = status.outcome !== "playing";
        this.#save();
    }

    addHint() {
        this.attempt.hints += 1;
        this.#save();
    }

    /** @param {string} comment */
    addProblem(comment) {
        this.attempt.problems.push({ move: this.attempt.moves.length, comment });
        this.attempt.last_played = Date.now();
        this.#save();
    }

    dismissEnding() {
        this.attempt.isEndingDue = false;
        this.#saveTime();
    }

    giveUp() {
        this.#readClock();
        if (this.attempt.outcome !== "playing" || !hasBegun(this.attempt)) return;
        this.attempt.outcome = "gave_up";
        this.#save();
    }

    /** Whether another tab has taken this attempt further. */
    isOvertaken() {
        const ours = this.attempt;
        const stored = this.#records.stored(ours);
        if (!stored || !startsWith(stored.moves, ours.moves)) return false;
        const hasEnded = stored.outcome !== "playing" && ours.outcome === "playing";
        return hasEnded || stored.moves.length > ours.moves.length || stored.problems.length > ours.problems.length;
    }

    close() {
        clearInterval(this.#interval);
        this.#listeners.abort();
        if (hasBegun(this.attempt)) this.#saveTime();
        else if (!this.isOvertaken()) this.#records.removeAttempt(this.attempt);
    }

    /** Time counts while the game is on, the page is visible and no dialog is open. */
    #readClock() {
        const now = Math.round(performance.now());
        if (this.#wasActive && this.attempt.outcome === "playing") {
            this.attempt.milliseconds += Math.min(now - this.#lastReading, LONGEST_GAP);
        }
        this.#lastReading = now;
        this.#wasActive = !document.hidden && !isDialogOpen();
    }

    /** Saves the time, unless the player has deleted the attempt in another tab. */
    #saveTime() {
        this.#readClock();
        if (this.#records.stored(this.attempt)) this.#save();
    }

    #save() {
        if (this.isOvertaken()) return;
        const ours = this.attempt;
        const stored = this.#records.stored(ours);
        if (stored && startsWith(ours.moves, stored.moves)) {
            ours.milliseconds = Math.max(ours.milliseconds, stored.milliseconds);
            ours.hints = Math.max(ours.hints, stored.hints);
            if (stored.moves.length === ours.moves.length) ours.isEndingDue &&= stored.isEndingDue;
        } else if (stored) {
            // Two tabs have made different moves from one position, so both games are kept.
            ours.id = randomId();
        }
        if (hasBegun(ours)) this.#records.saveLevelText({ id: ours.level, version: ours.version }, this.#levelText);
        this.#records.saveAttempt(ours);
    }
}

/**
 * @param {string[]} moves
 * @param {string[]} start
 */
function startsWith(moves, start) {
    return start.every((move, index) => move === moves[index]);
}

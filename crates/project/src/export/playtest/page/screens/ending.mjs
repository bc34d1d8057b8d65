// The dialogs at the end of a game, and on leaving one.

import { ask } from "../ui/dialog.mjs";
import { make } from "../ui/dom.mjs";
import { opinionForm } from "./feedback.mjs";

/** @import { Status } from "#cluefall" */
/** @import { LevelData } from "../data.mjs" */
/** @import { Records } from "../records/records.mjs" */
/** @import { Action } from "../ui/dialog.mjs" */
/** @import { View } from "./play.mjs" */

/** @param {Status} status */
export function endingTitle({ outcome, puzzle, movesLeft, secondsLeft }) {
    if (outcome === "won") return puzzle === "nonogram" ? "Solved!" : "You won!";
    if (outcome === "stuck") return "No move is possible";
    if (outcome === "runaway") return "The cascade would not end";
    if (movesLeft === 0) return "Out of moves";
    return secondsLeft === 0 ? "Out of time" : "You lost";
}

/**
 * Shows how a game ended. Returns `next`, `send`, `extra`, `retry`, `map`, or nothing if the player wants to see the board.
 * @param {Records} records
 * @param {LevelData} level
 * @param {View} view
 * @param {boolean} hasNext
 */
export function showEnding(records, level, view, hasNext) {
    const status = view.game.status();
    const isWon = status.outcome === "won";
    const extraMoves = view.extraMoves();
    /** @type {Action[]} */
    const actions = [];
    if (isWon)
        actions.push(hasNext ? { value: "next", label: "Next level" } : { value: "send", label: "Send my results" });
    actions.push({ value: "retry", label: isWon ? "Play again" : "Try again" });
    if (extraMoves) actions.push({ value: "extra", label: `Go on: ${extraMoves.title}` });
    actions.push({ value: "", label: "See the board" }, { value: "map", label: "Levels" });
    actions[0].isMain = true;
    return ask(endingTitle(status), [view.summary(), opinionForm(records, level)], actions);
}

/**
 * Returns `keep`, `give up`, or nothing if the player stays.
 * @param {Records} records
 * @param {LevelData} level
 */
export function askToLeave(records, level) {
    return ask(
        "Leave this game?",
        [opinionForm(records, level)],
        [
            { value: "keep", label: "Keep it for later", isMain: true },
            { value: "give up", label: "Give up" },
            { value: "", label: "Stay" },
        ],
    );
}

export async function confirmRestart() {
    const answer = await ask(
        "Start again?",
        [make("p", { class: "centered" }, "That gives up this game.")],
        [
            { value: "restart", label: "Start again", isMain: true },
            { value: "", label: "Cancel" },
        ],
    );
    return answer === "restart";
}

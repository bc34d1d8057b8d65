// The results file that a player sends back.

import { hasBegun } from "./records.mjs";

/** @import { Attempt, LevelVersion, Records } from "./records.mjs" */

const LONGEST_STEM = 60;

/**
 * @param {string} pack The pack's name.
 * @param {Records} records
 * @param {(level: LevelVersion) => string | null} textOf The text of a level, if the page has that version.
 */
export function resultsFile(pack, records, textOf) {
    const player = records.player();
    const attempts = records.attempts().filter(hasBegun);
    const opinions = records.opinions();
    const named = [...attempts, ...opinions];
    const versions = new Map(named.map(({ level: id, version }) => [`${version}:${id}`, { id, version }]));
    const levels = [...versions.values()].map((it) => ({ ...it, text: textOf(it) ?? records.levelText(it) }));
    const results = {
        format: 1,
        kind: "results",
        pack,
        player,
        levels: levels.filter((level) => level.text !== null),
        attempts: attempts.map((attempt) => asSent(player, attempt)),
        opinions,
    };
    const words = pack.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["playtest"];
    const name = `${[...words.join("-")].slice(0, LONGEST_STEM).join("")}-results-${player.slice(0, 6)}.json`;
    return new File([`${JSON.stringify(results, wellFormed)}\n`], name, { type: "application/json" });
}

/**
 * @param {string} player
 * @param {Attempt} attempt
 */
function asSent(player, attempt) {
    const { playVersion: _playVersion, isEndingDue: _isEndingDue, ...sent } = attempt;
    return { ...sent, checksum: checksum(player, attempt) };
}

/**
 * Replaces half of a surrogate pair, which cutting a text can leave, and which a reader of JSON may refuse.
 * @param {string} _key
 * @param {unknown} value
 */
function wellFormed(_key, value) {
    return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/**
 * FNV-1a, of 32 bits. It shows damage, and is no signature.
 * @param {string} player
 * @param {Attempt} attempt
 */
function checksum(player, attempt) {
    const { id, level, version, started, seed, feedback, lives, moves, times, milliseconds, hints } = attempt;
    const start = [player, id, level, version, started, attempt.last_played, seed, feedback, lives];
    const play = [moves.join(","), times.join(","), milliseconds, hints, attempt.outcome, attempt.score];
    let hash = 0x811c9dc5;
    for (const byte of new TextEncoder().encode([...start, ...play].join("\n"))) {
        hash = Math.imul(hash ^ byte, 0x01000193);
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
}

// Plays the games of cases.txt, and prints all that the module says, as crates/ffi/tests/interface/transcript.rs does.
// The transcript has the numbers of cluefall.h, so each name is turned back into its number.

/** @import { Game, GameEvent, Level, Move, Piece, Point, Feedback } from "../js/cluefall.mjs" */

import { readFileSync } from "node:fs";
import { CluefallError, load } from "./common.mjs";

const LIVES = 3;

const header = readFileSync(new URL("../../crates/ffi/include/cluefall.h", import.meta.url), "utf8");

/**
 * The names of one of the header's enums, in camel case. They come from the header, so they check the module's own.
 * @param {string} prefix
 */
function enumNames(prefix) {
    const constants = [...header.matchAll(new RegExp(`^ +CLUEFALL_${prefix}_(\\w+),`, "gm"))];
    return constants.map(([, name]) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
}

const CODES = enumNames("CODE");
const PUZZLES = enumNames("PUZZLE");
const OUTCOMES = enumNames("OUTCOME");
const EVENT_KINDS = enumNames("EVENT_KIND");
const REASONS = enumNames("REASON");
const LAYERS = enumNames("LAYER");
const GOAL_KINDS = enumNames("GOAL_KIND");
const FEEDBACKS = /** @type {Feedback[]} */ (enumNames("FEEDBACK"));

/** @type {string[]} */
const lines = [];

/** @param {(string | number | boolean | null)[]} words */
function line(...words) {
    lines.push(words.map((word) => (typeof word === "boolean" ? Number(word) : (word ?? -1))).join(" "));
}

/** @param {number} number */
function thousandths(number) {
    return Math.sign(number) * Math.round(Math.abs(number) * 1000);
}

/**
 * @param {readonly { name: string }[]} items
 * @param {string | null} name
 */
function indexOf(items, name) {
    return items.findIndex((it) => it.name === name);
}

/** @param {Point[]} cells */
function points(cells) {
    return cells.map(({ x, y }) => `(${x},${y})`).join("");
}

/**
 * @param {Game} game
 * @param {Move | null} move
 */
function moveText(game, move) {
    if (!move) return "none";
    return `${move.text}${points(move.cells)}${move.booster === null ? -1 : indexOf(game.boosters(), move.booster)}`;
}

/**
 * @param {Game} game
 * @param {Piece} it
 */
function pieceWords(game, it) {
    const place = [LAYERS.indexOf(it.layer), it.x, it.y, it.width, it.height];
    const colors = it.colors.reduce((bits, name) => bits + 2 ** indexOf(game.colors, name), 0);
    return [
        it.id,
        indexOf(game.elements, it.element),
        ...place,
        indexOf(game.colors, it.color),
        colors,
        it.layers,
        it.timer,
    ];
}

/**
 * What the interface gives for an event that is about no piece.
 * @param {Partial<Piece>} fields
 * @returns {Piece}
 */
function noPiece(fields) {
    const place = { x: 0, y: 0, width: 1, height: 1 };
    return {
        id: 0,
        element: "",
        layer: "middle",
        ...place,
        color: null,
        colors: [],
        layers: 0,
        timer: null,
        ...fields,
    };
}

/**
 * The fields of `CluefallEvent` that an event has under other names.
 * @param {Game} game
 * @param {GameEvent} it
 * @returns {{ index?: number, amount?: number, piece?: Piece }}
 */
function renamedFields(game, it) {
    switch (it.kind) {
        case "board":
            return { index: it.board, piece: noPiece({ width: it.width, height: it.height }) };
        case "spawned":
        case "moved":
        case "removed":
            return {};
        case "matched":
            return { index: it.group };
        case "fired":
            return { index: indexOf(game.elements, it.partner) };
        case "blasted":
            return { index: it.blast, piece: noPiece(it.cell) };
        case "hit":
            return { amount: it.layersLost };
        case "became":
            return { index: indexOf(game.elements, it.previousElement) };
        case "targeted":
            return { amount: it.moves, piece: noPiece({ id: it.id ?? 0 }) };
        case "score":
            return { amount: it.score };
        case "goal":
            return { index: it.goal, amount: it.remaining };
        case "movesLeft":
            return { amount: it.movesLeft };
        case "secondsLeft":
            return { amount: it.secondsLeft };
        case "liquid":
            return { amount: it.rows };
        case "outcome":
            return { index: OUTCOMES.indexOf(it.outcome) };
        case "clue":
            return { index: it.clue, amount: Number(it.isDone) };
        case "lives":
            return { amount: it.lives };
    }
}

/**
 * @param {Game} game
 * @param {GameEvent} it
 */
function printEvent(game, it) {
    const { index = -1, amount = 0, piece = "piece" in it ? it.piece : noPiece({}) } = renamedFields(game, it);
    const from = "from" in it ? it.from : piece;
    const kinds = [EVENT_KINDS.indexOf(it.kind), REASONS.indexOf("reason" in it ? it.reason : "rule")];
    const fractions = [amount, from.x, from.y].map(thousandths);
    line("event", ...kinds, it.tick, it.wave, it.milliseconds, index, ...fractions, ...pieceWords(game, piece));
}

/** @param {() => void} action */
function printFailure(action) {
    try {
        action();
    } catch (error) {
        if (!(error instanceof CluefallError)) throw error;
        line("error", CODES.indexOf(error.code), error.message);
    }
}

/**
 * @param {Level} level
 * @param {Game} game
 */
function printLevel(level, game) {
    const boards = game.status().boardCount;
    line("level", level.id, level.name, level.hash);
    for (const name of Object.keys(level.properties).sort()) line("property", name, level.properties[name]);
    for (const it of game.elements) line("element", it.name, it.title);
    for (const it of game.colors) line("color", it.key, it.name);
    for (let board = 0; board < boards; board++) {
        const cells = game.cells(board);
        for (const it of cells) {
            const flags = [it.isHole, it.hasWallRight, it.hasWallBelow, it.isSpawner, it.isExit, it.isGiven];
            const next = [it.portal, it.conveyor, it.route];
            const indexes = next.map((to) => cells.findIndex(({ x, y }) => x === to?.x && y === to.y));
            line("cell", it.x, it.y, ...flags, points([it.flow]), ...indexes);
        }
        for (const it of game.goals(board)) {
            const shown = [indexOf(game.elements, it.element), indexOf(game.colors, it.color)];
            line("goal", GOAL_KINDS.indexOf(it.kind), ...shown, it.count, it.description);
        }
    }
    printFailure(() => game.cells(boards));
}

/**
 * @param {Game} game
 * @param {Point[]} cells
 */
function printGesture(game, cells) {
    const last = cells[cells.length - 1];
    game.press(cells[0].x + 0.5, cells[0].y + 0.5);
    for (const { x, y } of cells.slice(1)) line("drag", moveText(game, game.drag(x + 0.5, y + 0.5)));
    line("selection", points(game.selection()));
    line("release", moveText(game, game.release(last.x + 0.5, last.y + 0.5)));
    game.cancel();
}

/**
 * @param {Game} game
 * @param {GameEvent[]} events
 */
function printTurn(game, events) {
    for (const event of events) printEvent(game, event);
    const it = game.status();
    const kinds = [PUZZLES.indexOf(it.puzzle), OUTCOMES.indexOf(it.outcome)];
    const board = [it.width, it.height, it.board, it.boardCount];
    const counts = [it.movesLeft, it.movesMade, it.stars, it.mostStars, it.liquid, it.lives];
    const boosters = [it.chosenBooster, it.extraMoves].map((name) => name && indexOf(game.boosters(), name));
    line("status", it.score, thousandths(it.secondsLeft ?? -1), ...kinds, ...board, ...counts, ...boosters);
    const hint = game.hint();
    line("hint", moveText(game, hint));
    if (hint) printGesture(game, hint.cells);
}

/** @param {Game} game */
function printPosition(game) {
    for (const it of game.pieces()) line("piece", ...pieceWords(game, it));
    for (const it of game.clues())
        line("clue", it.isColumn, it.line, it.length, indexOf(game.colors, it.color), it.isDone);
    if (game.status().puzzle === "nonogram") {
        game.chooseMark("x");
        printGesture(game, [
            { x: 0, y: 0 },
            { x: 2, y: 1 },
        ]);
        return;
    }
    for (const move of game.legalMoves()) line("legal", moveText(game, move));
    for (const it of game.boosters()) {
        line("booster", it.name, it.title, it.cellCount, it.isUsable);
        line(
            "choice",
            moveText(game, game.chooseBooster(it.name)),
            indexOf(game.boosters(), game.status().chosenBooster),
        );
        game.cancel();
    }
}

const runtime = await load();
for (const text of readFileSync("cases.txt", "utf8").trimEnd().split("\n")) {
    const [file, seed, feedback, ...moves] = text.split(" ");
    const pack = runtime.readPack(readFileSync(file, "utf8"));
    const level = pack.level(0);
    pack.free();
    const game = level.start(seed, { feedback: FEEDBACKS[Number(feedback)], lives: LIVES });
    printLevel(level, game);
    printTurn(game, game.events());
    printPosition(game);
    for (const move of moves) {
        const { isLegal, events } = game.play(move);
        line("move", move, isLegal);
        printTurn(game, events);
    }
    const save = game.save();
    line("save", save);
    printFailure(() => line("replay", game.replay()));
    const bytes = Buffer.from(save);
    printFailure(() => level.restore(bytes.subarray(0, bytes.length / 2)));
    const restored = level.restore(save);
    level.free();
    game.free();
    printTurn(restored, restored.events());
    printPosition(restored);
    restored.free();
}
console.log(lines.join("\n"));

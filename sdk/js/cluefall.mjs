/// <reference lib="esnext.disposable" preserve="true" />

// The Cluefall runtime for browsers and Node: plays exported packs by the rules that were measured.
// It wraps cluefall.wasm, whose functions and structs are those of cluefall.h.

/** The `CLUEFALL_INTERFACE` that this file is written for. */
const INTERFACE = 1;

// The names of each enum of cluefall.h, in its order.
/** @type {(ErrorCode | "ok" | "illegalMove")[]} */
const CODES = [
    "ok",
    "freed",
    "badArgument",
    "damaged",
    "unsupported",
    "otherLevel",
    "illegalMove",
    "otherPuzzle",
    "fault",
];
/** @type {Puzzle[]} */
const PUZZLES = ["swap", "collapse", "link", "nonogram"];
/** @type {Outcome[]} */
const OUTCOMES = ["playing", "won", "lost", "stuck", "runaway"];
/** @type {Layer[]} */
const LAYERS = ["carpet", "treasure", "under", "middle", "over"];
/** @type {GoalKind[]} */
const GOAL_KINDS = ["collect", "clear", "treasures", "deliver", "score", "break", "cover", "fire"];
/** @type {Feedback[]} */
const FEEDBACKS = ["clues", "none", "crossOut", "mistakes"];
const POINTER = { press: 0, drag: 1, release: 2, cancel: 3 };
/** @type {GameEvent["kind"][]} */
const EVENT_KINDS = [
    "board",
    "spawned",
    "moved",
    "matched",
    "fired",
    "blasted",
    "hit",
    "became",
    "removed",
    "targeted",
    "score",
    "goal",
    "movesLeft",
    "secondsLeft",
    "liquid",
    "outcome",
    "clue",
    "lives",
];
/** @type {Reason[]} */
const REASONS = [
    "rule",
    "deal",
    "spawner",
    "reward",
    "move",
    "match",
    "blast",
    "splash",
    "delivery",
    "hazard",
    "timer",
    "effect",
    "fall",
    "slide",
    "portal",
    "shuffle",
    "conveyor",
    "walk",
    "mistake",
];

/** The size of `CluefallStatus`, the largest result that a call writes. */
const RESULT_BYTES = 72;

/** A module whose one function has a local of the SIMD type, so that it is valid only where SIMD is. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/**
 * Why a call failed.
 * - `badArgument`: an argument has the wrong type or range, or is not a move or a name that the level has.
 * - `damaged`: a pack, a level or a save is damaged.
 * - `unsupported`: the level needs a later release, or the browser has no WebAssembly SIMD.
 * - `otherLevel`: the save or the file is of another level, or of another version of it.
 * - `otherPuzzle`: the call is for the other kind of puzzle.
 * - `freed`: the pack, the level or the game has been freed.
 * - `cannotLoad`: cluefall.wasm is missing, damaged or of another release.
 * - `fault`: the runtime has stopped. Load it again, and please report the message.
 * @typedef {"badArgument" | "damaged" | "unsupported" | "otherLevel" | "otherPuzzle" | "freed" | "cannotLoad"
 *     | "fault"} ErrorCode
 */

/** @typedef {"swap" | "collapse" | "link" | "nonogram"} Puzzle */

/**
 * A game is `stuck` if no shuffle gives a legal move, and `runaway` if a cascade would not end.
 * @typedef {"playing" | "won" | "lost" | "stuck" | "runaway"} Outcome
 */

/**
 * Where a piece lies in its cell. Draw the layers in this order.
 * @typedef {"carpet" | "treasure" | "under" | "middle" | "over"} Layer
 */

/** @typedef {"collect" | "clear" | "treasures" | "deliver" | "score" | "break" | "cover" | "fire"} GoalKind */

/**
 * How much a nonogram tells its player: which `clues` are done, or `none` of that. `crossOut` also crosses out the rest of
 * a finished line. With `mistakes`, a wrong mark is put right and costs a life.
 * @typedef {"clues" | "none" | "crossOut" | "mistakes"} Feedback
 */

/**
 * Why a piece appeared, moved, changed or went.
 * @typedef {"rule" | "deal" | "spawner" | "reward" | "move" | "match" | "blast" | "splash" | "delivery" | "hazard"
 *     | "timer" | "effect" | "fall" | "slide" | "portal" | "shuffle" | "conveyor" | "walk" | "mistake"} Reason
 */

/**
 * The contents of a file, as a string or as UTF-8.
 * @typedef {string | ArrayBuffer | ArrayBufferView} FileText
 */

/**
 * @typedef {object} Point
 * @property {number} x The column, from 0 at the left.
 * @property {number} y The row, from 0 at the top.
 */

/**
 * @typedef {object} Entry What a pack says of one level.
 * @property {string} id Store this in a player's progress, since indexes change.
 * @property {string} name The title that people see; may be empty.
 * @property {string} kind `match3`, `nonogram`, or a kind of a later release.
 * @property {string | null} file In a split pack, the level's file, from the pack's folder.
 */

/**
 * @typedef {object} Status A game as it stands after all its events.
 * @property {number} score
 * @property {number | null} secondsLeft Null unless the limit is of time. Moves spend it, and no clock does.
 * @property {Puzzle} puzzle
 * @property {Outcome} outcome
 * @property {number} width The columns of the board in play.
 * @property {number} height Its rows.
 * @property {number} board Which board is in play, from 0.
 * @property {number} boardCount
 * @property {number | null} movesLeft Null unless the limit is of moves.
 * @property {number} movesMade The legal moves, boosters and marks that were played.
 * @property {number} stars The stars that the score earns.
 * @property {number} mostStars The most stars that the level gives.
 * @property {number} liquid The rows, from the bottom, that are under liquid.
 * @property {number | null} lives Null unless a nonogram counts mistakes.
 * @property {string | null} chosenBooster The booster that the next gesture uses.
 * @property {string | null} extraMoves The booster that lets the game go on after its moves or time have run out.
 */

/**
 * @typedef {object} Move
 * @property {string} text Such as `c4-d4`.
 * @property {Point[]} cells The cells that it names, in order.
 * @property {string | null} booster The booster that it uses.
 */

/**
 * @typedef {object} Turn What a move did.
 * @property {boolean} isLegal An illegal move changes nothing. It may have events, as a swap that goes back does.
 * @property {GameEvent[]} events
 */

/**
 * @typedef {object} Piece Anything that can appear, move, change or go. A nonogram's marks are pieces too.
 * @property {number} id It lasts until the piece is removed. Only a nonogram uses one again, for the same cell.
 * @property {string} element The name by which to choose its picture. The plain piece is `piece`.
 * @property {Layer} layer
 * @property {number} x Its left column.
 * @property {number} y Its top row.
 * @property {number} width
 * @property {number} height
 * @property {string | null} color The name of its colour, if it has just one. CSS reads it.
 * @property {string[]} colors All its colours. Some elements have a layer of each of several.
 * @property {number} layers From 1.
 * @property {number | null} timer The moves until it acts, if it shows them.
 */

/**
 * @typedef {object} Timing When an event happens.
 * @property {number} tick The step of the turn, from 0. Animate the events of one tick together.
 * @property {number} wave The number, from 1, of the turn's latest wave; 0 before its first.
 * @property {number} milliseconds How long the editor usually takes over such a tick.
 */

/**
 * @typedef {object} PieceChange
 * @property {Piece} piece The piece, as the change leaves it.
 * @property {Reason} reason
 * @property {Point} from Where the change comes from, which is the piece's own cell if from nowhere else. It is outside
 *     the board above a spawner, and between two cells in the middle of a large thing.
 */

/**
 * What an event reports. A game may pass over any kind that it has no use for.
 * - `board`: a board begins. Every piece goes, and all is stated anew.
 * - `spawned`, `moved`, `removed`: a piece appeared, went to its cell, or is gone.
 * - `matched`: a piece is in one of the wave's groups. Nothing has happened to it yet.
 * - `fired`: a piece fires, in a combination if it has the element of a `partner`.
 * - `blasted`: one of the wave's blasts reaches a cell.
 * - `hit`: a piece lost layers, and is still there.
 * - `became`: a piece has another element, colour or timer, or more layers.
 * - `targeted`: the hazard will strike the piece with an `id`, or none, after some `moves`.
 * - `goal` and `clue` count from 0 in `Game.goals` and `Game.clues`.
 * @typedef {{ kind: "board", board: number, width: number, height: number }
 *     | ({ kind: "spawned" } & PieceChange)
 *     | ({ kind: "moved" } & PieceChange)
 *     | { kind: "matched", piece: Piece, group: number }
 *     | { kind: "fired", piece: Piece, partner: string | null }
 *     | { kind: "blasted", cell: Point, from: Point, blast: number }
 *     | ({ kind: "hit", layersLost: number } & PieceChange)
 *     | ({ kind: "became", previousElement: string } & PieceChange)
 *     | ({ kind: "removed" } & PieceChange)
 *     | { kind: "targeted", id: number | null, moves: number }
 *     | { kind: "score", score: number }
 *     | { kind: "goal", goal: number, remaining: number }
 *     | { kind: "movesLeft", movesLeft: number }
 *     | { kind: "secondsLeft", secondsLeft: number }
 *     | { kind: "liquid", rows: number }
 *     | { kind: "outcome", outcome: Outcome }
 *     | { kind: "clue", clue: number, isDone: boolean }
 *     | { kind: "lives", lives: number }} Change
 */

/**
 * One change to what a player sees.
 * @typedef {Change & Timing} GameEvent
 */

/**
 * @typedef {object} Cell What never moves in one cell of a board.
 * @property {number} x
 * @property {number} y
 * @property {boolean} isHole Nothing is drawn in a hole.
 * @property {boolean} hasWallRight
 * @property {boolean} hasWallBelow
 * @property {boolean} isSpawner Whether pieces enter here.
 * @property {boolean} isExit Whether deliverables leave here.
 * @property {boolean} isGiven Whether a nonogram gives its mark.
 * @property {Point} flow The step by which things fall from it.
 * @property {Point | null} portal The exit of the portal whose entrance it is.
 * @property {Point | null} conveyor The next cell of its conveyor.
 * @property {Point | null} route The next cell of its route. A route's home names itself.
 */

/**
 * @typedef {object} Goal
 * @property {string} description The goal in English, such as "collect 20 red".
 * @property {GoalKind} kind
 * @property {string | null} element The element to show for it.
 * @property {string | null} color The colour to show for it.
 * @property {number | null} count How many it asks for, or null for all.
 */

/**
 * @typedef {object} GameElement Something that a piece can be. A nonogram has `fill`, `cross` and `unsure`.
 * @property {string} name Its name in the rules.
 * @property {string} title What people call it.
 */

/**
 * @typedef {object} Color A colour of pieces, or a nonogram's ink, of which the first is the background.
 * @property {string} key The character that stands for it in a move.
 * @property {string} name Such as `red`, or `#rrggbb` for an ink.
 */

/**
 * @typedef {object} Booster It costs no moves or time. The game decides how many the player has.
 * @property {string} name Its name in the rules.
 * @property {string} title What people call it.
 * @property {number} cellCount How many cells the player chooses for it: 0, 1 or 2.
 * @property {boolean} isUsable Whether it can be used now.
 */

/**
 * @typedef {object} Clue
 * @property {boolean} isColumn
 * @property {number} line Its row or column.
 * @property {number} length The cells of its block. An empty line has one clue, which is 0.
 * @property {string} color The name of its ink.
 * @property {boolean} isDone Whether it shows as done.
 */

/** What every call throws when it fails. */
export class CluefallError extends Error {
    /**
     * @param {ErrorCode} code
     * @param {string} message
     * @param {{ cause?: unknown }} [options]
     */
    constructor(code, message, options) {
        super(message, options);
        this.name = "CluefallError";
        /** @readonly */
        this.code = code;
    }
}

/**
 * Loads the runtime. One serves for any number of packs and games.
 * @param {ArrayBuffer | ArrayBufferView | Response | Promise<Response> | URL | string} [source] The bytes of
 *     cluefall.wasm, or its address or, in Node, its path. By default it is beside this file.
 * @returns {Promise<Runtime>}
 */
export async function load(source = new URL("./cluefall.wasm", import.meta.url)) {
    if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
        const versions = "Chrome 91, Firefox 90, Safari 16.4 or later";
        throw new CluefallError("unsupported", `Cluefall needs WebAssembly with SIMD, as in ${versions}`);
    }
    try {
        const { instance } = await WebAssembly.instantiate(await moduleBytes(await source));
        return new Runtime(new Library(instance.exports));
    } catch (cause) {
        if (cause instanceof CluefallError) throw cause;
        const name = typeof source === "string" || source instanceof URL ? source : "cluefall.wasm";
        throw new CluefallError("cannotLoad", `cannot load ${name}: ${messageOf(cause)}`, { cause });
    }
}

/**
 * @param {unknown} source
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function moduleBytes(source) {
    if (typeof source === "string" || source instanceof URL) {
        // Node cannot fetch a file, and a bundler for browsers would fail on an import of `node:fs`.
        const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
        const address = String(source);
        if (files && address.startsWith("file:")) return files.readFile(new URL(address));
        if (files && !/^(https?|data|blob):/.test(address)) return files.readFile(address);
        return moduleBytes(await fetch(source));
    }
    if (typeof Response === "function" && source instanceof Response) {
        if (!source.ok) throw new Error(`the server answered ${source.status}`);
        return new Uint8Array(await source.arrayBuffer());
    }
    return bytesOf(source) ?? refuse("source", "bytes, a Response or a URL", source);
}

/** The rules of both kinds of puzzle. `load` makes one. */
export class Runtime {
    #library;

    /**
     * @internal
     * @param {Library} library
     */
    constructor(library) {
        this.#library = library;
    }

    /**
     * Reads an export in one file, the `pack.json` of a split one, or one level's file as a pack of one.
     * @param {FileText} text
     * @returns {Pack}
     */
    readPack(text) {
        const library = this.#library;
        const read = library.withBytes(fileBytes("text", text), (bytes, length) =>
            library.pointer("pack_read", bytes, length),
        );
        return new Pack(new Handle(library, "pack", read));
    }
}

/** The levels of an export. */
export class Pack {
    #handle;

    /**
     * @internal
     * @param {Handle} handle
     */
    constructor(handle) {
        this.#handle = handle;
        /**
         * The levels, in the order of play.
         * @readonly
         * @type {readonly Entry[]}
         */
        this.entries = handle.list("entries", (it) => ({
            id: it.text(),
            name: it.text(),
            kind: it.text(),
            file: it.text() || null,
        }));
    }

    /**
     * Loads one level.
     * @param {number} index Its place in `entries`.
     * @param {FileText} [fileText] In a split pack, the contents of its entry's `file`.
     * @returns {Level}
     */
    level(index, fileText) {
        const handle = this.#handle;
        const library = handle.library;
        requireCount("index", index);
        /** @type {(bytes: number, length: number) => number} */
        const read = (bytes, length) => handle.pointer("level", index, bytes, length);
        const level = fileText === undefined ? read(0, 0) : library.withBytes(fileBytes("fileText", fileText), read);
        return new Level(new Handle(library, "level", level));
    }

    /** Frees its memory now, and not when it is collected. Its levels go on working. */
    free() {
        this.#handle.free();
    }

    [Symbol.dispose]() {
        this.free();
    }
}

/** A level of either kind. It serves for any number of games. */
export class Level {
    #handle;

    /**
     * @internal
     * @param {Handle} handle
     */
    constructor(handle) {
        this.#handle = handle;
        const info = handle.library.reader(handle.pointer("info"));
        /** @readonly */
        this.id = info.text();
        /**
         * The title that people see; may be empty.
         * @readonly
         */
        this.name = info.text();
        /**
         * 16 hex digits that change with anything that decides its play. A save fits only a level with the same.
         * @readonly
         */
        this.hash = info.text();
        /**
         * The studio's own properties. Each is a text, the digits of a number, `true` or `false`.
         * @readonly
         * @type {Readonly<Record<string, string>>}
         */
        this.properties = Object.fromEntries(handle.list("properties", (it) => [it.text(), it.text()]));
    }

    /**
     * Starts a game, whose events are then its deal.
     * @param {bigint | number | string} seed From 0 to 2^64 - 1. A nonogram does not use it.
     * @param {{ feedback?: Feedback, lives?: number }} [options] For a nonogram. The `feedback` is `clues` by default.
     *     With `mistakes` it has from 1 to 255 `lives`, and 3 by default.
     * @returns {Game}
     */
    start(seed, options = {}) {
        if (typeof options !== "object" || options === null) refuse("options", "an object", options);
        const { feedback = "clues", lives = 3 } = options;
        if (!FEEDBACKS.includes(feedback)) refuse("feedback", `one of ${FEEDBACKS.join(", ")}`, feedback);
        requireCount("lives", lives);
        const game = this.#handle.pointer("start", readSeed(seed), FEEDBACKS.indexOf(feedback), lives);
        return new Game(new Handle(this.#handle.library, "game", game));
    }

    /**
     * Restores a game from the text of `Game.save`. Its events then state it as it stands.
     * @param {FileText} save
     * @returns {Game}
     */
    restore(save) {
        const handle = this.#handle;
        const library = handle.library;
        const game = library.withBytes(fileBytes("save", save), (bytes, length) =>
            handle.pointer("restore", bytes, length),
        );
        return new Game(new Handle(library, "game", game));
    }

    /** Frees its memory now, and not when it is collected. Its games go on working. */
    free() {
        this.#handle.free();
    }

    [Symbol.dispose]() {
        this.free();
    }
}

/** A game of either kind. What its calls return is a copy, which later calls leave alone. */
export class Game {
    #handle;
    #names;

    /**
     * @internal
     * @param {Handle} handle
     */
    constructor(handle) {
        this.#handle = handle;
        /**
         * All that a piece of this game can be.
         * @readonly
         * @type {readonly GameElement[]}
         */
        this.elements = handle.list("elements", (it) => ({ name: it.text(), title: it.text() }));
        /**
         * @readonly
         * @type {readonly Color[]}
         */
        this.colors = handle.list("colors", (it) => ({ key: it.text(), name: it.text() }));
        this.#names = new Names(this);
    }

    /**
     * Plays a move or a booster.
     * @param {Move | string} move A move, or a text such as `c4-d4`, `+hammer:c4` or, in a nonogram, `c4=x d4=x`.
     * @returns {Turn}
     */
    play(move) {
        const text = typeof move === "object" ? (move?.text ?? move) : move;
        const code = this.#handle.library.withBytes(wordBytes("move", text), (bytes) =>
            this.#handle.call("play", bytes),
        );
        return { isLegal: code === "ok", events: this.events() };
    }

    /**
     * The events of the start, or of the latest move. They alone are enough to draw every position.
     * @returns {GameEvent[]}
     */
    events() {
        return this.#handle.list("events", (it) => readEvent(it, this.#names));
    }

    /**
     * Reports that the pointer went down, at a point in cells: (0.5, 0.5) is the middle of the top left one.
     * @param {number} x
     * @param {number} y
     */
    press(x, y) {
        this.#point(POINTER.press, x, y);
    }

    /**
     * Reports that the pointer moved while it was down.
     * @param {number} x
     * @param {number} y
     * @returns {Move | null} The move that this makes, which is not yet played and need not be legal.
     */
    drag(x, y) {
        return this.#point(POINTER.drag, x, y);
    }

    /**
     * Reports that the pointer was lifted.
     * @param {number} x
     * @param {number} y
     * @returns {Move | null} The move that this makes, which is not yet played and need not be legal.
     */
    release(x, y) {
        return this.#point(POINTER.release, x, y);
    }

    /** Drops the gesture and the chosen booster. */
    cancel() {
        this.#point(POINTER.cancel, 0, 0);
    }

    /**
     * The cells of the gesture so far: a path, a stroke, or the cell that waits for a second click.
     * @returns {Point[]}
     */
    selection() {
        return this.#handle.list("selection", readPoint);
    }

    /**
     * A good move, if there is one.
     * @returns {Move | null}
     */
    hint() {
        return this.#moveAt(this.#handle.pointer("hint"));
    }

    /**
     * The legal moves of match-3, without the boosters. Paths are too many to list, so a large group has a choice of them.
     * @returns {Move[]}
     */
    legalMoves() {
        return this.#handle.list("legal_moves", (it) => readMove(it, this.#names));
    }

    /**
     * The boosters. A nonogram has none.
     * @returns {Booster[]}
     */
    boosters() {
        return this.#handle.list("boosters", (it) => ({
            name: it.text(),
            title: it.text(),
            cellCount: it.int(),
            isUsable: it.flag(),
        }));
    }

    /**
     * Chooses a booster.
     * @param {string} name
     * @returns {Move | null} Its move if it needs no cell. Otherwise the next gesture uses it.
     */
    chooseBooster(name) {
        const handle = this.#handle;
        return this.#moveAt(
            handle.library.withBytes(wordBytes("name", name), (bytes) => handle.pointer("choose_booster", bytes)),
        );
    }

    /**
     * The move that lets the game go on after its moves or time have run out, if there is one.
     * @returns {Move | null}
     */
    extraMoves() {
        const booster = this.status().extraMoves;
        return booster === null ? null : this.chooseBooster(booster);
    }

    /**
     * Chooses the mark that a nonogram's strokes make.
     * @param {string} key A colour's `key`, `x` for a cross, or `?` for "not sure".
     */
    chooseMark(key) {
        this.#handle.library.withBytes(wordBytes("key", key), (bytes) => this.#handle.call("choose_mark", bytes));
    }

    /** @returns {Status} */
    status() {
        const library = this.#handle.library;
        this.#handle.call("status", library.result);
        return readStatus(library.reader(library.result), this.#names);
    }

    /**
     * The pieces as they are after all the events, in the order of drawing.
     * @returns {Piece[]}
     */
    pieces() {
        return this.#handle.list("pieces", (it) => readPiece(it, this.#names));
    }

    /**
     * The cells of a board, in reading order.
     * @param {number} [board] From 0. By default it is the board in play.
     * @returns {Cell[]}
     */
    cells(board = this.status().board) {
        requireCount("board", board);
        const cells = this.#handle.list("cells", readCell, board);
        /** @type {(index: number) => Point | null} */
        const at = (index) => (index < 0 ? null : { x: cells[index].x, y: cells[index].y });
        return cells.map((cell) => ({
            ...cell,
            portal: at(cell.portal),
            conveyor: at(cell.conveyor),
            route: at(cell.route),
        }));
    }

    /**
     * The goals of a board. Events say what remains of each. A nonogram has none.
     * @param {number} [board] From 0. By default it is the board in play.
     * @returns {Goal[]}
     */
    goals(board = this.status().board) {
        requireCount("board", board);
        return this.#handle.list("goals", (it) => readGoal(it, this.#names), board);
    }

    /**
     * A nonogram's clues: the rows' first, from the top, and each line's in order. Match-3 has none.
     * @returns {Clue[]}
     */
    clues() {
        return this.#handle.list("clues", (it) => readClue(it, this.#names));
    }

    /**
     * The text from which `Level.restore` makes this game again.
     * @returns {string}
     */
    save() {
        return this.#handle.library.text(this.#handle.pointer("save"));
    }

    /**
     * The text of a replay file of match-3, which holds the level and opens in the editor's debugger.
     * @returns {string}
     */
    replay() {
        return this.#handle.library.text(this.#handle.pointer("replay"));
    }

    /** Frees its memory now, and not when it is collected. */
    free() {
        this.#handle.free();
    }

    [Symbol.dispose]() {
        this.free();
    }

    /**
     * @param {number} action
     * @param {number} x
     * @param {number} y
     */
    #point(action, x, y) {
        if (typeof x !== "number") refuse("x", "a number", x);
        if (typeof y !== "number") refuse("y", "a number", y);
        return this.#moveAt(this.#handle.pointer("pointer", action, x, y));
    }

    /** @param {number} address */
    #moveAt(address) {
        return address === 0 ? null : readMove(this.#handle.library.reader(address), this.#names);
    }
}

// Arguments. WebAssembly would turn any value into some number, so each is checked here.

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 * @returns {never}
 */
function refuse(name, wanted, value) {
    throw new CluefallError("badArgument", `\`${name}\` must be ${wanted}, and is ${describe(value)}`);
}

/** @param {unknown} value */
function describe(value) {
    if (typeof value === "string") return JSON.stringify(value);
    return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}

/**
 * @param {string} name
 * @param {number} value
 */
function requireCount(name, value) {
    if (!Number.isInteger(value) || value < 0 || value >= 2 ** 31)
        refuse(name, "a whole number from 0 to 2^31 - 1", value);
}

/** @param {bigint | number | string} seed */
function readSeed(seed) {
    const isDigits = typeof seed === "string" && /^\d+$/.test(seed);
    const whole = isDigits || typeof seed === "bigint" || Number.isSafeInteger(seed) ? BigInt(seed) : -1n;
    if (whole === BigInt.asUintN(64, whole)) return whole;
    return refuse("seed", "a whole number from 0 to 2^64 - 1 (from 2^53 on, as a bigint or digits)", seed);
}

/** @param {unknown} value */
function bytesOf(value) {
    if (value instanceof ArrayBuffer) return new Uint8Array(value);
    if (!ArrayBuffer.isView(value)) return null;
    return new Uint8Array(/** @type {ArrayBuffer} */ (value.buffer), value.byteOffset, value.byteLength);
}

/**
 * @param {string} name
 * @param {unknown} text
 */
function fileBytes(name, text) {
    if (typeof text === "string") return encoder.encode(text);
    return bytesOf(text) ?? refuse(name, "a file's text or bytes", text);
}

/**
 * A short text, with the NUL that ends it.
 * @param {string} name
 * @param {unknown} text
 */
function wordBytes(name, text) {
    if (typeof text !== "string" || text.includes("\0")) refuse(name, "a string with no NUL", text);
    return encoder.encode(`${text}\0`);
}

/** @param {unknown} error */
function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}

// Calls into the module.

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * One instance of cluefall.wasm. Its functions are named without `cluefall_`.
 * @internal
 */
class Library {
    /** @type {Record<string, (...values: (number | bigint)[]) => number>} */
    #exports;
    #memory;
    #view = new DataView(new ArrayBuffer(0));
    /** @type {CluefallError | null} */
    #fault = null;

    /** @param {WebAssembly.Exports} exports */
    constructor(exports) {
        this.#exports = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);
        this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        if (this.#exports.cluefall_interface?.() !== INTERFACE) {
            throw new Error("it is not the module of this release of cluefall.mjs");
        }
        /** Where each call writes its results. */
        this.result = this.#allocate(RESULT_BYTES);
    }

    /** The memory. Growing it detaches the old buffer. */
    get view() {
        if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
        return this.#view;
    }

    /**
     * Calls a function that returns a code. An illegal move is the one failure that is not thrown.
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    call(name, ...values) {
        const code = CODES[this.#run(name, ...values)];
        if (code === "ok" || code === "illegalMove") return code;
        throw new CluefallError(code, this.text(this.#run("error")));
    }

    /**
     * Calls a function whose last argument is the place for a pointer, and returns that pointer.
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    pointer(name, ...values) {
        this.call(name, ...values, this.result);
        return this.view.getUint32(this.result, true);
    }

    /**
     * Calls a function that frees memory, unless the module has stopped.
     * @param {string} name
     * @param {number[]} values
     */
    free(name, ...values) {
        if (!this.#fault) this.#run(name, ...values);
    }

    /**
     * Copies bytes into the module for the length of a call.
     * @template T
     * @param {Uint8Array} bytes
     * @param {(address: number, length: number) => T} use
     * @returns {T}
     */
    withBytes(bytes, use) {
        const address = this.#allocate(bytes.length);
        try {
            new Uint8Array(this.#memory.buffer).set(bytes, address);
            return use(address, bytes.length);
        } finally {
            this.free("deallocate", address, bytes.length);
        }
    }

    /**
     * The text that ends at the next NUL.
     * @param {number} address
     */
    text(address) {
        const bytes = new Uint8Array(this.#memory.buffer, address);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** @param {number} address */
    reader(address) {
        return new Reader(this, address);
    }

    /** @param {number} size */
    #allocate(size) {
        const address = size < 2 ** 31 ? this.#run("allocate", size) : 0;
        if (address === 0) throw new CluefallError("badArgument", `the runtime has no room for ${size} bytes`);
        return address;
    }

    /**
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    #run(name, ...values) {
        if (this.#fault) throw this.#fault;
        try {
            // WebAssembly gives a pointer past 2 GiB as a negative number.
            return this.#exports[`cluefall_${name}`](...values) >>> 0;
        } catch (cause) {
            // A trap leaves the module's stack and heap in any state, so no later call can be trusted.
            const message = `the runtime stopped in cluefall_${name}, and must be loaded again: ${messageOf(cause)}`;
            this.#fault = new CluefallError("fault", message, { cause });
            throw this.#fault;
        }
    }
}

/** Frees the handles that were collected without being freed. */
const unfreed = new FinalizationRegistry((/** @type {() => void} */ free) => free());

/**
 * A pack, a level or a game inside the module. Its functions are named without `cluefall_KIND_`.
 * @internal
 */
class Handle {
    #kind;
    #address;

    /**
     * @param {Library} library
     * @param {"pack" | "level" | "game"} kind
     * @param {number} address
     */
    constructor(library, kind, address) {
        this.library = library;
        this.#kind = kind;
        this.#address = address;
        unfreed.register(this, library.free.bind(library, `${kind}_free`, address), this);
    }

    /**
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    call(name, ...values) {
        return this.library.call(`${this.#kind}_${name}`, this.#liveAddress(), ...values);
    }

    /**
     * @param {string} name
     * @param {(number | bigint)[]} values
     */
    pointer(name, ...values) {
        return this.library.pointer(`${this.#kind}_${name}`, this.#liveAddress(), ...values);
    }

    /**
     * Calls a function whose last arguments are `items` and `count`, and reads the items.
     * @template T
     * @param {string} name
     * @param {(reader: Reader) => T} read
     * @param {number[]} values
     * @returns {T[]}
     */
    list(name, read, ...values) {
        const library = this.library;
        this.call(name, ...values, library.result, library.result + 4);
        return library.reader(library.result).list(read);
    }

    free() {
        const address = this.#address;
        if (address === 0) return;
        this.#address = 0;
        unfreed.unregister(this);
        this.library.free(`${this.#kind}_free`, address);
    }

    #liveAddress() {
        if (this.#address === 0) throw new CluefallError("freed", `the ${this.#kind} has been freed`);
        return this.#address;
    }
}

// The structs of cluefall.h. Each function reads the fields in the header's order.

/**
 * Reads fields one after another. No call may be made while it is in use, since that could grow the memory.
 * @internal
 */
class Reader {
    #library;
    #view;
    #address;

    /**
     * @param {Library} library
     * @param {number} address
     */
    constructor(library, address) {
        this.#library = library;
        this.#view = library.view;
        this.#address = address;
    }

    /**
     * Moves past a field, and returns its address.
     * @param {number} size
     */
    skip(size) {
        this.#address += size;
        return this.#address - size;
    }

    int() {
        return this.#view.getInt32(this.skip(4), true);
    }

    unsigned() {
        return this.#view.getUint32(this.skip(4), true);
    }

    long() {
        return Number(this.#view.getBigUint64(this.skip(8), true));
    }

    float() {
        return this.#view.getFloat32(this.skip(4), true);
    }

    double() {
        return this.#view.getFloat64(this.skip(8), true);
    }

    flag() {
        return this.int() !== 0;
    }

    text() {
        return this.#library.text(this.unsigned());
    }

    /**
     * Reads a pointer and a count, and then the items that they give.
     * @template T
     * @param {(reader: Reader) => T} read
     */
    list(read) {
        const items = this.#library.reader(this.unsigned());
        return Array.from({ length: this.unsigned() }, () => read(items));
    }
}

/**
 * The names of what a game's structs give by index.
 * @internal
 */
class Names {
    /** @param {Game} game */
    constructor(game) {
        this.elements = game.elements.map((it) => it.name);
        this.colors = game.colors.map((it) => it.name);
        this.boosters = game.boosters().map((it) => it.name);
    }
}

/**
 * The interface gives -1 for "none".
 * @param {number} number
 */
function orNull(number) {
    return number < 0 ? null : number;
}

/**
 * @param {Reader} it
 * @returns {Point}
 */
function readPoint(it) {
    return { x: it.int(), y: it.int() };
}

/**
 * @param {Reader} it
 * @param {Names} names
 * @returns {Move}
 */
function readMove(it, names) {
    return { text: it.text(), cells: it.list(readPoint), booster: names.boosters[it.int()] ?? null };
}

/**
 * @param {Reader} it
 * @param {Names} names
 * @returns {Status}
 */
function readStatus(it, names) {
    return {
        score: it.long(),
        secondsLeft: orNull(it.double()),
        puzzle: PUZZLES[it.int()],
        outcome: OUTCOMES[it.int()],
        width: it.int(),
        height: it.int(),
        board: it.int(),
        boardCount: it.int(),
        movesLeft: orNull(it.int()),
        movesMade: it.int(),
        stars: it.int(),
        mostStars: it.int(),
        liquid: it.int(),
        lives: orNull(it.int()),
        chosenBooster: names.boosters[it.int()] ?? null,
        extraMoves: names.boosters[it.int()] ?? null,
    };
}

/**
 * @param {Reader} it
 * @param {Names} names
 * @returns {Piece}
 */
function readPiece(it, names) {
    return {
        id: it.unsigned(),
        element: names.elements[it.int()],
        layer: LAYERS[it.int()],
        x: it.int(),
        y: it.int(),
        width: it.int(),
        height: it.int(),
        color: names.colors[it.int()] ?? null,
        colors: namesOfBits(it.unsigned(), names.colors),
        layers: it.int(),
        timer: orNull(it.int()),
    };
}

/**
 * @param {number} bits
 * @param {string[]} names
 */
function namesOfBits(bits, names) {
    return names.filter((_, index) => (bits >>> index) & 1);
}

/**
 * @param {Reader} it
 * @param {Names} names
 * @returns {GameEvent}
 */
function readEvent(it, names) {
    const amount = it.double();
    const kind = EVENT_KINDS[it.int()];
    const reason = REASONS[it.int()];
    const timing = { tick: it.unsigned(), wave: it.unsigned(), milliseconds: it.unsigned() };
    const index = it.int();
    const from = { x: it.float(), y: it.float() };
    const piece = readPiece(it, names);
    // The struct is padded to a multiple of its `double`.
    it.skip(4);
    switch (kind) {
        case "board":
            return { kind, board: index, width: piece.width, height: piece.height, ...timing };
        case "spawned":
        case "moved":
        case "removed":
            return { kind, piece, reason, from, ...timing };
        case "matched":
            return { kind, piece, group: index, ...timing };
        case "fired":
            return { kind, piece, partner: names.elements[index] ?? null, ...timing };
        case "blasted":
            return { kind, cell: { x: piece.x, y: piece.y }, from, blast: index, ...timing };
        case "hit":
            return { kind, piece, reason, from, layersLost: amount, ...timing };
        case "became":
            return { kind, piece, reason, from, previousElement: names.elements[index], ...timing };
        case "targeted":
            return { kind, id: piece.id || null, moves: amount, ...timing };
        case "score":
            return { kind, score: amount, ...timing };
        case "goal":
            return { kind, goal: index, remaining: amount, ...timing };
        case "movesLeft":
            return { kind, movesLeft: amount, ...timing };
        case "secondsLeft":
            return { kind, secondsLeft: amount, ...timing };
        case "liquid":
            return { kind, rows: amount, ...timing };
        case "outcome":
            return { kind, outcome: OUTCOMES[index], ...timing };
        case "clue":
            return { kind, clue: index, isDone: amount === 1, ...timing };
        case "lives":
            return { kind, lives: amount, ...timing };
    }
}

/**
 * Reads a cell, which names other cells by their index.
 * @param {Reader} it
 */
function readCell(it) {
    return {
        x: it.int(),
        y: it.int(),
        isHole: it.flag(),
        hasWallRight: it.flag(),
        hasWallBelow: it.flag(),
        isSpawner: it.flag(),
        isExit: it.flag(),
        isGiven: it.flag(),
        flow: readPoint(it),
        portal: it.int(),
        conveyor: it.int(),
        route: it.int(),
    };
}

/**
 * @param {Reader} it
 * @param {Names} names
 * @returns {Goal}
 */
function readGoal(it, names) {
    return {
        description: it.text(),
        kind: GOAL_KINDS[it.int()],
        element: names.elements[it.int()] ?? null,
        color: names.colors[it.int()] ?? null,
        count: orNull(it.int()),
    };
}

/**
 * @param {Reader} it
 * @param {Names} names
 * @returns {Clue}
 */
function readClue(it, names) {
    return { isColumn: it.flag(), line: it.int(), length: it.int(), color: names.colors[it.int()], isDone: it.flag() };
}

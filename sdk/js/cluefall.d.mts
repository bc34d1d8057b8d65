/// <reference lib="esnext.disposable" preserve="true" />
export type ErrorCode = "badArgument" | "damaged" | "unsupported" | "otherLevel" | "otherPuzzle" | "freed" | "cannotLoad" | "fault";
export type Puzzle = "swap" | "collapse" | "link" | "nonogram";
export type Outcome = "playing" | "won" | "lost" | "stuck" | "runaway";
export type Layer = "carpet" | "treasure" | "under" | "middle" | "over";
export type GoalKind = "collect" | "clear" | "treasures" | "deliver" | "score" | "break" | "cover" | "fire";
export type Feedback = "clues" | "none" | "crossOut" | "mistakes";
export type Reason = "rule" | "deal" | "spawner" | "reward" | "move" | "match" | "blast" | "splash" | "delivery" | "hazard" | "timer" | "effect" | "fall" | "slide" | "portal" | "shuffle" | "conveyor" | "walk" | "mistake";
export type FileText = string | ArrayBuffer | ArrayBufferView;
export type Point = {
    /**
     * The column, from 0 at the left.
     */
    x: number;
    /**
     * The row, from 0 at the top.
     */
    y: number;
};
export type Entry = {
    /**
     * Store this in a player's progress, since indexes change.
     */
    id: string;
    /**
     * The title that people see; may be empty.
     */
    name: string;
    /**
     * `match3`, `nonogram`, or a kind of a later release.
     */
    kind: string;
    /**
     * In a split pack, the level's file, from the pack's folder.
     */
    file: string | null;
};
export type Status = {
    score: number;
    /**
     * Null unless the limit is of time. Moves spend it, and no clock does.
     */
    secondsLeft: number | null;
    puzzle: Puzzle;
    outcome: Outcome;
    /**
     * The columns of the board in play.
     */
    width: number;
    /**
     * Its rows.
     */
    height: number;
    /**
     * Which board is in play, from 0.
     */
    board: number;
    boardCount: number;
    /**
     * Null unless the limit is of moves.
     */
    movesLeft: number | null;
    /**
     * The legal moves, boosters and marks that were played.
     */
    movesMade: number;
    /**
     * The stars that the score earns.
     */
    stars: number;
    /**
     * The most stars that the level gives.
     */
    mostStars: number;
    /**
     * The rows, from the bottom, that are under liquid.
     */
    liquid: number;
    /**
     * Null unless a nonogram counts mistakes.
     */
    lives: number | null;
    /**
     * The booster that the next gesture uses.
     */
    chosenBooster: string | null;
    /**
     * The booster that lets the game go on after its moves or time have run out.
     */
    extraMoves: string | null;
};
export type Move = {
    /**
     * Such as `c4-d4`.
     */
    text: string;
    /**
     * The cells that it names, in order.
     */
    cells: Point[];
    /**
     * The booster that it uses.
     */
    booster: string | null;
};
export type Turn = {
    /**
     * An illegal move changes nothing. It may have events, as a swap that goes back does.
     */
    isLegal: boolean;
    events: GameEvent[];
};
export type Piece = {
    /**
     * It lasts until the piece is removed. Only a nonogram uses one again, for the same cell.
     */
    id: number;
    /**
     * The name by which to choose its picture. The plain piece is `piece`.
     */
    element: string;
    layer: Layer;
    /**
     * Its left column.
     */
    x: number;
    /**
     * Its top row.
     */
    y: number;
    width: number;
    height: number;
    /**
     * The name of its colour, if it has just one. CSS reads it.
     */
    color: string | null;
    /**
     * All its colours. Some elements have a layer of each of several.
     */
    colors: string[];
    /**
     * From 1.
     */
    layers: number;
    /**
     * The moves until it acts, if it shows them.
     */
    timer: number | null;
};
export type Timing = {
    /**
     * The step of the turn, from 0. Animate the events of one tick together.
     */
    tick: number;
    /**
     * The number, from 1, of the turn's latest wave; 0 before its first.
     */
    wave: number;
    /**
     * How long the editor usually takes over such a tick.
     */
    milliseconds: number;
};
export type PieceChange = {
    /**
     * The piece, as the change leaves it.
     */
    piece: Piece;
    reason: Reason;
    /**
     * Where the change comes from, which is the piece's own cell if from nowhere else. It is outside
     * the board above a spawner, and between two cells in the middle of a large thing.
     */
    from: Point;
};
export type Change = {
    kind: "board";
    board: number;
    width: number;
    height: number;
} | ({
    kind: "spawned";
} & PieceChange) | ({
    kind: "moved";
} & PieceChange) | {
    kind: "matched";
    piece: Piece;
    group: number;
} | {
    kind: "fired";
    piece: Piece;
    partner: string | null;
} | {
    kind: "blasted";
    cell: Point;
    from: Point;
    blast: number;
} | ({
    kind: "hit";
    layersLost: number;
} & PieceChange) | ({
    kind: "became";
    previousElement: string;
} & PieceChange) | ({
    kind: "removed";
} & PieceChange) | {
    kind: "targeted";
    id: number | null;
    moves: number;
} | {
    kind: "score";
    score: number;
} | {
    kind: "goal";
    goal: number;
    remaining: number;
} | {
    kind: "movesLeft";
    movesLeft: number;
} | {
    kind: "secondsLeft";
    secondsLeft: number;
} | {
    kind: "liquid";
    rows: number;
} | {
    kind: "outcome";
    outcome: Outcome;
} | {
    kind: "clue";
    clue: number;
    isDone: boolean;
} | {
    kind: "lives";
    lives: number;
};
export type GameEvent = Change & Timing;
export type Cell = {
    x: number;
    y: number;
    /**
     * Nothing is drawn in a hole.
     */
    isHole: boolean;
    hasWallRight: boolean;
    hasWallBelow: boolean;
    /**
     * Whether pieces enter here.
     */
    isSpawner: boolean;
    /**
     * Whether deliverables leave here.
     */
    isExit: boolean;
    /**
     * Whether a nonogram gives its mark.
     */
    isGiven: boolean;
    /**
     * The step by which things fall from it.
     */
    flow: Point;
    /**
     * The exit of the portal whose entrance it is.
     */
    portal: Point | null;
    /**
     * The next cell of its conveyor.
     */
    conveyor: Point | null;
    /**
     * The next cell of its route. A route's home names itself.
     */
    route: Point | null;
};
export type Goal = {
    /**
     * The goal in English, such as "collect 20 red".
     */
    description: string;
    kind: GoalKind;
    /**
     * The element to show for it.
     */
    element: string | null;
    /**
     * The colour to show for it.
     */
    color: string | null;
    /**
     * How many it asks for, or null for all.
     */
    count: number | null;
};
export type GameElement = {
    /**
     * Its name in the rules.
     */
    name: string;
    /**
     * What people call it.
     */
    title: string;
};
export type Color = {
    /**
     * The character that stands for it in a move.
     */
    key: string;
    /**
     * Such as `red`, or `#rrggbb` for an ink.
     */
    name: string;
};
export type Booster = {
    /**
     * Its name in the rules.
     */
    name: string;
    /**
     * What people call it.
     */
    title: string;
    /**
     * How many cells the player chooses for it: 0, 1 or 2.
     */
    cellCount: number;
    /**
     * Whether it can be used now.
     */
    isUsable: boolean;
};
export type Clue = {
    isColumn: boolean;
    /**
     * Its row or column.
     */
    line: number;
    /**
     * The cells of its block. An empty line has one clue, which is 0.
     */
    length: number;
    /**
     * The name of its ink.
     */
    color: string;
    /**
     * Whether it shows as done.
     */
    isDone: boolean;
};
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
export declare class CluefallError extends Error {
    /** @readonly */
    readonly code: ErrorCode;
    /**
     * @param {ErrorCode} code
     * @param {string} message
     * @param {{ cause?: unknown }} [options]
     */
    constructor(code: ErrorCode, message: string, options?: {
        cause?: unknown;
    });
}
/**
 * Loads the runtime. One serves for any number of packs and games.
 * @param {ArrayBuffer | ArrayBufferView | Response | Promise<Response> | URL | string} [source] The bytes of
 *     cluefall.wasm, or its address or, in Node, its path. By default it is beside this file.
 * @returns {Promise<Runtime>}
 */
export declare function load(source?: ArrayBuffer | ArrayBufferView | Response | Promise<Response> | URL | string): Promise<Runtime>;
/** The rules of both kinds of puzzle. `load` makes one. */
export declare class Runtime {
    #private;
    /**
     * Reads an export in one file, the `pack.json` of a split one, or one level's file as a pack of one.
     * @param {FileText} text
     * @returns {Pack}
     */
    readPack(text: FileText): Pack;
}
/** The levels of an export. */
export declare class Pack {
    #private;
    /**
     * The levels, in the order of play.
     * @readonly
     * @type {readonly Entry[]}
     */
    readonly entries: readonly Entry[];
    /**
     * Loads one level.
     * @param {number} index Its place in `entries`.
     * @param {FileText} [fileText] In a split pack, the contents of its entry's `file`.
     * @returns {Level}
     */
    level(index: number, fileText?: FileText): Level;
    /** Frees its memory now, and not when it is collected. Its levels go on working. */
    free(): void;
    [Symbol.dispose](): void;
}
/** A level of either kind. It serves for any number of games. */
export declare class Level {
    #private;
    /** @readonly */
    readonly id: string;
    /**
     * The title that people see; may be empty.
     * @readonly
     */
    readonly name: string;
    /**
     * 16 hex digits that change with anything that decides its play. A save fits only a level with the same.
     * @readonly
     */
    readonly hash: string;
    /**
     * The studio's own properties. Each is a text, the digits of a number, `true` or `false`.
     * @readonly
     * @type {Readonly<Record<string, string>>}
     */
    readonly properties: Readonly<Record<string, string>>;
    /**
     * Starts a game, whose events are then its deal.
     * @param {bigint | number | string} seed From 0 to 2^64 - 1. A nonogram does not use it.
     * @param {{ feedback?: Feedback, lives?: number }} [options] For a nonogram. The `feedback` is `clues` by default.
     *     With `mistakes` it has from 1 to 255 `lives`, and 3 by default.
     * @returns {Game}
     */
    start(seed: bigint | number | string, options?: {
        feedback?: Feedback;
        lives?: number;
    }): Game;
    /**
     * Restores a game from the text of `Game.save`. Its events then state it as it stands.
     * @param {FileText} save
     * @returns {Game}
     */
    restore(save: FileText): Game;
    /** Frees its memory now, and not when it is collected. Its games go on working. */
    free(): void;
    [Symbol.dispose](): void;
}
/** A game of either kind. What its calls return is a copy, which later calls leave alone. */
export declare class Game {
    #private;
    /**
     * All that a piece of this game can be.
     * @readonly
     * @type {readonly GameElement[]}
     */
    readonly elements: readonly GameElement[];
    /**
     * @readonly
     * @type {readonly Color[]}
     */
    readonly colors: readonly Color[];
    /**
     * Plays a move or a booster.
     * @param {Move | string} move A move, or a text such as `c4-d4`, `+hammer:c4` or, in a nonogram, `c4=x d4=x`.
     * @returns {Turn}
     */
    play(move: Move | string): Turn;
    /**
     * The events of the start, or of the latest move. They alone are enough to draw every position.
     * @returns {GameEvent[]}
     */
    events(): GameEvent[];
    /**
     * Reports that the pointer went down, at a point in cells: (0.5, 0.5) is the middle of the top left one.
     * @param {number} x
     * @param {number} y
     */
    press(x: number, y: number): void;
    /**
     * Reports that the pointer moved while it was down.
     * @param {number} x
     * @param {number} y
     * @returns {Move | null} The move that this makes, which is not yet played and need not be legal.
     */
    drag(x: number, y: number): Move | null;
    /**
     * Reports that the pointer was lifted.
     * @param {number} x
     * @param {number} y
     * @returns {Move | null} The move that this makes, which is not yet played and need not be legal.
     */
    release(x: number, y: number): Move | null;
    /** Drops the gesture and the chosen booster. */
    cancel(): void;
    /**
     * The cells of the gesture so far: a path, a stroke, or the cell that waits for a second click.
     * @returns {Point[]}
     */
    selection(): Point[];
    /**
     * A good move, if there is one.
     * @returns {Move | null}
     */
    hint(): Move | null;
    /**
     * The legal moves of match-3, without the boosters. Paths are too many to list, so a large group has a choice of them.
     * @returns {Move[]}
     */
    legalMoves(): Move[];
    /**
     * The boosters. A nonogram has none.
     * @returns {Booster[]}
     */
    boosters(): Booster[];
    /**
     * Chooses a booster.
     * @param {string} name
     * @returns {Move | null} Its move if it needs no cell. Otherwise the next gesture uses it.
     */
    chooseBooster(name: string): Move | null;
    /**
     * The move that lets the game go on after its moves or time have run out, if there is one.
     * @returns {Move | null}
     */
    extraMoves(): Move | null;
    /**
     * Chooses the mark that a nonogram's strokes make.
     * @param {string} key A colour's `key`, `x` for a cross, or `?` for "not sure".
     */
    chooseMark(key: string): void;
    /** @returns {Status} */
    status(): Status;
    /**
     * The pieces as they are after all the events, in the order of drawing.
     * @returns {Piece[]}
     */
    pieces(): Piece[];
    /**
     * The cells of a board, in reading order.
     * @param {number} [board] From 0. By default it is the board in play.
     * @returns {Cell[]}
     */
    cells(board?: number): Cell[];
    /**
     * The goals of a board. Events say what remains of each. A nonogram has none.
     * @param {number} [board] From 0. By default it is the board in play.
     * @returns {Goal[]}
     */
    goals(board?: number): Goal[];
    /**
     * A nonogram's clues: the rows' first, from the top, and each line's in order. Match-3 has none.
     * @returns {Clue[]}
     */
    clues(): Clue[];
    /**
     * The text from which `Level.restore` makes this game again.
     * @returns {string}
     */
    save(): string;
    /**
     * The text of a replay file of match-3, which holds the level and opens in the editor's debugger.
     * @returns {string}
     */
    replay(): string;
    /** Frees its memory now, and not when it is collected. */
    free(): void;
    [Symbol.dispose](): void;
}

// Tests how cluefall.mjs loads, what it does with each mistake, and what memory it keeps.
// Run it with --expose-gc, in a folder that has the levels of the conformance suite.

/** @import { TestContext } from "node:test" */
/** @import { ErrorCode } from "../js/cluefall.mjs" */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { folder, load } from "./common.mjs";

const MATCH3 = readFileSync("replay-boosters.json", "utf8");
const NONOGRAM = readFileSync("boat-3.json", "utf8");
const MODULE = join(folder, "cluefall.wasm");

/** @typedef {Record<string, (...values: number[]) => number> & { memory: WebAssembly.Memory }} Exports */

/**
 * @param {ErrorCode} code
 * @param {RegExp} message
 */
function failure(code, message) {
    return { name: "CluefallError", code, message };
}

/**
 * Loads the runtime, and gives the module's exports too, which a test may replace.
 * @param {TestContext} context
 */
async function loadWithExports(context) {
    const { instance } = await WebAssembly.instantiate(readFileSync(MODULE));
    const exports = /** @type {Exports} */ ({ ...instance.exports });
    context.mock.method(WebAssembly, "instantiate", async () => ({ instance: { exports } }));
    return { runtime: await load(), exports };
}

test("the module loads from bytes, a response, a URL or a path", async () => {
    const bytes = readFileSync(MODULE);
    const padded = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
    const url = pathToFileURL(MODULE);
    const responses = [new Response(bytes), Promise.resolve(new Response(bytes))];
    for (const source of [undefined, padded, new Uint8Array(bytes).buffer, ...responses, url, url.href, MODULE]) {
        assert.equal((await load(source)).readPack(NONOGRAM).level(0).name, 'Żółw "1" 🐢');
    }
});

test("a module that cannot be loaded gives the cause", async (context) => {
    await assert.rejects(load("missing.wasm"), failure("cannotLoad", /missing\.wasm: ENOENT/));
    await assert.rejects(load(new Response("", { status: 404 })), failure("cannotLoad", /answered 404/));
    await assert.rejects(load(new Response("<html>")), failure("cannotLoad", /magic/));
    await assert.rejects(load(Buffer.from("\0asm\x01\0\0\0")), failure("cannotLoad", /this release/));
    await assert.rejects(load(/** @type {never} */ (7)), failure("badArgument", /`source` .* is 7/));
    context.mock.method(WebAssembly, "validate", () => false);
    await assert.rejects(load(), failure("unsupported", /SIMD.*Safari 16\.4/));
});

test("each mistake gives a code and a message, and changes nothing", async () => {
    const runtime = await load();
    const pack = runtime.readPack(MATCH3);
    const level = pack.level(0);
    const game = level.start(1);
    const puzzle = runtime.readPack(NONOGRAM).level(0);
    const before = game.save();
    /** @type {[object, string, unknown[], ErrorCode, RegExp][]} */
    const mistakes = [
        [runtime, "readPack", [], "badArgument", /`text` .* is undefined/],
        [runtime, "readPack", [JSON.parse(MATCH3)], "badArgument", /text or bytes, and is \[object Object\]/],
        [runtime, "readPack", [""], "damaged", /./],
        [runtime, "readPack", [MATCH3.slice(0, 500)], "damaged", /ends too soon/],
        [runtime, "readPack", [new Uint8Array([123, 255])], "damaged", /UTF-8/],
        [pack, "level", [1], "badArgument", /no level at index 1/],
        [pack, "level", ["0"], "badArgument", /`index` .* is "0"/],
        [pack, "level", [2 ** 32], "badArgument", /`index`/],
        [pack, "level", [0, NONOGRAM], "otherLevel", /the file holds/],
        [level, "start", [1, null], "badArgument", /`options`/],
        [puzzle, "start", [1, { feedback: "all" }], "badArgument", /one of clues, none/],
        [puzzle, "start", [1, { feedback: "mistakes", lives: 256 }], "badArgument", /1 to 255/],
        [level, "restore", [null], "badArgument", /`save` .* is null/],
        [level, "restore", [puzzle.start(0).save()], "otherLevel", /level/],
        [game, "play", [null], "badArgument", /`move` .* is null/],
        [game, "play", [{ cells: [] }], "badArgument", /`move`/],
        [game, "play", [`${game.hint()?.text}\0`], "badArgument", /NUL/],
        [game, "play", ["up"], "badArgument", /`up` is not a move/],
        [game, "press", [{ x: 1, y: 1 }], "badArgument", /`x` must be a number/],
        [game, "drag", [1], "badArgument", /`y` must be a number/],
        [game, "cells", [0.5], "badArgument", /`board`/],
        [game, "goals", [9], "badArgument", /no board 9/],
        [game, "chooseBooster", ["wand"], "badArgument", /no booster `wand`/],
        [game, "chooseMark", ["x"], "otherPuzzle", /nonogram/],
        [puzzle.start(0), "legalMoves", [], "otherPuzzle", /nonogram/],
    ];
    for (const [target, method, values, code, message] of mistakes) {
        assert.throws(() => Reflect.get(target, method).apply(target, values), failure(code, message));
    }
    for (const seed of [undefined, -1, 0.5, 2 ** 53, Number.NaN, -1n, 2n ** 64n, "", " 1", "0x10", [1], true]) {
        assert.throws(() => level.start(/** @type {never} */ (seed)), failure("badArgument", /`seed`/));
    }
    assert.equal(game.save(), before);
});

test("a seed is the same as a number, a bigint or digits", async () => {
    const level = (await load()).readPack(MATCH3).level(0);
    assert.equal(new Set([7, 7n, "7"].map((seed) => level.start(seed).save())).size, 1);
    assert.match(level.start(2n ** 64n - 1n).save(), /18446744073709551615/);
});

test("extra moves let a lost game go on", async () => {
    const level = (await load()).readPack(MATCH3).level(0);
    const games = Array.from({ length: 20 }, (_, seed) => level.start(seed));
    for (const game of games) {
        assert.equal(game.extraMoves(), null);
        while (game.status().outcome === "playing") game.play(game.legalMoves()[0]);
    }
    const game = games.find((it) => it.status().outcome === "lost") ?? assert.fail("no game was lost");
    assert.ok(game.play(game.extraMoves() ?? assert.fail("there are no extra moves")).isLegal);
    assert.equal(game.status().outcome, "playing");
});

test("what is freed throws, and may be freed again", async () => {
    const pack = (await load()).readPack(MATCH3);
    const level = pack.level(0);
    const game = level.start(1);
    pack.free();
    level[Symbol.dispose]();
    assert.throws(() => pack.level(0), failure("freed", /the pack has been freed/));
    assert.throws(() => level.start(1), failure("freed", /the level has been freed/));
    assert.ok(game.play(game.legalMoves()[0]).isLegal);
    game.free();
    game.free();
    assert.throws(() => game.status(), failure("freed", /the game has been freed/));
});

test("a trap is an error, and stops the runtime", async (context) => {
    const { runtime, exports } = await loadWithExports(context);
    const game = runtime.readPack(MATCH3).level(0).start(1);
    const hint = exports.cluefall_game_hint;
    exports.cluefall_game_hint = (handle) => hint(handle, exports.memory.buffer.byteLength);
    assert.throws(() => game.hint(), failure("fault", /cluefall_game_hint.*out of bounds/));
    assert.throws(() => runtime.readPack(MATCH3), failure("fault", /loaded again/));
    game.free();
});

test("a game is the same after the memory has grown past 2 GiB", async (context) => {
    const { runtime, exports } = await loadWithExports(context);
    const start = () => runtime.readPack(MATCH3).level(0).start(1);
    const early = start();
    // Smaller and smaller blocks fill all the room that has a positive address.
    for (let size = 2 ** 29; size >= 8; size /= 2) {
        while (exports.cluefall_allocate(size) > 0);
    }
    assert.ok(exports.memory.buffer.byteLength > 2 ** 31);
    const late = start();
    assert.deepEqual(late.play(late.legalMoves()[0]), early.play(early.legalMoves()[0]));
    assert.equal(late.replay(), early.replay());
    assert.throws(() => late.play("up"), failure("badArgument", /`up` is not a move/));
});

test("thousands of games do not grow the memory", async (context) => {
    const { runtime, exports } = await loadWithExports(context);
    const sizes = [];
    for (let round = 0; round < 100; round++) {
        const pack = runtime.readPack(MATCH3);
        const level = pack.level(0);
        assert.throws(() => runtime.readPack(MATCH3.slice(0, -9)));
        for (let seed = 0; seed < 20; seed++) {
            const game = level.start(seed);
            game.play(game.legalMoves()[0]);
            level.restore(game.save()).free();
            game.free();
        }
        level.free();
        pack.free();
        sizes.push(exports.memory.buffer.byteLength);
    }
    assert.equal(sizes[99], sizes[9]);
});

test("the garbage collector frees each game that was not freed, once", async (context) => {
    const { runtime, exports } = await loadWithExports(context);
    const free = context.mock.method(exports, "cluefall_game_free").mock;
    const level = runtime.readPack(MATCH3).level(0);
    const kept = level.start(0);
    const games = Array.from({ length: 20 }, (_, seed) => level.start(seed));
    for (let index = 0; index < 10; index++) games[index].free();
    games.length = 0;
    for (let round = 0; round < 10; round++) {
        await setImmediate();
        globalThis.gc?.();
    }
    assert.equal(free.callCount(), 20);
    assert.equal(kept.status().outcome, "playing");
});

// Plays some moves of a level, and prints the score and the outcome as JSON.
// Usage: node play.mjs LEVEL.json SEED MOVE...

import { readFile } from "node:fs/promises";
import { load } from "./cluefall.mjs";

const [path, seed, ...moves] = process.argv.slice(2);
if (seed === undefined) {
    console.error("usage: node play.mjs LEVEL.json SEED MOVE...");
    process.exit(2);
}

try {
    const runtime = await load();
    const pack = runtime.readPack(await readFile(path));
    const game = pack.level(0).start(seed);
    // An illegal move changes nothing, as in `cluefall play`.
    for (const move of moves) game.play(move);
    const { score, outcome } = game.status();
    console.log(JSON.stringify({ score, outcome }));
} catch (error) {
    console.error(`${path}: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 2;
}

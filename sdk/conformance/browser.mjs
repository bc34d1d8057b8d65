// Plays game.html to its end with the mouse in Chromium, and checks each position against a game in Node.
// Usage: node browser.mjs PACK.json [SCREENSHOT.png]

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { folder, load } from "./common.mjs";

const SEED = 1;
const CELL_PIXELS = 44;

const [packFile, screenshot] = process.argv.slice(2);
const files = new Map([
    ["/game.html", [join(folder, "game.html"), "text/html"]],
    ["/cluefall.mjs", [join(folder, "cluefall.mjs"), "text/javascript"]],
    ["/cluefall.wasm", [join(folder, "cluefall.wasm"), "application/wasm"]],
    ["/pack.json", [packFile, "application/json"]],
]);
const server = createServer((request, response) => {
    const [path, type] = files.get(request.url ?? "") ?? [];
    if (path) response.writeHead(200, { "content-type": type }).end(readFileSync(path));
    else response.writeHead(404).end();
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const programs = (process.env.PATH ?? "").split(delimiter).map((place) => join(place, "chromium"));
const browser = await chromium.launch({
    executablePath: programs.find(existsSync) ?? assert.fail("no chromium on PATH"),
});
try {
    const page = await browser.newPage({ viewport: { width: 480, height: 600 } });
    page.on("pageerror", assert.ifError);
    // The page takes its seed from the clock. Its pauses are cut so that the test is quick.
    await page.addInitScript(`Date.now = () => ${SEED}; setTimeout = (resume) => requestAnimationFrame(resume)`);
    await page.goto(`http://127.0.0.1:${port}/game.html`);
    const game = (await load()).readPack(readFileSync(packFile)).level(0).start(SEED);
    const board = page.locator("#board:not([inert]):has(b)");
    for (;;) {
        const corner = (await board.boundingBox()) ?? assert.fail("the board is hidden");
        const drawn = await board
            .locator("b")
            .evaluateAll((all) =>
                all.map((it) => `${it.style.left} ${it.style.top} ${it.textContent || it.style.background}`),
            );
        const pieces = game
            .pieces()
            .map(
                (it) =>
                    `${it.x * CELL_PIXELS}px ${it.y * CELL_PIXELS}px ${it.element === "piece" ? it.color : it.element}`,
            );
        assert.deepEqual(drawn.sort(), pieces.sort());
        if (game.status().outcome !== "playing") break;
        const move = game.hint() ?? assert.fail("there is no hint");
        for (const [index, { x, y }] of move.cells.entries()) {
            await page.mouse.move(corner.x + (x + 0.5) * CELL_PIXELS, corner.y + (y + 0.5) * CELL_PIXELS);
            if (index === 0) await page.mouse.down();
        }
        await page.mouse.up();
        game.play(move);
    }
    const { score, outcome } = game.status();
    const panel = (await page.locator("#panel").innerText()).split("\n");
    assert.ok(panel.includes(`score: ${score}`) && panel.includes(`outcome: ${outcome}`), panel.join("\n"));
    if (screenshot) await page.screenshot({ path: screenshot, animations: "disabled" });
    console.log(outcome);
} finally {
    await browser.close();
}

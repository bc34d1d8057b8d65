// What browser.rs asks of a page. It runs in a folder with the pages that it exports, and leaves results.json there.
// Usage: node scenarios.mjs SCENARIO MARKUP

import assert from "node:assert/strict";
import { DESKTOP, launch, PHONE, Player } from "./player.mjs";

/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Point } from "#cluefall" */

const [scenario, markup] = process.argv.slice(2);
const browser = await launch();

/**
 * Opens the page with reduced motion, which is quick.
 * @param {BrowserContextOptions} device
 * @param {string} [setUp] A script that runs before the page's.
 */
async function visit(device, setUp = "") {
    const player = await Player.on(browser, { ...device, reducedMotion: "reduce" });
    await player.page.addInitScript(setUp);
    await player.open("page.html");
    return player;
}

/**
 * Opens a level that has not been played, from the map.
 * @param {Player} player
 * @param {number} number
 */
async function begin(player, number) {
    await player.press(new RegExp(`^Level ${number}:`));
    return play(player, number);
}

/**
 * Closes a level's introduction.
 * @param {Player} player
 * @param {number} number
 */
async function play(player, number) {
    await player.page.getByRole("dialog").getByRole("button", { name: "Play", exact: true }).waitFor();
    await player.press("Play");
    await player.settled();
    return player.mirror(number - 1);
}

/**
 * @param {Player} player
 * @param {string} text
 */
function sees(player, text) {
    return player.page.getByText(text).first().waitFor();
}

/** @param {string} names Such as `a1 c1`. */
function cells(names) {
    return names.split(" ").map((name) => ({ x: name.charCodeAt(0) - 97, y: Number(name.slice(1)) - 1 }));
}

async function touch() {
    const player = await visit(PHONE);
    const { page } = player;
    for (const number of [1, 2, 3]) {
        const mirror = await (number === 1 ? begin : play)(player, number);
        if (number === 1) {
            await page.emulateMedia({ reducedMotion: "no-preference" });
            await player.press("Hint");
            await player.makeGoodMove(mirror);
            await player.settled();
            assert.equal(await page.locator(".limit > b").innerText(), "29");
            await page.emulateMedia({ reducedMotion: "reduce" });
            await player.press("Report a problem here");
            await page.getByRole("textbox").fill("Odd 🙂");
            await player.press("Add to my results");
        } else if (number === 2) {
            await player.press("Hammer, 1 left");
            await player.drag(cells("c3"));
            mirror.play("+hammer:c3");
            assert.ok(await player.button("Hammer, 0 left").isDisabled());
        }
        while (mirror.status().outcome === "playing") await player.makeGoodMove(mirror);
        await page.getByRole("dialog", { name: "You won!" }).getByRole("img", { name: "1 of 2 stars" }).waitFor();
        await sees(player, `${mirror.status().score.toLocaleString("en")} points`);
        if (number === 1) {
            await player.press("4 of 5: Good");
            await page.getByRole("textbox").fill(markup);
            await player.press("See the board", "Continue");
        }
        await player.press("Next level");
    }

    await play(player, 4);
    await player.drag(cells("a1 a3"));
    await player.press("Cross");
    await player.drag(cells("b3 c3"));
    await player.press("Colour 2: triangle");
    await player.drag(cells("b1 c1"));
    await player.drag(cells("b2 c2"));
    await page.getByRole("dialog", { name: "Solved!" }).waitFor();
    await player.press("Levels");

    // A pinch zooms and marks nothing, and a tap then finds its cell.
    await begin(player, 6);
    const [near, far] = await player.pointsOf(cells("m6 q6"));
    const spread = (/** @type {number} */ by) => [near, { x: far.x + by, y: far.y }];
    await player.touch([[near], spread(0), spread(40), spread(90)]);
    const [left, right] = await player.pointsOf(cells("m6 q6"));
    assert.ok(right.x - left.x > 2 * (far.x - near.x));
    await player.drag(cells("n6"));
    await player.press("Levels", "Give up");
    await player.button("Level 1: Swap, won, 1 of 2 stars").waitFor();
    const last = (await player.results("results.json")).attempts.at(-1);
    assert.deepEqual([last?.moves, last?.outcome], [["n6"], "gave_up"]);
    await player.leave();
}

async function keyboard() {
    const player = await visit(DESKTOP);
    const { page } = player;
    const type = async (/** @type {string[]} */ ...keys) => {
        for (const key of keys) await page.keyboard.press(key);
    };
    /** @type {(from: Point, to: Point) => string[]} */
    const arrows = (from, to) => [
        ...Array(Math.abs(to.x - from.x)).fill(to.x > from.x ? "ArrowRight" : "ArrowLeft"),
        ...Array(Math.abs(to.y - from.y)).fill(to.y > from.y ? "ArrowDown" : "ArrowUp"),
    ];
    const expected = [];
    for (const number of [1, 2, 3]) {
        const move = (await begin(player, number)).hint() ?? assert.fail("there is no hint");
        const path = move.cells.slice(1).flatMap((cell, index) => arrows(move.cells[index], cell));
        await type(...arrows({ x: 0, y: 0 }, move.cells[0]), "Space", ...path, ...(number === 3 ? ["Space"] : []));
        await page.locator("#announcer").getByText("29 moves left").waitFor();
        expected.push([move.text]);
        await player.press("Levels", "Keep it for later");
    }

    await begin(player, 6);
    await type(...Array(27).fill("ArrowRight"), "Space", "Shift+ArrowDown", "x", "u", "u");
    await page.locator("#announcer").getByText("row 2, column 28. Row clues: 30. Column clues: 12.").waitFor();
    await page.reload();
    await player.settled();
    await type("u");
    assert.ok(await player.button("Undo").isDisabled());
    expected.push(["ab1", "ab2", "ab2=x", "ab2=#", "ab2=.", "ab1=."]);
    await player.press("Levels", "Give up");

    const mirror = await begin(player, 5);
    assert.ok((await page.getByRole("heading").innerText()).endsWith(markup));
    const first = await player.makeGoodMove(mirror);
    await sees(player, "Out of moves");
    await player.press("Go on: +5 moves");
    mirror.play("+extra_moves");
    const moves = [first, "+extra_moves"];
    while (mirror.status().outcome === "playing") moves.push(await player.makeGoodMove(mirror));
    await player.button("Try again").waitFor();
    assert.equal(await player.button(/^Go on/).count(), 0);
    await player.press("Try again");
    expected.push(moves, [await player.makeGoodMove(await player.mirror(4))]);
    await player.button("Try again").waitFor();
    await player.press("Levels");
    const { attempts } = await player.results("results.json");
    assert.deepEqual(
        attempts.map((attempt) => attempt.moves),
        expected,
    );
    await player.leave();
}

async function storage() {
    const first = await visit(DESKTOP);
    const mirror = await begin(first, 1);
    const moves = [await first.makeGoodMove(mirror)];
    await first.page.reload();
    moves.push(await first.makeGoodMove(mirror));

    // A second tab takes up the same game, and the first follows it.
    const second = await Player.inTab(first.page.context());
    await second.open("page.html");
    await second.press("Continue");
    moves.push(await second.makeGoodMove(mirror));
    await first.page.bringToFront();
    await first.page.locator(".limit").getByText("27").waitFor();
    await first.press("Levels", "Keep it for later");
    const collapse = [await first.makeGoodMove(await begin(first, 2))];
    await second.leave();

    await first.open("newer.html");
    await first.press("Level 1: Swap, Changed");
    await sees(first, "This level has changed");
    const again = [await first.makeGoodMove(await play(first, 1))];
    await first.press("Levels", "Keep it for later");
    const { attempts, levels } = await first.results("results.json");
    assert.deepEqual(
        attempts.map((attempt) => attempt.moves),
        [moves, collapse, again],
    );
    assert.equal(levels.length, 3);

    await first.press("What is kept", "Delete it all", "Delete");
    await first.button("Play").waitFor();
    assert.equal(await first.page.evaluate("localStorage.length"), 0);
    await first.leave();
}

async function pages() {
    const player = await visit(DESKTOP);
    const { page } = player;
    const swap = await begin(player, 1);
    await player.makeGoodMove(swap);
    await player.press("Levels", "4 of 5: Good", "Keep it for later");

    await player.open("other.html");
    await player.button("Level 1: Other").waitFor();
    await player.makeGoodMove(await begin(player, 1));
    await player.press("Levels", "Give up");
    const other = await player.results();
    assert.deepEqual([other.attempts.length, other.levels.length, other.opinions.length], [1, 1, 0]);
    await player.press("What is kept", "Delete it all", "Delete");
    await player.button("Play").waitFor();

    await player.open("single.html");
    await player.makeGoodMove(await begin(player, 1));
    await page.goBack();
    const single = await player.results();
    assert.equal(single.attempts.length, 1);

    await player.open("page.html");
    await player.button("Level 2: Collapse, In play").waitFor();
    await player.press("Level 1: Swap, In play");
    await player.makeGoodMove(swap);
    await page.goBack();
    const all = await player.results("results.json");
    assert.deepEqual([all.attempts.length, all.opinions.length], [2, 1]);
    assert.deepEqual([other.player, single.player], [all.player, all.player]);
    await player.leave();
}

async function resuming() {
    const player = await visit(DESKTOP);
    const { page } = player;
    const swap = await begin(player, 1);
    await player.makeGoodMove(swap);
    await player.press("Levels", "2 of 5: Poor");
    await page.getByRole("textbox").fill("קשה מדי!");
    assert.equal(await page.getByRole("textbox").evaluate((field) => getComputedStyle(field).direction), "rtl");
    await player.press("Keep it for later");

    await player.open("bonus.html");
    await player.press("Level 1: Swap, In play");
    while (swap.status().outcome === "playing") await player.makeGoodMove(swap);
    await page.reload();
    await page.getByRole("dialog", { name: "You won!" }).getByRole("button", { pressed: true }).waitFor();
    await player.press("Levels");
    await player.open("page.html");
    await player.button("Level 1: Swap, won, 1 of 2 stars").waitFor();

    await begin(player, 4);
    await player.drag(cells("a1 a3"));
    await player.press("Colour 2: triangle");
    await player.drag(cells("b1 c1"));
    await player.drag(cells("b2 c2"));
    await page.reload();
    await page.getByRole("dialog", { name: "Solved!" }).waitFor();
    await player.press("Levels");

    // With full motion, the reload comes during the last cascade.
    const lost = await begin(player, 5);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await player.makeGoodMove(lost);
    await page.reload();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await player.button("Try again").waitFor();
    await player.press("Go on: +5 moves");
    lost.play("+extra_moves");
    while (lost.status().outcome === "playing") await player.makeGoodMove(lost);
    await player.press("See the board");
    await page.reload();
    await player.settled();
    await player.button("Hint").waitFor();
    await player.press("Levels");
    assert.equal((await player.results("results.json")).attempts.length, 3);
    await player.leave();
}

async function limits() {
    const refused = `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })`;
    const full = `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }`;
    for (const setUp of [refused, full]) {
        const player = await visit(DESKTOP, setUp);
        await sees(player, "not saving your progress");
        await player.makeGoodMove(await begin(player, 1));
        await player.press("Levels", "Keep it for later");
        assert.equal((await player.results("results.json")).attempts.length, 1);
        await player.leave();
    }

    const shares = "navigator.canShare = () => true; navigator.share = async ({ files }) => { window.shared = files }";
    const player = await visit(PHONE, shares);
    await player.makeGoodMove(await begin(player, 1));
    const damages = [`text.replace('"moves":["', '"moves":["nonsense","')`, "text.slice(0, 20)", "null", "'[7]'"];
    for (const damage of damages) {
        await player.press("Levels", "Keep it for later");
        await player.button("Continue").waitFor();
        await player.page.evaluate(
            `for (const [key, text] of Object.entries(localStorage)) localStorage[key] = ${damage}`,
        );
        await player.page.reload();
        await player.makeGoodMove(await begin(player, 1));
    }
    await player.press("Levels", "Give up", "Send my results");
    await sees(player, "Thank you!");
    assert.equal(JSON.parse(await player.page.evaluate("shared[0].text()")).attempts.length, 1);
    await player.leave();

    const old = await visit(DESKTOP, "WebAssembly.validate = () => false");
    await sees(old, "This browser cannot play this game");
    await old.leave();
    const preview = await visit({ ...DESKTOP, javaScriptEnabled: false });
    assert.match(await preview.page.locator("noscript > p").innerText(), /needs JavaScript/);
    await preview.leave();
}

/** @type {Record<string, () => Promise<void>>} */
const scenarios = { touch, keyboard, storage, pages, resuming, limits };
try {
    await scenarios[scenario]();
} finally {
    await browser.close();
}

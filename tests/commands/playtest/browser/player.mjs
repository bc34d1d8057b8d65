// Plays a playtest page in Chromium by touch, mouse or keys, as a person would.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { load } from "#cluefall";

/** @import { Browser, BrowserContext, BrowserContextOptions, CDPSession, Page } from "playwright-core" */
/** @import { Game, Point } from "#cluefall" */
/** @import { Attempt } from "../../../../crates/project/src/export/playtest/page/records/records.mjs" */

/** @type {BrowserContextOptions} */
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** @type {BrowserContextOptions} */
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export function launch() {
    const programs = (process.env.PATH ?? "").split(delimiter).map((place) => join(place, "chromium"));
    return chromium.launch({ executablePath: programs.find(existsSync) ?? assert.fail("no chromium on PATH") });
}

/**
 * The levels of a page, in a runtime of the test's own.
 * @param {string} file
 */
async function packOf(file) {
    const html = readFileSync(file, "utf8");
    const [module, data] = ["module", "data"].map((id) =>
        gunzipSync(Buffer.from(html.match(`id="${id}" type="text/plain">([^<]*)`)?.[1] ?? "", "base64")),
    );
    return (await load(module)).readPack(JSON.parse(data.toString()).pack);
}

export class Player {
    /** @type {string[]} Each error in the console, and each request for anything but the page. */
    faults = [];
    file = "";
    /** @type {CDPSession | null} */
    #touchscreen = null;

    /**
     * Opens a new tab. Every game in it has the seed 7.
     * @param {BrowserContext} context
     * @param {boolean} usesTouch
     */
    static async inTab(context, usesTouch = false) {
        const player = new Player(await context.newPage());
        if (usesTouch) player.#touchscreen = await context.newCDPSession(player.page);
        await player.page.addInitScript(`{
            const fill = crypto.getRandomValues.bind(crypto);
            crypto.getRandomValues = (array) => (array instanceof Uint32Array ? array.fill(7) : fill(array));
        }`);
        return player;
    }

    /**
     * @param {Browser} browser
     * @param {BrowserContextOptions} device
     */
    static async on(browser, device) {
        return Player.inTab(await browser.newContext(device), device.hasTouch);
    }

    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        page.on("pageerror", (error) => this.faults.push(`${error.stack}`));
        page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
        page.on("request", (request) => {
            const isOwn = request.url().startsWith("data:") || request.url() === pathToFileURL(this.file).href;
            if (!isOwn) this.faults.push(`a request for ${request.url()}`);
        });
    }

    /** @param {string} file */
    async open(file) {
        this.file = file;
        await this.page.goto(pathToFileURL(file).href);
    }

    /** Checks that nothing went wrong, and closes the tab. */
    async leave() {
        assert.deepEqual(this.faults, []);
        await this.page.close();
    }

    /** @param {string | RegExp} name */
    button(name) {
        const place = this.page.locator("dialog[open], body:not(:has(dialog[open])) > main");
        return place.getByRole("button", { name, exact: true });
    }

    /** @param {(string | RegExp)[]} names */
    async press(...names) {
        for (const name of names) {
            await (this.#touchscreen ? this.button(name).tap() : this.button(name).click());
            // The page acts on a dialog's answer as it removes the dialog.
            await this.page.locator("dialog:not([open])").waitFor({ state: "detached" });
        }
    }

    /** Waits until the board is drawn and still. */
    async settled() {
        await this.page.locator(".stage:not([aria-busy]) .cursor[data-cell]").waitFor({ state: "attached" });
    }

    /**
     * A game in step with the page's, from the start of one of its levels.
     * @param {number} index
     */
    async mirror(index) {
        return (await packOf(this.file)).level(index).start(7);
    }

    /**
     * The middles of cells on the screen, measured from the cell cursor.
     * @param {Point[]} cells
     */
    async pointsOf(cells) {
        await this.settled();
        const { left, top, size } = await this.page.locator(".cursor").evaluate(async (cursor) => {
            await new Promise(requestAnimationFrame);
            const [x, y] = String(cursor.dataset.cell).split(",").map(Number);
            const { left, top, width } = cursor.getBoundingClientRect();
            return { left: left - x * width, top: top - y * width, size: width };
        });
        return cells.map(({ x, y }) => ({ x: left + (x + 0.5) * size, y: top + (y + 0.5) * size }));
    }

    /**
     * Taps one cell, or drags through several.
     * @param {Point[]} cells
     */
    async drag(cells) {
        const points = await this.pointsOf(cells);
        if (this.#touchscreen) return this.touch(points.map((point) => [point]));
        for (const [index, { x, y }] of points.entries()) {
            await this.page.mouse.move(x, y);
            if (index === 0) await this.page.mouse.down();
        }
        await this.page.mouse.up();
    }

    /**
     * Puts fingers down, moves them and lifts them.
     * @param {Point[][]} steps Where each finger is at each step.
     */
    async touch(steps) {
        const screen = this.#touchscreen ?? assert.fail("the device has no touchscreen");
        for (const [index, touchPoints] of steps.entries()) {
            await screen.send("Input.dispatchTouchEvent", {
                type: index === 0 ? "touchStart" : "touchMove",
                touchPoints,
            });
        }
        await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }

    /**
     * Makes the mirror's hinted move on the page and in the mirror, and returns its text.
     * @param {Game} mirror
     */
    async makeGoodMove(mirror) {
        const move = mirror.hint() ?? assert.fail("there is no hint");
        await this.drag(move.cells);
        mirror.play(move);
        return move.text;
    }

    /**
     * Saves the results from the map or from the last level's ending, and returns what the file holds.
     * @param {string} [path] Where to keep the file.
     * @returns {Promise<{ player: string, attempts: Attempt[], levels: { version: string }[], opinions: object[] }>}
     */
    async results(path) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Send my results")]);
        assert.match(download.suggestedFilename(), /-results-[0-9a-f]{6}\.json$/);
        if (path) await download.saveAs(path);
        await this.press("Done");
        return JSON.parse(readFileSync(await download.path(), "utf8"));
    }
}

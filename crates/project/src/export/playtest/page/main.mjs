// Loads the runtime and the levels, and shows the screen that the address names.

import { CluefallError, load } from "#cluefall";
import { unpack } from "./data.mjs";
import { Records } from "./records/records.mjs";
import { MapScreen } from "./screens/map.mjs";
import { PlayScreen } from "./screens/play.mjs";
import { closeDialog } from "./ui/dialog.mjs";
import { make } from "./ui/dom.mjs";
import { Sprites } from "./ui/sprites.mjs";

/** @import { Pack } from "#cluefall" */
/** @import { LevelData, PageData } from "./data.mjs" */
/** @import { LevelVersion } from "./records/records.mjs" */

/**
 * @typedef {object} App What the screens share.
 * @property {PageData} data
 * @property {Pack} pack
 * @property {Records} records
 * @property {Sprites} sprites
 * @property {(level: LevelData | null) => void} go Shows a level, or the map.
 * @property {(level: LevelVersion) => string | null} levelText A level for a results file, if the page has that version.
 */

const container = /** @type {HTMLElement} */ (document.getElementById("screen"));

/** @param {LevelData | null} level */
function hashOf(level) {
    return level ? `#level=${encodeURIComponent(level.id)}` : "#levels";
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Node[]} more
 */
function showFailure(title, text, ...more) {
    const notice = make("div", { class: "notice", role: "alert" }, make("h1", {}, title), make("p", {}, text), ...more);
    container.replaceChildren(notice);
}

/**
 * @param {PageData} data
 * @param {Pack} pack
 * @param {LevelVersion} wanted
 */
function levelText(data, pack, wanted) {
    const index = data.levels.findIndex((it) => it.id === wanted.id && it.version === wanted.version);
    if (index < 0) return null;
    const level = data.levels[index];
    if (level.kind === "nonogram") return level.text;
    const rules = pack.level(index);
    const game = rules.start(0);
    const text = game.replay();
    game.free();
    rules.free();
    return text;
}

async function start() {
    const runtime = await load(unpack("module"));
    /** @type {PageData} */
    const data = await unpack("data").json();
    const pack = runtime.readPack(data.pack);
    /** @type {MapScreen | PlayScreen | null} */
    let screen = null;
    /** @type {LevelData | null} */
    let shown = null;
    /** @type {App} */
    const app = {
        data,
        pack,
        records: new Records(data.levels),
        sprites: new Sprites(data.sprites),
        go(level) {
            if (location.hash === hashOf(level)) show();
            else location.hash = hashOf(level);
        },
        levelText: (level) => levelText(data, pack, level),
    };
    const show = async () => {
        const previous = shown;
        shown = data.levels.find((level) => hashOf(level) === location.hash) ?? null;
        closeDialog();
        screen?.close();
        try {
            screen = shown ? new PlayScreen(app, shown) : new MapScreen(app);
            container.replaceChildren(screen.root);
            scrollTo(0, 0);
            await screen.open(previous);
        } catch (error) {
            const back = make("a", { class: "button", href: hashOf(null) }, "Levels");
            showFailure("This level cannot be played", String(error), back);
        }
    };
    addEventListener("hashchange", show);
    await show();
}

start().catch((error) => {
    const isUnsupported = error instanceof CluefallError && error.code === "unsupported";
    if (isUnsupported || typeof DecompressionStream !== "function") {
        const needs = "It needs WebAssembly with SIMD, as in Chrome 108, Firefox 113, Safari 16.4 or later.";
        showFailure("This browser cannot play this game", needs);
    } else {
        showFailure("This game cannot start", `The file may be damaged, so ask for it again. (${error})`);
    }
});

// The dialogs that explain a level.

import { ask } from "../ui/dialog.mjs";
import { make } from "../ui/dom.mjs";

/** @import { LevelData, Tip } from "../data.mjs" */
/** @import { Sprites } from "../ui/sprites.mjs" */

/**
 * Shows a level's goals, and the tips that are new to the player.
 * @param {Sprites} sprites
 * @param {LevelData} level
 * @param {Tip[]} tips
 * @param {boolean} hasChanged Whether the player's earlier games were on another version.
 */
export function introduce(sprites, level, tips, hasChanged) {
    const body = [
        hasChanged && make("p", { class: "warning" }, "This level has changed, so it starts afresh."),
        goalList(sprites, level),
        tips.length > 0 && make("h3", {}, "New"),
        tipList(sprites, tips),
    ];
    return ask(level.name, body, [{ value: "", label: "Play", isMain: true }]);
}

/**
 * Shows all that there is to know of a level.
 * @param {Sprites} sprites
 * @param {LevelData} level
 * @param {string} keys What the keys do.
 */
export function showHelp(sprites, level, keys) {
    const isMatch3 = level.kind === "match3";
    const boosters = isMatch3 ? level.boosters.filter((booster) => !booster.isExtraMoves) : [];
    const body = [
        goalList(sprites, level),
        tipList(sprites, level.tips),
        boosters.length > 0 && make("h3", {}, "Boosters: one of each in a game"),
        tipList(sprites, boosters),
        make("h3", {}, "Keyboard"),
        make("p", {}, `${keys} H gives a hint.`),
        !isMatch3 && make("p", { class: "weak", dir: "auto" }, level.credits),
    ];
    return ask("How to play", body, [{ value: "", label: "OK", isMain: true }]);
}

/**
 * A tip's picture and words.
 * @param {Sprites} sprites
 * @param {Omit<Tip, "element">} tip
 */
export function tipParts(sprites, { title, text, sprite }) {
    return [sprite !== null && sprites.image(sprite), make("span", {}, make("b", { dir: "auto" }, title), " ", text)];
}

/**
 * @param {Sprites} sprites
 * @param {Omit<Tip, "element">[]} tips
 */
function tipList(sprites, tips) {
    const items = tips.map((tip) => make("li", {}, ...tipParts(sprites, tip)));
    return tips.length > 0 && make("ul", { class: "tips" }, ...items);
}

/**
 * @param {Sprites} sprites
 * @param {LevelData} level
 */
function goalList(sprites, level) {
    if (level.kind === "nonogram") {
        return make("p", { class: "centered" }, `Find the hidden picture, of ${level.width} × ${level.height} cells.`);
    }
    const goals = level.boards.flatMap((board, index) => {
        const prefix = level.boards.length > 1 ? `Board ${index + 1}: ` : "";
        return board.goals.map((goal) => make("li", {}, sprites.image(goal.sprite), prefix + goal.text));
    });
    return make("ul", { class: "goal-list", "aria-label": "Goals" }, ...goals);
}

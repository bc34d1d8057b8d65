// The level map. Every level is open, so that a tester can go to any.

import { hasBegun, isAttemptOn } from "../records/records.mjs";
import { button, make, makeSvg } from "../ui/dom.mjs";
import { icon, starRow } from "../ui/icons.mjs";
import { counted } from "../ui/words.mjs";
import { explainRecords, NOT_LASTING, sendResults } from "./sharing.mjs";

/** @import { LevelData } from "../data.mjs" */
/** @import { App } from "../main.mjs" */
/** @import { Attempt } from "../records/records.mjs" */

/** @typedef {{ level: LevelData, isWon: boolean, isInHand: boolean, hasChanged: boolean, stars: number }} Progress */

const WIDE = "(min-width: 720px)";

export class MapScreen {
    root = make("div", { class: "map" });
    #app;
    #listeners = new AbortController();
    /** @type {Map<LevelData, HTMLElement>} */
    #buttons = new Map();

    /** @param {App} app */
    constructor(app) {
        this.#app = app;
        const { signal } = this.#listeners;
        matchMedia(WIDE).addEventListener("change", () => this.#render(), { signal });
        addEventListener("storage", () => this.#render(), { signal });
        this.#render();
    }

    /** @param {LevelData | null} previous The level that the player has just left. */
    async open(previous) {
        const levelButton = previous && this.#buttons.get(previous);
        levelButton?.scrollIntoView({ block: "center" });
        levelButton?.focus({ preventScroll: true });
    }

    close() {
        this.#listeners.abort();
    }

    #render() {
        const app = this.#app;
        const attempts = app.records.attempts().filter(hasBegun);
        const all = app.data.levels.map((level) => progressOf(level, attempts));
        const next = all.find((it) => it.isInHand) ?? all.find((it) => !it.isWon);
        const send = button({ class: next ? "button" : "button main" }, () => sendResults(app), icon("send"));
        send.append("Send my results");
        const play = next && button({ class: "button main" }, () => app.go(next.level));
        play?.append(attempts.length > 0 ? "Continue" : "Play");
        const statement = make(
            "p",
            { class: "weak" },
            "This page keeps your moves, times and comments in this browser. It sends nothing by itself. ",
            button({ class: "link" }, () => explainRecords(app), "What is kept"),
        );
        this.root.replaceChildren(
            make(
                "header",
                {},
                make("p", { class: "kicker" }, "Playtest"),
                make("h1", { dir: "auto" }, app.data.name),
                totals(all),
            ),
            this.#trail(all, next),
            make(
                "footer",
                {},
                !app.records.isLasting && make("p", { class: "warning" }, NOT_LASTING),
                make("div", { class: "actions" }, play ?? null, send),
                statement,
            ),
        );
    }

    /**
     * The levels along a path that winds from side to side.
     * @param {Progress[]} all
     * @param {Progress | undefined} next
     */
    #trail(all, next) {
        const columns = Math.min(matchMedia(WIDE).matches ? 6 : 3, all.length);
        const places = all.map((_, index) => {
            const y = Math.floor(index / columns);
            return { x: y % 2 === 0 ? index % columns : columns - 1 - (index % columns), y };
        });
        const items = all.map((progress, index) => {
            const item = make("li", {}, this.#levelButton(progress, index + 1, progress === next));
            item.style.gridArea = `${places[index].y + 1} / ${places[index].x + 1}`;
            return item;
        });
        const steps = places.map(({ x, y }, index) => {
            const end = `${x + 0.5} ${y + 0.3}`;
            if (index === 0) return `M${end}`;
            const bend = x + (y % 2 === 0 ? -0.1 : 1.1);
            return places[index - 1].y === y ? `L${end}` : `C${bend} ${y - 0.7} ${bend} ${y + 0.3} ${end}`;
        });
        const viewBox = `0 0 ${columns} ${Math.ceil(all.length / columns)}`;
        const path = makeSvg(
            "svg",
            { class: "path", viewBox, preserveAspectRatio: "none", "aria-hidden": "true" },
            makeSvg("path", { d: steps.join("") }),
        );
        const trail = make("nav", { class: "trail", "aria-label": "Levels" }, path, make("ol", {}, ...items));
        trail.style.setProperty("--columns", `${columns}`);
        return trail;
    }

    /**
     * @param {Progress} progress
     * @param {number} number
     * @param {boolean} isNext
     */
    #levelButton({ level, isWon, isInHand, hasChanged, stars }, number, isNext) {
        const isMatch3 = level.kind === "match3";
        const sprite = isMatch3 ? level.boards[0].goals.at(0)?.sprite : undefined;
        const most = mostStars(level);
        const note = isInHand ? "In play" : hasChanged && "Changed";
        const states = [isWon && "won", isWon && most > 0 && `${stars} of ${most} stars`, note].filter(Boolean);
        const label = [`Level ${number}: ${level.name}`, ...states].join(", ");
        const levelButton = button(
            { class: `level${isWon ? " won" : ""}${isNext ? " next" : ""}`, "aria-label": label },
            () => this.#app.go(level),
            make(
                "span",
                { class: "disc" },
                sprite === undefined ? icon("grid") : this.#app.sprites.image(sprite),
                make("span", { class: "number" }, `${number}`),
                isWon && make("span", { class: "tick" }, icon("check")),
            ),
            make("span", { class: "name", dir: "auto" }, level.name),
            note ? make("span", { class: "note" }, note) : most > 0 && starRow(stars, most),
        );
        this.#buttons.set(level, levelButton);
        return levelButton;
    }
}

/**
 * @param {LevelData} level
 * @param {Attempt[]} attempts
 * @returns {Progress}
 */
function progressOf(level, attempts) {
    const onAnyVersion = attempts.filter((it) => it.level === level.id);
    const current = onAnyVersion.filter((it) => isAttemptOn(it, level));
    const wins = current.filter((it) => it.outcome === "won");
    const starScores = level.kind === "match3" ? level.stars : [];
    return {
        level,
        isWon: wins.length > 0,
        isInHand: current.some((it) => it.outcome === "playing"),
        hasChanged: current.length === 0 && onAnyVersion.length > 0,
        stars: starScores.filter((needed) => wins.some((it) => Number(it.score) >= needed)).length,
    };
}

/** @param {LevelData} level */
function mostStars(level) {
    return level.kind === "match3" ? level.stars.length : 0;
}

/** @param {Progress[]} all */
function totals(all) {
    const won = all.filter((it) => it.isWon).length;
    const stars = all.reduce((sum, it) => sum + it.stars, 0);
    const most = all.reduce((sum, it) => sum + mostStars(it.level), 0);
    return make(
        "p",
        { class: "totals" },
        make("span", {}, icon("check"), `${won} of ${counted(all.length, "level")}`),
        most > 0 && make("span", {}, icon("star"), `${stars} of ${counted(most, "star")}`),
    );
}

// The moves, the goals and the score. They follow the events, and so count down with the cascade.

import { bump, fill, make } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { counted, grouped } from "../ui/words.mjs";

/** @import { GameEvent } from "#cluefall" */
/** @import { Match3Data } from "../data.mjs" */
/** @import { Sprites } from "../ui/sprites.mjs" */

/** At this many moves or seconds, the limit shows as a warning. */
const FEW = { move: 3, second: 10 };

export class StatusPanel {
    #level;
    #sprites;
    #limit = make("b");
    #unit = make("span", { class: "kicker" });
    #goals = make("ul", { class: "goals", "aria-label": "Goals" });
    #score = make("b", {}, "0");
    #bar = make("span", { class: "filled" });
    #aside = make("span", { class: "weak" });
    #stars;
    #board = 0;
    /** @type {number[]} */
    #remaining = [];
    #limitText = "";
    #hazardText = "";

    /**
     * @param {Match3Data} level
     * @param {Sprites} sprites
     */
    constructor(level, sprites) {
        this.#level = level;
        this.#sprites = sprites;
        this.#stars = level.stars.map((needed) => {
            const star = make("span", { class: "mark", title: `A star at ${grouped(needed)}` }, icon("star"));
            star.style.left = this.#barShare(needed);
            return star;
        });
        this.root = make(
            "section",
            { class: "status", "aria-label": "Status" },
            make("p", { class: "limit" }, this.#limit, this.#unit),
            this.#goals,
            make(
                "p",
                { class: "score" },
                make("span", {}, make("span", { class: "kicker" }, "Score "), this.#score),
                this.#stars.length > 0 && make("span", { class: "bar" }, this.#bar, ...this.#stars),
                this.#aside,
            ),
        );
    }

    /** @param {GameEvent} event */
    apply(event) {
        if (event.kind === "board") this.#showBoard(event.board);
        if (event.kind === "goal") this.#showGoal(event.goal, event.remaining);
        if (event.kind === "movesLeft") this.#showLimit(event.movesLeft, "move");
        if (event.kind === "secondsLeft") this.#showLimit(Math.ceil(event.secondsLeft), "second");
        if (event.kind === "score") this.#showScore(event.score);
        if (event.kind === "targeted") {
            this.#hazardText = event.id === null ? "" : `Strike in ${counted(event.moves, "move")}`;
            this.#showAside();
        }
    }

    /** The goals that are not met, and what remains of each. */
    unmetGoals() {
        const goals = this.#level.boards[this.#board].goals;
        const all = goals.map((goal, index) => ({ ...goal, remaining: this.#remaining[index] }));
        return all.filter((goal) => goal.remaining > 0);
    }

    /** How the game stands, for a screen reader. */
    describe() {
        const goals = this.unmetGoals().map((goal) => `${goal.text}: ${goal.remaining} to go`);
        return [this.#limitText, ...goals, this.#hazardText].filter(Boolean).join(". ");
    }

    /** @param {number} board */
    #showBoard(board) {
        this.#board = board;
        this.#remaining = [];
        this.#hazardText = "";
        const items = this.#level.boards[board].goals.map(({ sprite, text }) =>
            make("li", { title: text }, this.#sprites.image(sprite), make("b"), make("span", { class: "text" }, text)),
        );
        fill(this.#goals, ...items);
        this.#goals.classList.toggle("many", items.length > 3);
        this.#showAside();
    }

    #showAside() {
        const count = this.#level.boards.length;
        const parts = [count > 1 && `Board ${this.#board + 1} of ${count}`, this.#hazardText];
        this.#aside.textContent = parts.filter(Boolean).join(" · ");
    }

    /**
     * @param {number} index
     * @param {number} remaining
     */
    #showGoal(index, remaining) {
        const item = this.#goals.children[index];
        const met = make("span", { class: "tick", role: "img", "aria-label": "Done" }, icon("check"));
        item.children[1].replaceChildren(remaining === 0 ? met : grouped(remaining));
        if (remaining < this.#remaining[index]) bump(item.children[0]);
        this.#remaining[index] = remaining;
    }

    /**
     * @param {number} left
     * @param {keyof typeof FEW} unit
     */
    #showLimit(left, unit) {
        this.#limitText = `${counted(left, unit)} left`;
        this.#limit.textContent = `${left}`;
        this.#limit.classList.toggle("few", left <= FEW[unit]);
        this.#unit.textContent = left === 1 ? ` ${unit}` : ` ${unit}s`;
        bump(this.#limit);
    }

    /** @param {number} score */
    #showScore(score) {
        this.#score.textContent = grouped(score);
        this.#bar.style.width = this.#barShare(score);
        for (const [index, star] of this.#stars.entries()) {
            star.firstElementChild?.classList.toggle("earned", score >= this.#level.stars[index]);
        }
    }

    /** @param {number} score */
    #barShare(score) {
        return `${Math.min(100, (100 * score) / Math.max(1, ...this.#level.stars))}%`;
    }
}

// The boosters' buttons, and the stock of each.

import { button, make } from "../ui/dom.mjs";

/** @import { Game } from "#cluefall" */
/** @import { BoosterData } from "../data.mjs" */
/** @import { Attempt } from "../records/records.mjs" */
/** @import { Sprites } from "../ui/sprites.mjs" */

/** How many of each booster an attempt has. */
const STOCK = 1;

export class BoosterBar {
    #boosters;
    #attempt;
    #entries;

    /**
     * @param {BoosterData[]} boosters
     * @param {Attempt} attempt
     * @param {Sprites} sprites
     * @param {(booster: BoosterData) => void} choose
     */
    constructor(boosters, attempt, sprites, choose) {
        this.#boosters = boosters;
        this.#attempt = attempt;
        // Extra moves are offered after a loss.
        this.#entries = boosters
            .filter((booster) => !booster.isExtraMoves)
            .map((booster) => {
                const count = make("span", { class: "count" });
                const parts = [
                    sprites.image(booster.sprite),
                    make("span", { class: "label", dir: "auto" }, booster.title),
                    count,
                ];
                const root = button({ class: "tool", title: booster.text }, () => choose(booster), ...parts);
                return { booster, count, root };
            });
        this.buttons = this.#entries.map((entry) => entry.root);
    }

    /** @param {Game} game */
    refresh(game) {
        const usable = game.boosters().filter((it) => it.isUsable);
        const { chosenBooster } = game.status();
        for (const { booster, count, root } of this.#entries) {
            const left = this.#left(booster);
            count.textContent = `${left}`;
            root.disabled = left === 0 || !usable.some((it) => it.name === booster.name);
            root.setAttribute("aria-label", `${booster.title}, ${left} left`);
            root.setAttribute("aria-pressed", `${booster.name === chosenBooster}`);
        }
    }

    /**
     * The booster with which a lost game can go on, if any of it is left.
     * @param {Game} game
     */
    extraMoves(game) {
        const { extraMoves } = game.status();
        return this.#boosters.find((booster) => booster.name === extraMoves && this.#left(booster) > 0) ?? null;
    }

    /** @param {BoosterData} booster */
    #left({ name }) {
        const used = this.#attempt.moves.filter((move) => move.split(":")[0] === `+${name}`);
        return Math.max(0, STOCK - used.length);
    }
}

// The screen of one level: all that both kinds of puzzle share, around the view of either.

import { Match3View } from "../match3/match3-view.mjs";
import { NonogramView } from "../nonogram/nonogram-view.mjs";
import { newAttempt, Recorder } from "../records/recorder.mjs";
import { hasBegun, isAttemptOn } from "../records/records.mjs";
import { closeDialog, isDialogOpen } from "../ui/dialog.mjs";
import { announce, button, fill, isMotionReduced, make } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { askToLeave, confirmRestart, endingTitle, showEnding } from "./ending.mjs";
import { askForProblem } from "./feedback.mjs";
import { NOT_LASTING, sendResults } from "./sharing.mjs";
import { introduce, showHelp, tipParts } from "./tips.mjs";

/** @import { Game, Level, Turn } from "#cluefall" */
/** @import { BoosterData, LevelData } from "../data.mjs" */
/** @import { App } from "../main.mjs" */
/** @import { Attempt } from "../records/records.mjs" */
/** @import { Child } from "../ui/dom.mjs" */
/** @import { IconName } from "../ui/icons.mjs" */

/**
 * @typedef {object} View One game of one kind of puzzle.
 * @property {Game} game
 * @property {HTMLElement} status
 * @property {HTMLElement} stage
 * @property {HTMLElement[]} tools
 * @property {string} keys What the keys do.
 * @property {() => void} focus
 * @property {() => boolean} hint Shows a hint, and returns whether it is a new one.
 * @property {(move: string) => void} play
 * @property {() => BoosterData | null} extraMoves The booster with which a lost game can go on.
 * @property {() => HTMLElement} summary How the game went.
 * @property {() => void} close
 */

/**
 * @typedef {object} Host What a view asks of its screen.
 * @property {Attempt} attempt
 * @property {(game: Game, move: string) => Turn} play Plays a move, and records it if it is legal.
 * @property {(...parts: Child[]) => void} say Shows a line under the board, or with no parts takes it away.
 * @property {() => void} settled A move has been shown to its end.
 */

/** How long the last position shows before the dialog covers it. */
const ENDING_DELAY = 600;

export class PlayScreen {
    root = make("div", { class: "play" });
    #app;
    #level;
    #rules;
    #message = make("p", { class: "message", role: "status" });
    #tools = make("div", { class: "tools", role: "group", "aria-label": "Tools" });
    #listeners = new AbortController();
    /** @type {{ view: View, recorder: Recorder } | null} */
    #current = null;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #endingTimer;
    #hasWarned = false;
    /** @type {Child[]} It shows while there is nothing else to say, so that a quick player can still read it. */
    #latestTip = [];

    /**
     * @param {App} app
     * @param {LevelData} level
     */
    constructor(app, level) {
        this.#app = app;
        this.#level = level;
        this.#rules = app.pack.level(app.data.levels.indexOf(level));
        const { signal } = this.#listeners;
        addEventListener("storage", () => this.#followOtherTab(), { signal });
        addEventListener("keydown", (event) => this.#onKey(event), { signal });
    }

    async open() {
        const { records, sprites } = this.#app;
        const level = this.#level;
        if (level.kind === "match3") await Match3View.load(level, sprites);
        if (this.#listeners.signal.aborted) return;
        const view = this.#start(this.#gameInHand());
        if (view.game.status().outcome !== "playing") this.#settled();
        const earlier = records.attempts().filter((it) => it.level === level.id && hasBegun(it));
        if (earlier.some((it) => isAttemptOn(it, level))) return;
        const tips = this.#newTips(view);
        await introduce(sprites, level, tips, earlier.length > 0);
        for (const tip of tips) records.markSeen(level, tip);
        this.#current?.view.focus();
    }

    close() {
        this.#listeners.abort();
        this.#stop();
        this.#rules.free();
    }

    #gameInHand() {
        const attempt = this.#app.records.gameInHand(this.#level);
        if (!attempt || canGoOn(this.#rules, attempt)) return attempt;
        this.#app.records.removeAttempt(attempt);
        return null;
    }

    /** @param {Attempt | null} saved */
    #start(saved) {
        const { data, records, sprites, levelText } = this.#app;
        const level = this.#level;
        this.#stop();
        // A game that began before the move bonus changed is scored with the new one.
        const attempt = saved ? { ...saved, version: level.version } : newAttempt(level);
        const recorder = new Recorder(records, attempt, levelText(level) ?? "");
        /** @type {Host} */
        const host = {
            attempt: recorder.attempt,
            play: (game, move) => {
                const turn = game.play(move);
                if (turn.isLegal) recorder.addMove(move, game.status());
                return turn;
            },
            say: (...parts) => fill(this.#message, ...(parts.length > 0 ? parts : this.#latestTip)),
            settled: () => this.#settled(),
        };
        fill(this.#message, make("span", { class: "weak" }, level.tips[0].text));
        const view =
            level.kind === "match3"
                ? new Match3View(this.#rules, level, host, sprites, data.colors)
                : new NonogramView(this.#rules, host);
        this.#current = { view, recorder };
        const report = button({ class: "link" }, () => this.#report(), icon("flag"), "Report a problem here");
        this.root.dataset.kind = level.kind;
        fill(this.root, this.#header(view), view.status, view.stage, this.#message, this.#tools, report);
        this.#showTools(view);
        view.focus();
        return view;
    }

    #stop() {
        clearTimeout(this.#endingTimer);
        this.#current?.recorder.close();
        this.#current?.view.close();
        this.#current = null;
    }

    /** @param {View} view */
    #header(view) {
        const { data, sprites } = this.#app;
        /** @type {(name: IconName, label: string, onClick: () => unknown) => HTMLElement} */
        const round = (name, label, onClick) =>
            button({ class: "round", "aria-label": label, title: label }, onClick, icon(name));
        const number = make("span", { class: "kicker" }, `Level ${data.levels.indexOf(this.#level) + 1} `);
        return make(
            "header",
            {},
            round("back", "Levels", () => this.#leave()),
            make("h1", {}, number, make("bdi", { dir: "auto" }, this.#level.name)),
            round("help", "How to play", () => showHelp(sprites, this.#level, view.keys)),
            round("restart", "Restart", () => this.#restart()),
        );
    }

    /** @param {View} view */
    #showTools(view) {
        const status = view.game.status();
        if (status.outcome === "playing") {
            const hint = button({ class: "tool hint", title: "Hint (H)" }, () => this.#hint(), icon("hint"), "Hint");
            fill(this.#tools, hint, ...view.tools);
        } else {
            fill(this.#message, make("b", {}, endingTitle(status)));
            fill(
                this.#tools,
                button({ class: "button main" }, () => this.#showEnding(), "Continue"),
            );
        }
    }

    /**
     * The tips that the player has not seen, on what is in view.
     * @param {View} view
     */
    #newTips(view) {
        const pieces = this.#level.kind === "match3" ? view.game.pieces() : [];
        const inView = new Set([...pieces, ...view.game.goals()].map((it) => it.element));
        const tips = this.#level.tips.filter((tip) => tip.element === null || inView.has(tip.element));
        return this.#app.records.unseen(tips);
    }

    #settled() {
        if (!this.#current) return;
        const { records, sprites } = this.#app;
        const { view } = this.#current;
        if (view.game.status().outcome !== "playing") {
            this.#showTools(view);
            const showUnlessBusy = () => isDialogOpen() || this.#showEnding();
            this.#endingTimer = setTimeout(showUnlessBusy, isMotionReduced() ? 0 : ENDING_DELAY);
            return;
        }
        const tip = this.#newTips(view).find((it) => it.element !== null);
        if (tip) {
            records.markSeen(this.#level, tip);
            this.#latestTip = tipParts(sprites, tip);
            fill(this.#message, ...this.#latestTip);
        } else if (!records.isLasting && !this.#hasWarned) {
            this.#hasWarned = true;
            fill(this.#message, make("span", { class: "warning" }, NOT_LASTING));
        }
    }

    async #showEnding() {
        if (!this.#current) return;
        clearTimeout(this.#endingTimer);
        const app = this.#app;
        const { view, recorder } = this.#current;
        const next = app.data.levels.at(app.data.levels.indexOf(this.#level) + 1) ?? null;
        const answer = await showEnding(app.records, this.#level, view, next !== null);
        recorder.dismissEnding();
        if (answer === "next") app.go(next);
        if (answer === "map") app.go(null);
        if (answer === "retry") this.#start(null);
        if (answer === "send") await sendResults(app);
        if (answer === "extra") {
            view.play(`+${view.extraMoves()?.name}`);
            this.#showTools(view);
            view.focus();
        }
    }

    /** The recorder of a game that has begun and not ended. */
    #unfinished() {
        const recorder = this.#current?.recorder;
        return recorder?.attempt.outcome === "playing" && hasBegun(recorder.attempt) ? recorder : null;
    }

    async #leave() {
        const recorder = this.#unfinished();
        const answer = recorder ? await askToLeave(this.#app.records, this.#level) : "keep";
        if (answer === "give up") recorder?.giveUp();
        if (answer !== "") this.#app.go(null);
    }

    async #restart() {
        const recorder = this.#unfinished();
        if (recorder && !(await confirmRestart())) return;
        recorder?.giveUp();
        this.#current?.recorder.dismissEnding();
        this.#start(null);
        announce("A new game has begun.");
    }

    async #report() {
        const recorder = this.#current?.recorder;
        const comment = recorder ? await askForProblem(recorder.attempt.moves.length) : null;
        if (comment === null) return;
        recorder?.addProblem(comment);
        fill(this.#message, "Thank you. The report goes with your results.");
    }

    #hint() {
        const { view, recorder } = this.#current ?? {};
        if (recorder?.attempt.outcome === "playing" && view?.hint()) recorder.addHint();
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
        if (isPlain && event.key.toLowerCase() === "h" && !isDialogOpen()) this.#hint();
    }

    #followOtherTab() {
        const recorder = this.#current?.recorder;
        if (!recorder?.isOvertaken()) return;
        const stored = this.#app.records.stored(recorder.attempt);
        closeDialog();
        if (stored?.outcome === "playing" && canGoOn(this.#rules, stored)) this.#start(stored);
        else this.#app.go(null);
    }
}

/**
 * Whether a stored game can be played again to where it was left.
 * @param {Level} rules
 * @param {Attempt} attempt
 */
function canGoOn(rules, attempt) {
    try {
        const game = rules.start(attempt.seed);
        const isLegal = attempt.moves.every((move) => game.play(move).isLegal);
        const { outcome } = game.status();
        game.free();
        return isLegal && outcome === attempt.outcome && attempt.times.length === attempt.moves.length;
    } catch {
        return false;
    }
}

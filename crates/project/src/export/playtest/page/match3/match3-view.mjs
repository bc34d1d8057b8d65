// One game of a match-3 level.

import { tipParts } from "../screens/tips.mjs";
import { announce, isMotionReduced, make } from "../ui/dom.mjs";
import { starRow } from "../ui/icons.mjs";
import { Surface } from "../ui/surface.mjs";
import { cellPlace, counted, grouped } from "../ui/words.mjs";
import { BOARD_KEYS, BoardInput } from "./board-input.mjs";
import { BoardPainter } from "./board-painter.mjs";
import { BoosterBar } from "./boosters.mjs";
import { Looks } from "./looks.mjs";
import { Scene } from "./scene.mjs";
import { StatusPanel } from "./status.mjs";
import { Timeline } from "./timeline.mjs";

/** @import { GameEvent, Level, Move, Point } from "#cluefall" */
/** @import { BoosterData, Match3Data } from "../data.mjs" */
/** @import { Host } from "../screens/play.mjs" */
/** @import { Sprites } from "../ui/sprites.mjs" */

/** The milliseconds of one pulse of a hint, and of all its pulses. */
const PULSE = 900;
const PULSES = 4 * PULSE;

export class Match3View {
    #level;
    #host;
    #sprites;
    #colors;
    #looks;
    #scene;
    #panel;
    #boosters;
    #surface;
    #painter;
    #input;
    #timeline = new Timeline();
    /** @type {{ cells: Point[], start: number } | null} */
    #hint = null;
    /** Whether the turn that is being shown is that of a legal move. */
    #isShowingMove = false;

    /**
     * Loads every picture that a level can show.
     * @param {Match3Data} level
     * @param {Sprites} sprites
     */
    static load(level, sprites) {
        const marks = level.boards.flatMap((board) => [...board.floor, ...board.marks.flat()]);
        return sprites.load([...Object.values(level.looks), ...marks].map(([sprite]) => sprite));
    }

    /**
     * @param {Level} rules
     * @param {Match3Data} level
     * @param {Host} host
     * @param {Sprites} sprites
     * @param {Record<string, string>} colors
     */
    constructor(rules, level, host, sprites, colors) {
        const played = rules.start(host.attempt.seed);
        for (const move of host.attempt.moves) played.play(move);
        // A restored game's events state it as it stands.
        this.game = rules.restore(played.save());
        played.free();
        this.keys = BOARD_KEYS[/** @type {keyof typeof BOARD_KEYS} */ (this.game.status().puzzle)];
        this.#level = level;
        this.#host = host;
        this.#sprites = sprites;
        this.#colors = colors;
        this.#looks = new Looks(level, this.game.colors);
        this.#scene = new Scene(colors);
        this.#panel = new StatusPanel(level, sprites);
        this.#boosters = new BoosterBar(level.boosters, host.attempt, sprites, (it) => this.#chooseBooster(it));
        this.#surface = new Surface(`Board. ${this.keys}`, (elapsed) => this.#frame(elapsed));
        this.#painter = new BoardPainter(this.#surface, sprites, this.#looks, level, this.game);
        this.#input = new BoardInput(this.#surface, {
            game: this.game,
            layout: () => this.#painter.layout,
            begin: () => this.#begin(),
            gestured: (move) => this.#gestured(move),
            describe: (cell) => announce(this.#describe(cell)),
        });
        this.status = this.#panel.root;
        this.stage = make("div", { class: "stage" }, this.#surface.canvas, this.#input.cursor.root);
        this.tools = this.#boosters.buttons;
        this.#show(this.game.events());
    }

    focus() {
        this.#surface.canvas.focus({ preventScroll: true });
    }

    hint() {
        const move = this.#begin() ? this.game.hint() : null;
        if (!move) return false;
        const isNew = this.#hint === null;
        this.#input.cancel();
        this.#hint = { cells: move.cells, start: this.#timeline.now };
        const isLink = this.game.status().puzzle === "link";
        const advice = move.cells.length === 1 ? "tap here" : isLink ? "link along the line" : "swap these two";
        const places = make("span", { class: "unseen" }, ` ${move.cells.map(cellPlace).join(" to ")}`);
        const isDoubleTap = move.cells.length === 1 && this.game.status().puzzle === "swap";
        this.#host.say(`Hint: ${isDoubleTap ? "tap this twice" : advice}.`, places);
        return isNew;
    }

    /**
     * @param {string} move
     * @param {Point[]} cells The cells that it names.
     */
    play(move, cells = []) {
        const { isLegal, events } = this.#host.play(this.game, move);
        this.#isShowingMove = isLegal;
        if (isLegal) {
            this.#hint = null;
            this.#host.say();
        } else {
            announce("That is not a move.");
            if (events.length === 0 && !isMotionReduced()) this.#scene.shake(cells, this.#timeline.now);
            if (!move.startsWith("+")) this.#host.say(make("span", { class: "weak" }, this.#level.tips[0].text));
        }
        this.#show(events);
    }

    extraMoves() {
        return this.#boosters.extraMoves(this.game);
    }

    summary() {
        const { outcome, score, stars, mostStars, movesLeft } = this.game.status();
        const isWon = outcome === "won";
        const unmet = this.#panel
            .unmetGoals()
            .map((goal) =>
                make("li", { title: goal.text }, this.#sprites.image(goal.sprite), `${grouped(goal.remaining)} to go`),
            );
        return make(
            "div",
            { class: "summary" },
            isWon && mostStars > 0 && starRow(stars, mostStars),
            !isWon && make("ul", { class: "goal-list" }, ...unmet),
            make(
                "p",
                {},
                make("b", {}, counted(score, "point")),
                isWon && movesLeft !== null && ` · ${counted(movesLeft, "move")} to spare`,
            ),
        );
    }

    close() {
        this.#surface.close();
        this.stage.remove();
        this.game.free();
    }

    /** @param {GameEvent[]} events */
    #show(events) {
        this.#timeline.add(events, isMotionReduced());
        this.stage.setAttribute("aria-busy", "true");
        this.#boosters.refresh(this.game);
        this.#surface.redraw();
    }

    /** Returns whether the player can act now. If a turn is still being shown, that speeds up. */
    #begin() {
        if (this.#timeline.isPlaying) this.#timeline.hurry();
        return !this.#timeline.isPlaying && this.game.status().outcome === "playing";
    }

    /** @param {Move | null} move */
    #gestured(move) {
        if (move) this.play(move.text, move.cells);
        else if (
            this.game.status().chosenBooster === null &&
            this.tools.some((it) => it.matches("[aria-pressed=true]"))
        ) {
            this.#boosters.refresh(this.game);
            this.#host.say();
        }
        this.#surface.redraw();
    }

    /** @param {BoosterData} booster */
    #chooseBooster(booster) {
        const wasChosen = this.game.status().chosenBooster === booster.name;
        this.#input.cancel();
        if (wasChosen || !this.#begin()) return;
        const move = this.game.chooseBooster(booster.name);
        if (move) this.play(move.text);
        this.#boosters.refresh(this.game);
        this.#host.say(...tipParts(this.#sprites, booster));
        this.focus();
    }

    /** @param {Point} cell */
    #piecesAt({ x, y }) {
        const pieces = this.game.pieces();
        return pieces.filter((it) => x >= it.x && x < it.x + it.width && y >= it.y && y < it.y + it.height);
    }

    /** @param {Point} cell */
    #describe(cell) {
        const isHere = (/** @type {Point} */ { x, y }) => x === cell.x && y === cell.y;
        const names = this.#piecesAt(cell).map((piece) => this.#looks.describe(piece));
        const nothing = this.game.cells().find(isHere)?.isHole ? "hole" : "empty";
        const picked = this.game.selection().some(isHere) ? ", picked" : "";
        return `${names.reverse().join(" on ") || nothing}${picked}; ${cellPlace(cell)}`;
    }

    /**
     * Draws a frame, and returns whether another is needed.
     * @param {number} elapsed
     */
    #frame(elapsed) {
        const timeline = this.#timeline;
        for (const tick of timeline.advance(elapsed)) {
            this.#scene.apply(tick);
            for (const event of tick.events) this.#panel.apply(event);
        }
        const hintAge = this.#hint && !isMotionReduced() ? Math.min(timeline.now - this.#hint.start, PULSES) : PULSES;
        const selection = this.game.selection();
        const first = selection.length > 1 ? this.#piecesAt(selection[0]).find((it) => it.layer === "middle") : null;
        this.#painter.paint(this.#scene, timeline.now, {
            selection,
            selectionColor: this.#colors[first?.color ?? ""] ?? "#fff",
            hint: this.#hint?.cells ?? [],
            glow: (1 + Math.cos((2 * Math.PI * hintAge) / PULSE)) / 2,
        });
        this.#input.cursor.moveTo(this.#input.cursor.cell, this.#scene);
        this.#input.cursor.place(this.#painter.layout);
        if (!timeline.isPlaying && this.stage.hasAttribute("aria-busy")) this.#settle();
        return timeline.isPlaying || this.#scene.isMoving || hintAge < PULSES;
    }

    #settle() {
        this.stage.removeAttribute("aria-busy");
        if (!this.#isShowingMove) return;
        announce(this.#panel.describe());
        this.#host.settled();
    }
}

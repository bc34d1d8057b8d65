// One game of a nonogram.

import { announce, button, make } from "../ui/dom.mjs";
import { icon } from "../ui/icons.mjs";
import { Surface } from "../ui/surface.mjs";
import { cellPlace, clockTime, counted } from "../ui/words.mjs";
import { Camera } from "./camera.mjs";
import { CROSS, EMPTY, Grid } from "./grid.mjs";
import { GRID_KEYS, GridInput, ZOOM_STEP } from "./grid-input.mjs";
import { GridPainter } from "./grid-painter.mjs";
import { swatch } from "./inks.mjs";

/** @import { Clue, Level, Point } from "#cluefall" */
/** @import { Host } from "../screens/play.mjs" */

/** A puzzle with a longer side than this has the tools to zoom and pan. */
const LONGEST_SMALL_SIDE = 10;
/** A hint zooms in to cells of at least this many pixels. */
const HINT_CELL = 16;

export class NonogramView {
    keys = GRID_KEYS;
    #host;
    #grid;
    #camera;
    #surface;
    #painter;
    #input;
    #progress = make("b");
    #bar = make("span", { class: "filled" });
    #undo = button({ class: "tool", title: "Undo (U)" }, () => this.#undoMove(), icon("undo"), "Undo");
    /** @type {Map<string | null, HTMLElement>} The button of each mark. Null pans. */
    #toolButtons = new Map();
    /** @type {string | null} */
    #tool = null;
    /** @type {{ cell: Point, mark: string } | null} */
    #hint = null;

    /**
     * @param {Level} rules
     * @param {Host} host
     */
    constructor(rules, host) {
        this.game = rules.start(host.attempt.seed);
        const grid = new Grid(this.game);
        for (const move of host.attempt.moves) grid.apply(move, this.game.play(move).events);
        this.#host = host;
        this.#grid = grid;
        this.#camera = new Camera(grid);
        this.#surface = new Surface(`Puzzle. ${GRID_KEYS}`, () => this.#frame());
        this.#painter = new GridPainter(this.#surface.context, grid, this.#camera);
        this.#input = new GridInput(this.#surface, {
            game: this.game,
            grid,
            camera: this.#camera,
            tool: () => this.#tool,
            chooseTool: (mark) => this.#chooseTool(mark),
            play: (move) => this.play(move),
            undo: () => this.#undoMove(),
            describe: (cell) => announce(this.#describe(cell)),
        });
        const label = make("span", {}, make("span", { class: "kicker" }, "Clues done "), this.#progress);
        const progress = make("p", { class: "score" }, label, make("span", { class: "bar" }, this.#bar));
        this.status = make("section", { class: "status", "aria-label": "Status" }, progress);
        this.stage = make("div", { class: "stage" }, this.#surface.canvas, this.#input.cursor.root);
        this.tools = this.#makeTools();
        this.#chooseTool(grid.inks.at(0)?.key ?? CROSS);
        this.#refresh();
        if (this.#toolButtons.has(null) && navigator.maxTouchPoints > 0)
            host.say("Use two fingers to zoom and move. Drag long clues to see the rest.");
    }

    focus() {
        this.#surface.canvas.focus({ preventScroll: true });
    }

    hint() {
        const move = this.game.hint();
        if (!move) {
            this.#host.say("No row or column settles another cell by itself. Try a cell, and see where it leads.");
            return false;
        }
        const isNew = this.#hint === null;
        const [cell] = move.cells;
        // A move with no key fills its cell with the first ink.
        const mark = move.text.split("=").at(1) ?? this.game.colors[1].key;
        this.#hint = { cell, mark };
        this.#input.active = cell;
        this.#input.cursor.moveTo(cell, this.#grid);
        this.#camera.zoom(Math.max(1, HINT_CELL / this.#camera.size));
        this.#camera.reveal(cell);
        this.#host.say(`Hint: ${cellPlace(cell)} should be ${this.#markName(mark)}.`);
        this.#surface.redraw();
        return isNew;
    }

    /** @param {string} move */
    play(move) {
        const { isLegal, events } = this.#host.play(this.game, move);
        if (!isLegal) return;
        this.#grid.apply(move, events);
        this.#hint = null;
        this.#host.say();
        if (this.game.status().outcome === "won") this.#camera.zoom(0);
        this.#refresh();
        this.#host.settled();
    }

    extraMoves() {
        return null;
    }

    summary() {
        const grid = this.#grid;
        const picture = make("canvas", { class: "picture", role: "img", "aria-label": "The picture" });
        picture.width = grid.width;
        picture.height = grid.height;
        const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
        for (const cell of this.game.cells()) {
            context.fillStyle = grid.inkOf(grid.markAt(cell))?.color ?? grid.paper;
            context.fillRect(cell.x, cell.y, 1, 1);
        }
        const { milliseconds, hints } = this.#host.attempt;
        const time = make("p", {}, make("b", {}, clockTime(milliseconds)), hints > 0 && ` · ${counted(hints, "hint")}`);
        return make("div", { class: "summary" }, picture, time);
    }

    close() {
        this.#surface.close();
        this.stage.remove();
        this.game.free();
    }

    #makeTools() {
        const { inks, width, height } = this.#grid;
        /** @type {(mark: string | null, picture: Element, label: string) => HTMLElement} */
        const tool = (mark, picture, label) => {
            const made = button({ class: "tool" }, () => this.#chooseTool(mark), picture, label);
            this.#toolButtons.set(mark, made);
            return made;
        };
        const zoom = (/** @type {number} */ factor) => () => {
            this.#camera.zoom(factor);
            this.#surface.redraw();
        };
        const inkTools = inks.map((ink, index) => {
            const made = tool(ink.key, swatch(ink), ink.symbol ? `${index + 1}` : "Fill");
            if (ink.symbol) made.setAttribute("aria-label", `Colour ${index + 1}: ${ink.name}`);
            return made;
        });
        const tools = [this.#undo, ...inkTools, tool(CROSS, icon("cross"), "Cross")];
        if (Math.max(width, height) <= LONGEST_SMALL_SIDE) return tools;
        return [
            ...tools,
            tool(null, icon("pan"), "Move"),
            button({ class: "tool", "aria-label": "Zoom in" }, zoom(ZOOM_STEP), icon("zoomIn"), "In"),
            button({ class: "tool", "aria-label": "Zoom out" }, zoom(1 / ZOOM_STEP), icon("zoomOut"), "Out"),
        ];
    }

    /** @param {string | null} tool */
    #chooseTool(tool) {
        this.#tool = tool;
        for (const [mark, root] of this.#toolButtons) root.setAttribute("aria-pressed", `${mark === tool}`);
    }

    #undoMove() {
        const move = this.#grid.undoMove;
        if (move) this.play(move);
    }

    #refresh() {
        const clues = [...this.#grid.rows, ...this.#grid.columns].flat().filter((clue) => clue.length > 0);
        const done = clues.filter((clue) => clue.isDone).length;
        this.#progress.textContent = `${done} of ${clues.length}`;
        this.#bar.style.width = `${(100 * done) / Math.max(1, clues.length)}%`;
        this.#undo.disabled = this.#grid.undoMove === null;
        this.#surface.redraw();
    }

    /** @param {string} mark */
    #markName(mark) {
        const ink = this.#grid.inkOf(mark);
        if (ink) return ink.symbol ? `colour ${this.#grid.inks.indexOf(ink) + 1} (${ink.name})` : ink.name;
        return mark === EMPTY ? "unmarked" : "crossed out";
    }

    /** @param {Point} cell */
    #describe(cell) {
        const grid = this.#grid;
        const clueText = (/** @type {Clue} */ { length, color, isDone }) => {
            const ink = grid.inks.find((it) => it.symbol && it.color === color);
            return [length, ink?.name, isDone && "done"].filter((part) => part || part === 0).join(" ");
        };
        const [row, column] = [grid.rows[cell.y], grid.columns[cell.x]].map((it) => it.map(clueText).join(", "));
        return `${this.#markName(grid.markAt(cell))}; ${cellPlace(cell)}. Row clues: ${row}. Column clues: ${column}.`;
    }

    #frame() {
        const camera = this.#camera;
        const input = this.#input;
        const isSolved = this.game.status().outcome === "won";
        const stroke = { cells: this.game.selection(), mark: input.strokeMark };
        camera.resize(this.#surface.width, this.#surface.height);
        this.#surface.clear();
        this.#painter.paint({ stroke, hint: this.#hint, active: isSolved ? null : input.active }, isSolved);
        input.cursor.place({ left: camera.x.origin, top: camera.y.origin, size: camera.size });
        return false;
    }
}

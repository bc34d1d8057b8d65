// Paints a scene, layer by layer, in the editor's order.

import { Backdrop } from "./backdrop.mjs";
import { drawFrames, drawPath, drawTap, HINT_COLOR } from "./overlays.mjs";

/** @import { Game, Layer, Point } from "#cluefall" */
/** @import { Mark, Match3Data } from "../data.mjs" */
/** @import { Sprites } from "../ui/sprites.mjs" */
/** @import { Surface } from "../ui/surface.mjs" */
/** @import { Looks } from "./looks.mjs" */
/** @import { Pose, Scene } from "./scene.mjs" */

/**
 * @typedef {object} Highlights
 * @property {Point[]} selection
 * @property {string} selectionColor
 * @property {Point[]} hint
 * @property {number} glow How brightly the hint shows, from 0 to 1.
 */

const LARGEST_CELL = 84;
/** The cells left free around the board, for its rim. */
const MARGIN = 0.14;

export class BoardPainter {
    /** The board's corner and a cell's side, in CSS pixels. */
    layout = { left: 0, top: 0, size: 1 };
    #surface;
    #sprites;
    #looks;
    #level;
    #backdrops;
    #cellPixels = 1;

    /**
     * @param {Surface} surface
     * @param {Sprites} sprites
     * @param {Looks} looks
     * @param {Match3Data} level
     * @param {Game} game
     */
    constructor(surface, sprites, looks, level, game) {
        this.#surface = surface;
        this.#sprites = sprites;
        this.#looks = looks;
        this.#level = level;
        this.#backdrops = level.boards.map((_, board) => new Backdrop(game.cells(board)));
    }

    /**
     * @param {Scene} scene
     * @param {number} now
     * @param {Highlights} highlights
     */
    paint(scene, now, { selection, selectionColor, hint, glow }) {
        const { context } = this.#surface;
        const board = this.#level.boards[scene.board];
        const backdrop = this.#backdrops[scene.board];
        const poses = scene.posesAt(now);
        const surfaceDepth = scene.height - scene.liquidAt(now);
        /** @param {Layer} layer */
        const paintLayer = (layer) =>
            this.#paintPoses(
                backdrop,
                poses.filter((it) => it.piece.layer === layer),
            );
        this.#fit(scene);

        backdrop.draw(context);
        paintLayer("carpet");
        this.#paintMarks(board.floor);
        this.#paintLiquid(backdrop, surfaceDepth);
        for (const region of board.regions) {
            context.fillStyle = `${region.color}4d`;
            for (const [x, y] of region.cells) context.fillRect(x, y, 1, 1);
        }
        paintLayer("treasure");
        paintLayer("under");
        for (const pose of poses.filter((it) => it.piece.layer === "treasure")) {
            this.#paintPose(pose, this.#looks.spritesAt(`rim ${pose.piece.width}x${pose.piece.height}`));
        }
        drawFrames(context, hint, HINT_COLOR, glow);
        drawFrames(context, selection, "#fff", 0.3);
        paintLayer("middle");
        paintLayer("over");
        for (const { x } of backdrop.cells.filter((cell) => cell.y === Math.floor(surfaceDepth))) {
            this.#paintSprites(this.#looks.spritesAt("surface"), x + 0.5, surfaceDepth + 0.5);
        }
        this.#paintMarks(board.marks.at(scene.liquid) ?? board.marks[0]);
        const target = poses.find((pose) => pose.piece.id === scene.target.id);
        if (target) this.#paintPose(target, this.#looks.spritesAt("hazard"));
        if (hint.length === 1) drawTap(context, hint[0], glow);
        drawPath(context, selection.length > 1 ? [] : hint, HINT_COLOR);
        drawPath(context, selection, selectionColor);
        for (const effect of scene.effects.filter(({ start }) => start <= now)) {
            context.save();
            effect.draw(context, (now - effect.start) / effect.duration);
            context.restore();
        }
    }

    /**
     * Empties the canvas, and makes the context's unit a cell. Whole pixels to a cell keep the pictures sharp.
     * @param {Scene} scene
     */
    #fit(scene) {
        const { width, height, density, context } = this.#surface;
        const size = Math.min(width / (scene.width + 2 * MARGIN), height / (scene.height + 2 * MARGIN), LARGEST_CELL);
        const pixels = Math.max(1, Math.floor(size * density));
        const left = Math.round((width * density - pixels * scene.width) / 2);
        const top = Math.round((height * density - pixels * scene.height) / 2);
        this.#cellPixels = pixels;
        this.layout = { left: left / density, top: top / density, size: pixels / density };
        this.#surface.clear();
        context.setTransform(pixels, 0, 0, pixels, left, top);
    }

    /**
     * @param {Backdrop} backdrop
     * @param {number} depth The cells from the top of the board to the surface.
     */
    #paintLiquid(backdrop, depth) {
        const { context } = this.#surface;
        const wet = backdrop.cells.filter((cell) => cell.y + 1 > depth);
        if (wet.length === 0) return;
        const below = new Path2D();
        for (const { x, y } of wet) below.rect(x, Math.max(y, depth), 1, y + 1 - Math.max(y, depth));
        context.save();
        context.clip(backdrop.outline);
        context.clip(below);
        for (const { x, y } of wet) this.#paintSprites(this.#looks.spritesAt("liquid"), x + 0.5, y + 0.5);
        context.restore();
    }

    /**
     * @param {Backdrop} backdrop
     * @param {Pose[]} poses
     */
    #paintPoses(backdrop, poses) {
        const { context } = this.#surface;
        const clipped = poses.filter((pose) => pose.isClipped);
        if (clipped.length > 0) {
            context.save();
            context.clip(backdrop.outline);
            for (const pose of clipped) this.#paintPose(pose);
            context.restore();
        }
        for (const pose of poses.filter((it) => !it.isClipped)) this.#paintPose(pose);
    }

    /** @param {Pose} pose */
    #paintPose({ piece, x, y, scale, squash, opacity }, sprites = this.#looks.spritesOf(piece)) {
        const { context } = this.#surface;
        const middle = y + piece.height / 2 + squash / 2;
        context.globalAlpha = opacity;
        this.#paintSprites(sprites, x + piece.width / 2, middle, scale * (1 + squash), scale * (1 - squash));
        context.globalAlpha = 1;
    }

    /** @param {Mark[]} marks */
    #paintMarks(marks) {
        const { context } = this.#surface;
        for (const [sprite, x, y, scale, quarterTurns] of marks) {
            context.save();
            context.translate(x + 0.5, y + 0.5);
            context.rotate((quarterTurns * Math.PI) / 2);
            this.#paintSprites([sprite], 0, 0, scale, scale);
            context.restore();
        }
    }

    /**
     * Paints sprites with their middles at a point.
     * @param {number[]} sprites
     * @param {number} x
     * @param {number} y
     */
    #paintSprites(sprites, x, y, scaleX = 1, scaleY = 1) {
        for (const sprite of sprites) {
            const raster = this.#sprites.raster(sprite, this.#cellPixels);
            if (!raster) continue;
            const width = (raster.width / this.#cellPixels) * scaleX;
            const height = (raster.height / this.#cellPixels) * scaleY;
            this.#surface.context.drawImage(raster, x - width / 2, y - height / 2, width, height);
        }
    }
}

// The page's pictures. Each is only ever shown as an image, in which no script runs.

import { make } from "./dom.mjs";

/** @import { SpriteTable } from "../data.mjs" */

/** The units of a sprite's SVG to a cell. */
const CELL_UNITS = 100;

export class Sprites {
    #table;
    /** @type {Map<number, HTMLImageElement>} */
    #images = new Map();
    /** @type {Map<number, HTMLCanvasElement>} */
    #rasters = new Map();
    #cellPixels = 0;

    /** @param {SpriteTable} table */
    constructor(table) {
        this.#table = table;
    }

    /**
     * A new element that shows a sprite.
     * @param {number} sprite
     */
    image(sprite) {
        const svg = this.#table.pictures[sprite].map((fragment) => this.#table.fragments[fragment]).join("");
        const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
        return make("img", { class: "sprite", src, alt: "", draggable: "false" });
    }

    /**
     * Makes sprites ready for `raster`.
     * @param {number[]} sprites
     */
    async load(sprites) {
        const missing = [...new Set(sprites)].filter((sprite) => !this.#images.has(sprite));
        const loadOne = async (/** @type {number} */ sprite) => {
            const image = this.image(sprite);
            await new Promise((resolve, reject) => {
                image.onload = resolve;
                image.onerror = () => reject(new Error("a picture is damaged"));
            });
            this.#images.set(sprite, image);
        };
        await Promise.all(missing.map(loadOne));
    }

    /**
     * A loaded sprite's pixels, which are much quicker to draw than its SVG.
     * @param {number} sprite
     * @param {number} cellPixels
     */
    raster(sprite, cellPixels) {
        if (cellPixels !== this.#cellPixels) this.#rasters.clear();
        this.#cellPixels = cellPixels;
        const known = this.#rasters.get(sprite);
        const image = this.#images.get(sprite);
        if (known || !image) return known;
        const raster = make("canvas");
        raster.width = (image.naturalWidth / CELL_UNITS) * cellPixels;
        raster.height = (image.naturalHeight / CELL_UNITS) * cellPixels;
        raster.getContext("2d")?.drawImage(image, 0, 0, raster.width, raster.height);
        this.#rasters.set(sprite, raster);
        return raster;
    }
}

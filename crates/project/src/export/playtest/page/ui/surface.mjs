// A canvas that fills its parent, and is drawn only when something has changed.

import { make } from "./dom.mjs";

/** A longer gap between frames counts as this, so that a slow frame skips little. */
const LONGEST_FRAME = 100;

export class Surface {
    /** Its size in CSS pixels. */
    width = 0;
    height = 0;
    /** The canvas's pixels to a CSS pixel. */
    density = 1;
    #draw;
    #observer;
    #request = 0;
    /** @type {number | null} */
    #lastFrame = null;

    /**
     * @param {string} label
     * @param {(elapsed: number) => boolean} draw Draws a frame, and returns whether another is needed.
     */
    constructor(label, draw) {
        this.canvas = make("canvas", { tabindex: "0", role: "application", "aria-label": label });
        this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
        this.#draw = draw;
        this.#observer = new ResizeObserver(() => this.#resize());
        this.#observer.observe(this.canvas);
        this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
        // A touch here must not become a fling, which swallows the next tap, or a click on the dialog that it opens.
        this.canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }

    redraw() {
        this.#request ||= requestAnimationFrame((now) => {
            this.#request = 0;
            const elapsed = Math.min(now - (this.#lastFrame ?? now), LONGEST_FRAME);
            const goesOn = this.width > 0 && this.#draw(elapsed);
            this.#lastFrame = goesOn ? now : null;
            if (goesOn) this.redraw();
        });
    }

    /** Empties it, and makes the context's unit a CSS pixel. */
    clear() {
        this.context.setTransform(this.density, 0, 0, this.density, 0, 0);
        this.context.clearRect(0, 0, this.width + 1, this.height + 1);
    }

    /**
     * Where a pointer is, in CSS pixels from the top left corner.
     * @param {MouseEvent} event
     */
    pointOf(event) {
        const { left, top } = this.canvas.getBoundingClientRect();
        return { x: event.clientX - left, y: event.clientY - top };
    }

    close() {
        this.#observer.disconnect();
        cancelAnimationFrame(this.#request);
        this.width = 0;
    }

    #resize() {
        const { width, height } = this.canvas.getBoundingClientRect();
        this.width = height > 0 ? width : 0;
        this.height = height;
        this.density = devicePixelRatio;
        this.canvas.width = Math.round(width * this.density);
        this.canvas.height = Math.round(height * this.density);
        // Resizing has emptied the canvas, and waiting for the next frame would flicker.
        if (this.width > 0 && this.#draw(0)) this.redraw();
    }
}

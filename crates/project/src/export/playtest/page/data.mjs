// What the exporter puts into the page. data.rs has the same types.

/**
 * @typedef {object} PageData
 * @property {string} name
 * @property {Record<string, string>} colors The CSS colour of each colour of pieces, by its name.
 * @property {LevelData[]} levels
 * @property {SpriteTable} sprites
 * @property {string} pack The text of a JSON export of the levels.
 */

/**
 * @typedef {object} SpriteTable
 * @property {string[]} fragments Pieces of SVG text.
 * @property {number[][]} pictures The fragments of each sprite.
 */

/** @typedef {Match3Data | NonogramData} LevelData */

/**
 * @typedef {object} LevelHeading
 * @property {string} id
 * @property {string} name
 * @property {string} key What its records are stored under. No other level has it.
 * @property {string} version A hash of all that decides its play and its score.
 * @property {string} playVersion The same without the move bonus. Progress lasts as long as this does.
 * @property {Tip[]} tips
 */

/**
 * @typedef {LevelHeading & { kind: "match3", stars: number[], boards: BoardData[], boosters: BoosterData[],
 *     looks: Record<string, [sprite: number, name: string]> }} Match3Data
 */

/** @typedef {LevelHeading & { kind: "nonogram", width: number, height: number, credits: string, text: string }} NonogramData */

/**
 * @typedef {object} BoardData
 * @property {{ sprite: number, text: string }[]} goals
 * @property {{ color: string, cells: [x: number, y: number][] }[]} regions
 * @property {Mark[]} floor The marks under the pieces.
 * @property {Mark[][]} marks The marks over them. If the liquid can move, there is a list for each height of it.
 */

/** @typedef {[sprite: number, x: number, y: number, scale: number, quarterTurns: number]} Mark */

/** @typedef {{ name: string, title: string, text: string, sprite: number, isExtraMoves: boolean }} BoosterData */

/**
 * @typedef {object} Tip
 * @property {string} title
 * @property {string} text
 * @property {number | null} sprite
 * @property {string | null} element The element that it is about.
 */

/**
 * Returns the bytes that an element of the page holds, gzipped and in base64.
 * @param {string} id
 */
export function unpack(id) {
    const text = atob(document.getElementById(id)?.textContent ?? "");
    const gzipped = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
}

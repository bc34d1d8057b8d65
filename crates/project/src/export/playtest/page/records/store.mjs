// Values in the browser's storage. What that refuses is kept in memory, so play goes on.

const PREFIX = "cluefall-playtest:";

export class Store {
    /** @type {Map<string, string>} */
    #refused = new Map();
    #isOpen = false;

    constructor() {
        this.set("probe", true);
        this.#isOpen = this.#refused.size === 0;
        this.remove("probe");
    }

    /** Whether all that it holds will outlast the page. */
    get isLasting() {
        return this.#isOpen && this.#refused.size === 0;
    }

    /**
     * Returns null if the value is missing or damaged.
     * @param {string} key
     * @returns {unknown}
     */
    get(key) {
        return orElse(null, () => JSON.parse(this.#refused.get(key) ?? localStorage.getItem(PREFIX + key) ?? ""));
    }

    /**
     * @param {string} key
     * @param {unknown} value
     */
    set(key, value) {
        const text = JSON.stringify(value);
        try {
            localStorage.setItem(PREFIX + key, text);
            this.#refused.delete(key);
        } catch {
            this.#refused.set(key, text);
        }
    }

    /** @param {string} key */
    remove(key) {
        this.#refused.delete(key);
        orElse(undefined, () => localStorage.removeItem(PREFIX + key));
    }

    /** @param {string} start */
    keysStarting(start) {
        const stored = orElse([], () => Object.keys(localStorage)).filter((key) => key.startsWith(PREFIX));
        const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()]);
        return [...keys].filter((key) => key.startsWith(start)).sort();
    }
}

/**
 * Where storage is forbidden, even naming `localStorage` throws.
 * @template T
 * @param {T} fallback
 * @param {() => T} use
 */
function orElse(fallback, use) {
    try {
        return use();
    } catch {
        return fallback;
    }
}

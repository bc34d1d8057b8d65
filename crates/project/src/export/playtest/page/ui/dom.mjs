// Makes elements. A string is always added as text, never as markup.

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    setAttributes(element, attributes);
    fill(element, ...children);
    return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function makeSvg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    setAttributes(element, attributes);
    element.append(...children);
    return element;
}

/**
 * @param {Element} element
 * @param {Record<string, string>} attributes
 */
function setAttributes(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
    element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => unknown} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
    const element = make("button", { type: "button", ...attributes }, ...children);
    element.addEventListener("click", onClick);
    return element;
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
    // A new node is read out even if its text is the same.
    document.getElementById("announcer")?.replaceChildren(make("span", {}, text));
}

export function isMotionReduced() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Draws the eye to a figure that has changed.
 * @param {Element} element
 */
export function bump(element) {
    if (!isMotionReduced()) element.animate({ scale: [1.3, 1] }, { duration: 240, easing: "ease-out" });
}

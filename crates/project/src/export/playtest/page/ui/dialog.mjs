// Modal dialogs, one at a time.

import { button, make } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */

/** @typedef {{ value: string, label: string, isMain?: boolean }} Action */

/**
 * Shows a dialog, and returns the value of the action that closed it. That is empty for Escape.
 * @param {string} title
 * @param {Child[]} body
 * @param {Action[]} actions
 * @returns {Promise<string>}
 */
export function ask(title, body, actions) {
    closeDialog();
    const dialog = make("dialog", { "aria-labelledby": "dialog-title" });
    const buttons = actions.map(({ value, label, isMain }) =>
        button({ class: isMain ? "button main" : "button" }, () => dialog.close(value), label),
    );
    dialog.append(
        make("h2", { id: "dialog-title", dir: "auto" }, title),
        make("div", { class: "dialog-body" }, ...body),
        make("div", { class: "actions" }, ...buttons),
    );
    buttons[actions.findIndex((action) => action.isMain)]?.setAttribute("autofocus", "");
    document.body.append(dialog);
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.addEventListener("close", () => {
            dialog.remove();
            resolve(dialog.returnValue);
        });
    });
}

export function isDialogOpen() {
    return document.querySelector("dialog[open]") !== null;
}

export function closeDialog() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

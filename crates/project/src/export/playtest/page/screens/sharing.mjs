// Sends the results, says what the page keeps, and deletes it.

import { hasBegun } from "../records/records.mjs";
import { resultsFile } from "../records/results.mjs";
import { ask } from "../ui/dialog.mjs";
import { make } from "../ui/dom.mjs";
import { counted } from "../ui/words.mjs";

/** @import { App } from "../main.mjs" */

export const NOT_LASTING = "This browser is not saving your progress. Send your results before you close the page.";

const KEPT = [
    "Which levels you play, when, and how each game ends",
    "Your moves and hints, and the time that they take",
    "Any ratings, comments and problem reports that you give",
    "A random number that tells your results from other people's",
];

/** How long a download has to begin before its address is dropped. */
const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * Shares the results file where the browser can, and otherwise saves it.
 * @param {App} app
 */
export async function sendResults({ data, records, levelText }) {
    const attempts = records.attempts().filter(hasBegun);
    if (attempts.length === 0) {
        const body = make("p", {}, "Play a level first. Then this gives you one small file to send to the designer.");
        await ask("Nothing to send yet", [body], [{ value: "", label: "OK", isMain: true }]);
        return;
    }
    const file = resultsFile(data.name, records, levelText);
    const shared = await share(file);
    if (shared === "refused") download(file);
    const titles = { shared: "Thank you!", cancelled: "Your results were not sent", refused: "Your results are saved" };
    const body = [
        make("p", { class: "file", dir: "auto" }, file.name),
        make("p", {}, `It holds ${counted(attempts.length, "game")}, with your ratings and comments.`),
        shared !== "shared" && make("p", {}, "Send the file to whoever gave you this page, by mail or in any chat."),
        make("p", { class: "weak" }, "You can play on and send it again. Nothing counts twice."),
    ];
    const answer = await ask(titles[shared], body, [
        { value: "", label: "Done", isMain: true },
        { value: "save", label: shared === "refused" ? "Save it again" : "Save the file" },
    ]);
    if (answer === "save") download(file);
}

/** @param {File} file */
async function share(file) {
    try {
        if (!navigator.canShare?.({ files: [file] })) return "refused";
        await navigator.share({ files: [file] });
        return "shared";
    } catch (error) {
        return error instanceof DOMException && error.name === "AbortError" ? "cancelled" : "refused";
    }
}

/** @param {File} file */
function download(file) {
    const href = URL.createObjectURL(file);
    make("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/**
 * Says what is kept, and offers to delete it.
 * @param {App} app
 */
export async function explainRecords({ records, go }) {
    const body = [
        make("ul", {}, ...KEPT.map((text) => make("li", {}, text))),
        make("p", {}, "All of it stays in this browser. It leaves only as the file that you choose to send."),
    ];
    const answer = await ask("What this page keeps", body, [
        { value: "", label: "OK", isMain: true },
        { value: "delete", label: "Delete it all" },
    ]);
    if (answer !== "delete") return;
    const warning = make("p", {}, "Your progress and unsent results on these levels will be gone for good.");
    const confirmed = await ask(
        "Delete it all?",
        [warning],
        [
            { value: "", label: "Keep it", isMain: true },
            { value: "delete", label: "Delete" },
        ],
    );
    if (confirmed !== "delete") return;
    records.clear();
    go(null);
}

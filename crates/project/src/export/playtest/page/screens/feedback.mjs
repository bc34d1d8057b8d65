// Asks the player for a rating, a comment, or a report of a problem.

import { ask } from "../ui/dialog.mjs";
import { button, make } from "../ui/dom.mjs";
import { counted } from "../ui/words.mjs";

/** @import { LevelData } from "../data.mjs" */
/** @import { Records } from "../records/records.mjs" */

const RATINGS = ["Bad", "Poor", "Okay", "Good", "Great"];
const LONGEST_COMMENT = "1000";

/**
 * A form that saves each change at once, so that it needs no button.
 * @param {Records} records
 * @param {LevelData} level
 */
export function opinionForm(records, level) {
    const earlier = records.opinion(level);
    let rating = earlier?.rating ?? 0;
    const comment = commentField("Any comment?", "2");
    comment.value = earlier?.comment ?? "";
    const save = () => records.saveOpinion(level, rating, comment.value.trim());
    const showRating = () => {
        for (const [index, choice] of choices.entries()) choice.setAttribute("aria-pressed", `${index + 1 === rating}`);
    };
    const choices = RATINGS.map((word, index) => {
        const choose = () => {
            rating = rating === index + 1 ? 0 : index + 1;
            showRating();
            save();
        };
        return button({ "aria-label": `${index + 1} of 5: ${word}` }, choose, make("b", {}, `${index + 1}`), word);
    });
    showRating();
    comment.addEventListener("input", save);
    return make(
        "fieldset",
        { class: "opinion" },
        make("legend", {}, "How was this level? ", make("span", { class: "weak" }, "Optional")),
        make("div", { class: "ratings" }, ...choices),
        comment,
    );
}

/**
 * Returns what the player says is wrong, or null if they change their mind.
 * @param {number} moves The moves made so far.
 */
export async function askForProblem(moves) {
    const comment = commentField("What went wrong?", "4");
    comment.setAttribute("autofocus", "");
    const place = moves === 0 ? "at the start" : `as it is after ${counted(moves, "move")}`;
    const answer = await ask(
        "Report a problem",
        [make("p", {}, `When you send your results, the designer can see the board ${place}.`), comment],
        [
            { value: "save", label: "Add to my results", isMain: true },
            { value: "", label: "Cancel" },
        ],
    );
    return answer === "save" ? comment.value.trim() : null;
}

/**
 * @param {string} label
 * @param {string} rows
 */
function commentField(label, rows) {
    return make("textarea", { "aria-label": label, placeholder: label, dir: "auto", rows, maxlength: LONGEST_COMMENT });
}

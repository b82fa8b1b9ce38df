// The team's submissions to this task, in the panel.

import { causeOf, make, part, refill } from "../dom.js";
import { tell } from "../toast.js";
import { dres } from "./state.js";
import { cancel, resend } from "./submitting.js";
import { answerOf, tally, verdictTag } from "./wording.js";

const MOST_LISTED = 200;

/** @param {string[]} states */
const idsOf = (...states) =>
  (dres()?.submissions ?? []).filter(({ state }) => states.includes(state)).map(({ id }) => id);

const unsent = () => idsOf("failed", "rejected");

/** @param {DresSubmission} submission */
function row(submission) {
  const { id, state, message, resendable } = submission;
  const label = state === "held" ? "Send anyway" : "Send again";
  return make(
    "li",
    {},
    verdictTag(state),
    make("div", {}, answerOf(submission), message && make("p", { class: "hint" }, message)),
    resendable && make("button", { type: "button", onclick: () => resend([id]) }, label),
  );
}

/** @param {DresSubmission[]} submissions */
export function showSubmissions(submissions) {
  refill(part("dres-list"), ...submissions.slice(-MOST_LISTED).reverse().map(row));
  part("dres-tally").textContent =
    tally(submissions) || "Press S on a shot, on a selection or in the player to submit it.";
  const [queued, failed] = [idsOf("queued").length, unsent().length];
  Object.assign(part("dres-cancel"), { hidden: !queued, textContent: `Cancel ${queued} queued` });
  Object.assign(part("dres-resend"), { hidden: failed < 2, textContent: `Send ${failed} again` });
}

part("dres-resend").addEventListener("click", () => resend(unsent()));
part("dres-cancel").addEventListener("click", () =>
  cancel(idsOf("queued")).catch((error) => tell(causeOf(error))),
);

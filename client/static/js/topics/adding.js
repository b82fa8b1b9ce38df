// Shots of any view become a topic's examples, or the clip that it is to find.

import { go } from "../address.js";
import { send } from "../api.js";
import { whenSent } from "../concepts/dialogs.js";
import { byId, causeOf, fill, make, part } from "../dom.js";
import { count } from "../format.js";
import { tell } from "../toast.js";
import { addTopic, getSet, knownSets, refreshSets, setAddress, topicPath } from "./api.js";
import { topicOption } from "./brief.js";

const form = byId("topic-add-form", HTMLFormElement);
/** @type {PlacedShot[]} */
let shots = [];

/** The topic that was chosen last time is offered again. @param {PlacedShot[]} given */
export async function addToTopic(given) {
  shots = given;
  const before = form.set.value;
  fill(form.set, ...knownSets().map(({ id, name }) => make("option", { value: id }, name)));
  choose(form.set, before);
  await listTopics(form.topic.value);
  form.text.value = "";
  part("topic-adder-title").textContent = `Add ${count(shots.length, "shot")} to a topic`;
  byId("topic-adder", HTMLDialogElement).showModal();
}

/** @param {HTMLSelectElement} select @param {string} value */
function choose(select, value) {
  select.value = value;
  select.selectedIndex = Math.max(0, select.selectedIndex);
}

async function listTopics(chosen = "") {
  const { topics } = await getSet(Number(form.set.value));
  fill(form.topic, make("option", { value: "" }, "A new topic"), ...topics.map(topicOption));
  choose(form.topic, chosen);
  offerText();
}

function offerText() {
  part("topic-add-text").hidden = Boolean(form.topic.value);
}

/** From the first of them to the last. */
function asTarget() {
  const videos = new Set(shots.map(({ video }) => video.id));
  if (videos.size > 1) throw new Error("The clip to be found lies in one video; these do not.");
  const [starts, ends] = [shots.map(({ start }) => start), shots.map(({ end }) => end)];
  return { video: shots[0].video.id, start: Math.min(...starts), end: Math.max(...ends) };
}

form.set.addEventListener("change", () => listTopics().catch((error) => tell(causeOf(error))));
form.topic.addEventListener("change", offerText);

whenSent(form, async () => {
  const [set, target] = [Number(form.set.value), form.use.value === "target" && asTarget()];
  const id = form.topic.value || (await addTopic(set, { text: form.text.value })).id;
  // If what follows fails, trying again makes no second topic.
  if (!form.topic.value) await listTopics(id);
  const examples = shots.map((shot) => ({ shot: shot.id }));
  if (target) await send("PATCH", topicPath(set, id), { target });
  else await send("POST", `${topicPath(set, id)}/examples`, { examples });
  await refreshSets();
  return () => tell(`Added to topic ${id}`, { label: "Show", run: () => go(setAddress(set)) });
});

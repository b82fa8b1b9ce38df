// One topic, edited in place. A field is saved when it is left, and its text at a pause too.

import { send, sendFile, url } from "../api.js";
import { causeOf, icon, make, refill } from "../dom.js";
import { clock } from "../format.js";
import { LIMITS } from "../search/draft.js";
import { askWhile, untilSaved } from "../unsaved.js";
import { topicPath } from "./api.js";
import { chooseFiles } from "./files.js";
import { workOn } from "./manual.js";
import { askToDelete } from "./removing.js";
import { watchButton } from "./watching.js";

// Milliseconds.
const TYPING_REST = 500;

/** The descriptions that wait for a pause. @type {Set<Element>} */
const beingTyped = new Set();
askWhile(() => beingTyped.size);

/** @param {TopicOrigin} part */
const titleOf = ({ name, start, end }) =>
  end === null ? name : `${name}, ${clock(start ?? 0)} to ${clock(end)}`;

/** @param {string} symbol @param {string} title @param {() => unknown} onclick */
const tool = (symbol, title, onclick) =>
  make(
    "button",
    { type: "button", class: "quiet square", title, "aria-label": title, onclick },
    icon(symbol),
  );

/** @param {WholeSet} set @param {Topic} topic Kept up to date. @param {() => void} onChanged */
export function topicRow(set, topic, onChanged) {
  const id = make("input", { type: "text", maxlength: 100, "aria-label": "Id", value: topic.id });
  const text = make(
    "textarea",
    {
      maxlength: LIMITS.text,
      dir: "auto",
      "aria-label": "Description",
      placeholder: "Find shots of…",
    },
    topic.text,
  );
  const [pictures, note] = [make("ul", { class: "topic-pictures" }), make("p", { role: "alert" })];
  const path = () => topicPath(set.id, topic.id);
  let saving = Promise.resolve();

  /** One after the other, since a change of id changes the path. @param {() => Promise<Topic>} change */
  function save(change) {
    saving = saving.then(async () => {
      try {
        Object.assign(topic, await change());
        say("");
        onChanged();
      } catch (error) {
        say(causeOf(error), "problem");
      }
      if (!id.matches(":focus")) id.value = topic.id;
      if (drawn !== JSON.stringify([topic.id, topic.examples, topic.missing, topic.target])) draw();
    });
    return untilSaved(saving);
  }

  /** @param {string} message */
  function say(message, className = "hint") {
    Object.assign(note, { textContent: message, className });
  }

  /** @param {File[]} files */
  async function addFiles(files) {
    /** @type {string[]} */
    const refusals = [];
    for (const file of files) {
      await save(() => {
        say(`Reading ${file.name}…`);
        return sendFile("POST", `${path()}/examples/file`, file, { name: file.name });
      });
      if (note.textContent) refusals.push(`${file.name}: ${note.textContent}`);
    }
    say(refusals.join(" "), "problem");
  }

  /** @param {Element} picture @param {string} label @param {string} title @param {() => Promise<Topic>} remove */
  const item = (picture, label, title, remove) =>
    make(
      "li",
      { "data-label": label },
      picture,
      tool("close", `Remove ${title}`, () => pictures.ariaBusy === "true" || removeWith(remove)),
      make("span", { class: "hint", title }, label || title),
    );

  /** Examples go by their places, which shift. @param {() => Promise<Topic>} remove */
  async function removeWith(remove) {
    pictures.ariaBusy = "true";
    await save(remove);
    pictures.ariaBusy = "false";
  }

  let drawn = "";

  function draw() {
    const { examples, missing, target } = topic;
    drawn = JSON.stringify([topic.id, examples, missing, target]);
    const removal = (/** @type {number} */ n) => () => send("DELETE", `${path()}/examples/${n}`);
    const choose = () => chooseFiles(addFiles);
    refill(
      pictures,
      target &&
        item(
          watchButton(titleOf(target), url(`${path()}/target`), { ...target, kind: "clip" }),
          "To be found",
          titleOf(target),
          () => send("PATCH", path(), { target: null }),
        ),
      ...examples.map((each) => {
        const picture = watchButton(titleOf(each), url(`${path()}/examples/${each.number}`), each);
        return item(picture, "", titleOf(each), removal(each.number));
      }),
      ...missing.map((each) => {
        const picture = make("span", { class: "frame missing" }, "Missing");
        return item(picture, "", titleOf(each), removal(each.number));
      }),
      make(
        "li",
        {},
        make(
          "button",
          { type: "button", class: "frame add", onclick: choose },
          icon("plus"),
          "Image or clip",
        ),
      ),
    );
  }

  function remove() {
    askToDelete(`topic ${topic.id}`, path(), () => {
      set.topics.splice(set.topics.indexOf(topic), 1);
      (row.nextElementSibling ?? row.previousElementSibling)?.querySelector("textarea")?.focus();
      row.remove();
      onChanged();
    });
  }

  id.addEventListener("change", () => {
    const wanted = id.value.trim();
    if (/^\.*$|[/\\]/.test(wanted)) {
      id.value = topic.id;
      say("An id is a number or a name, without slashes.", "problem");
    } else save(() => send("PATCH", path(), { id: wanted }));
  });

  let typing = 0;

  function saveText() {
    clearTimeout(typing);
    beingTyped.delete(text);
    save(() => send("PATCH", path(), { text: text.value }));
  }

  text.addEventListener("change", saveText);
  text.addEventListener("input", () => {
    clearTimeout(typing);
    beingTyped.add(text);
    typing = setTimeout(saveText, TYPING_REST);
  });

  const row = make(
    "li",
    { class: "topic-row" },
    id,
    text,
    pictures,
    make(
      "div",
      {},
      tool("search", "Search for it, against the clock", () =>
        saving.then(() => workOn(set.id, topic)),
      ),
      tool("trash", "Delete the topic", remove),
    ),
    note,
  );
  row.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  row.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    addFiles([...event.dataTransfer.files]);
  });
  draw();
  return row;
}

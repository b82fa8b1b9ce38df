// Choosing an export's format, and downloading it.

import { byId, causeOf, fill, make, part } from "../dom.js";
import { tell } from "../toast.js";
import { exportList } from "./api.js";
import { render, save, showRenders } from "./renders.js";

/**
 * @typedef {{collection: number} | {shots: number[]} | {query: object} | {video: number}}
 *   ExportSource
 */

const FILMS = ["mp4", "clips"];
const REMEMBERED = "export-format";
const KEPT_FOR_SAVING = 60_000;

const dialog = byId("export", HTMLDialogElement);
const form = byId("export-form", HTMLFormElement);
const formats = /** @type {RadioNodeList} */ (form.elements.namedItem("format"));
const outcome = part("export-outcome");

/** @type {object} */
let subject;

/** A video exports its scenes. @param {ExportSource} source @param {string} title */
export function openExport(source, title) {
  const hasOwnName = "collection" in source || "video" in source;
  subject = hasOwnName ? source : { ...source, title };
  part("export-title").textContent = `Export ${title}`;
  formats.value = localStorage.getItem(REMEMBERED) ?? formats.value;
  fill(outcome);
  dialog.showModal();
  /** @type {HTMLElement | null} */ (form.querySelector("[name=format]:checked"))?.focus();
  showRenders();
}

async function start() {
  const asked = {
    ...subject,
    format: formats.value,
    handles: byId("export-handles", HTMLInputElement).valueAsNumber || 0,
    rate: byId("export-rate", HTMLSelectElement).value || null,
    skip_missing: byId("export-skip", HTMLInputElement).checked,
  };
  localStorage.setItem(REMEMBERED, asked.format);
  if (FILMS.includes(asked.format)) return report(await render(asked));
  const { file, name, notices } = await exportList(asked);
  const handle = URL.createObjectURL(file);
  save(handle, name);
  setTimeout(() => URL.revokeObjectURL(handle), KEPT_FOR_SAVING);
  if (notices.length) return report([`Exported ${name}, but:`, ...notices]);
  dialog.close();
  tell(`Exported ${name}`);
}

/** @param {string[]} lines @param {string} [style] */
function report(lines, style) {
  fill(outcome, ...lines.map((line) => make("p", { class: style }, line)));
  if (!dialog.open && lines.length) tell(lines.join(" "));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  report(["Preparing…"], "hint");
  await start().catch((error) => report([causeOf(error)], "problem"));
  form.ariaBusy = null;
});

part("export-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());

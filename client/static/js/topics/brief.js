// A topic's words and examples as parts of a search, for the manual form and for participants.

import { may } from "../allowed.js";
import { make } from "../dom.js";
import { draft, edit, onDraft } from "../search/draft.js";
import { USUAL_FEATURES } from "../search/query.js";

const LONGEST_LABEL = 90;
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** @param {Topic} topic */
export function topicOption({ id, text }) {
  const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text;
  return make("option", { value: id }, `${id} · ${short}`);
}

/** @param {Pick<TopicExample, "shot" | "upload">} example @returns {Example} */
export const asExample = ({ shot, upload }) => ({
  ...(upload ? { upload } : { shot: Number(shot) }),
  features: USUAL_FEATURES,
});

const typedWords = () => draft().steps[0].text.split(/\s+/).filter(Boolean);

/** @param {string} one @param {string} other */
const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();

/** A second click takes it out again. @param {string} word */
function toggleWord(word) {
  const typed = typedWords();
  const others = typed.filter((each) => !isSame(each, word));
  const text = (others.length < typed.length ? others : [...typed, word]).join(" ");
  edit((step) => Object.assign(step, { text }), 0);
}

/** @param {Element} button */
function showPressed(button) {
  button.ariaPressed = String(typedWords().some((word) => isSame(word, button.textContent ?? "")));
  return button;
}

/** Its words are buttons, where there is a search box for them. @param {string} text */
export function description(text) {
  const element = make("p", { class: "topic-words", dir: "auto" }, text);
  if (!may("box")) return element;
  const pieces = [...WORDS.segment(text)].map(({ segment, isWordLike }) => {
    const onclick = () => toggleWord(segment);
    const button = make("button", { type: "button", tabindex: -1, onclick }, segment);
    return isWordLike ? showPressed(button) : segment;
  });
  element.replaceChildren(...pieces);
  const buttons = [...element.querySelectorAll("button")];
  if (buttons.length) buttons[0].tabIndex = 0;
  Object.assign(element, { role: "toolbar", ariaLabel: "Words to search with" });
  element.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) buttons[buttons.findIndex((each) => each.matches(":focus")) + step]?.focus();
  });
  return element;
}

onDraft(() => document.querySelectorAll(".topic-words button").forEach(showPressed));

// The dialog with the keys and the glossary.

import { FATE_WORDS, ROLE_WORDS, STATUS_WORDS, WORDS } from "../data/glossary";
import { byId, fill, h } from "../parts/dom";
import { facts } from "../parts/widgets";

const SECTIONS = {
  Words: WORDS,
  "A statement is": STATUS_WORDS,
  "A mutant is": FATE_WORDS,
  "A test is": ROLE_WORDS,
};

/** Sets up the help dialog, and returns it. */
export function startHelp(): HTMLDialogElement {
  const help = byId("help", HTMLDialogElement);
  fill(
    byId("glossary", HTMLDivElement),
    Object.entries(SECTIONS).map(([title, words]) => [
      h("h3", {}, title),
      facts(Object.entries(words)),
    ]),
  );
  byId("keys", HTMLButtonElement).addEventListener("click", () => help.showModal());
  byId("close-help", HTMLButtonElement).addEventListener("click", () => help.close());
  // Its content fills it, so only a click on the backdrop has the dialog as its target.
  help.addEventListener("click", ({ target }) => target === help && help.close());
  return help;
}

// Words that explain themselves. shell/tip.ts shows the `aria-description` of any element.

import { meaningOf } from "../data/glossary";
import { h, type Child } from "./dom";

/** `text`, with `meaning` for whoever points at it, taps it or tabs to it. */
export const described = (text: string, meaning: string | undefined, tabindex = 0): Child =>
  meaning === undefined
    ? text
    : h("span", { class: "term", tabindex, "aria-description": meaning }, text);

/** A word of the glossary, perhaps in another form. */
export const term = (word: string, text = word) => described(text, meaningOf(word));

const FORMS: [word: string, forms: string][] = [
  ["mutant", "[Mm]utants?"],
  ["survivor", "[Ss]urvivors?"],
  ["kill", "[Kk]ill(?:s|ed)?"],
  ["finding", "[Ff]indings?"],
  ["gap", "[Gg]aps?"],
  ["equivalent", "equivalent"],
  ["FEP", "FEP"],
  ["hit number", "[Hh]it numbers?"],
  ["confidence", "[Cc]onfidence"],
];
const ANY_FORM = RegExp(`\\b(${FORMS.map(([, forms]) => forms).join("|")})\\b`);

/** A sentence in which the glossary's words are terms. In long lists they would slow the Tab key. */
export function explained(text: string): Child {
  const seen = new Set<string>();
  return text.split(ANY_FORM).map((part, index) => {
    const [word] = (index % 2 === 1 && FORMS.find(([, forms]) => RegExp(forms).test(part))) || [];
    if (word === undefined || seen.has(word)) return part;
    seen.add(word);
    return described(part, meaningOf(word), -1);
  });
}

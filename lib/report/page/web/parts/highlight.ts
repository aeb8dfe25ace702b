// C in colour. Prism only finds the tokens: none of its HTML is used.

import type * as PrismLibrary from "prismjs";
import { h, type Child } from "./dom";

declare const Prism: typeof PrismLibrary;

export type Token = [text: string, type: string];

function flatten(stream: PrismLibrary.TokenStream, type: string): Token[] {
  if (typeof stream === "string") return [[stream, type]];
  if (Array.isArray(stream)) return stream.flatMap((part) => flatten(part, type));
  return flatten(stream.content, stream.type);
}

/** The tokens of each line. One that spans lines, such as a comment, is divided. */
export function tokenLines(text: string): Token[][] {
  let line: Token[] = [];
  const lines = [line];
  for (const [token, type] of flatten(Prism.tokenize(text, Prism.languages["c"] ?? {}), ""))
    for (const [index, part] of token.split("\n").entries()) {
      if (index > 0) lines.push((line = []));
      line.push([part, type]);
    }
  return lines;
}

const PLAIN = new Set(["", "punctuation", "operator", "expression"]);

export const painted = (tokens: Token[]): Child[] =>
  tokens.map(([text, type]) => (PLAIN.has(type) ? text : h("span", { class: `c-${type}` }, text)));

/** One line. */
export const code = (text: string) => h("code", {}, tokenLines(text).map(painted));

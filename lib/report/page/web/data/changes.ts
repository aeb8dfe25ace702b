// A mutant's edits as lines before and after.

import type { Change, Edit } from "./types";

const NEWLINE = 0x0a;

/** The lines from the first edit to the last, less the indentation that they share. */
export function applyEdits(source: Uint8Array, edits: Edit[]): Change {
  const decode = (begin: number, end: number) =>
    new TextDecoder().decode(source.subarray(begin, end));
  const head = source.subarray(0, Math.min(...edits.map(([begin]) => begin)));
  const first = head.lastIndexOf(NEWLINE) + 1;
  let after = "";
  let done = first;
  for (const [begin, end, text] of edits.toSorted(([a], [b]) => a - b)) {
    after += decode(done, begin) + text;
    done = end;
  }
  const lineEnd = source.indexOf(NEWLINE, done);
  const last = lineEnd < 0 ? source.length : lineEnd;
  const sides = [decode(first, last), after + decode(done, last)].map((text) => text.split("\n"));
  const indent = Math.min(
    ...sides
      .flat()
      .map((line) => line.search(/\S/))
      .filter((column) => column >= 0),
  );
  const [old = [], mutated = []] = sides.map((lines) => lines.map((line) => line.slice(indent)));
  return {
    line: head.reduce((lines, byte) => lines + Number(byte === NEWLINE), 1),
    before: old,
    // A deleted statement becomes a lone `;`, which is not worth showing.
    after: mutated.join("").trim() === ";" ? [] : mutated,
  };
}

const WORDS = /[\p{L}\p{N}_]+|[-+*/%<>=!&|^]+|[^]/gu;

/** How many characters two texts share at their start and at their end, in whole words. */
export function sharedEnds(before: string, after: string): [head: number, tail: number] {
  const a: string[] = before.match(WORDS) ?? [];
  const b: string[] = after.match(WORDS) ?? [];
  const most = Math.min(a.length, b.length);
  let head = 0;
  while (head < most && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [a.slice(0, head).join("").length, a.slice(a.length - tail).join("").length];
}

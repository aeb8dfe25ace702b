import { sharedEnds } from "../data/changes";
import type { Change } from "../data/types";
import { h, type Child } from "./dom";
import { code } from "./highlight";
import { muted } from "./widgets";

function row(kind: string, number: string, sign: string, text: Child) {
  return h(
    "div",
    { class: kind },
    h("span", { class: "margin" }, number),
    h("span", { class: "sign" }, sign),
    text,
  );
}

/** Each of `lines`, with a mark on all but `head` and `tail` characters of the whole. */
function marked(lines: string[], head: number, tail: number): Child[] {
  const end = lines.join("\n").length - tail;
  let offset = 0;
  return lines.map((line) => {
    const [from, to] = [Math.max(0, head - offset), Math.max(0, end - offset)];
    offset += line.length + 1;
    const middle = line.slice(from, to);
    return h("code", {}, line.slice(0, from), middle && h("mark", {}, middle), line.slice(to));
  });
}

export function diff({ line, before, after }: Change) {
  const [head, tail] = sharedEnds(before.join("\n"), after.join("\n"));
  return h(
    "div",
    { class: "diff" },
    marked(before, head, tail).map((text, index) =>
      row("removed", String(line + index), "-", text),
    ),
    marked(after, head, tail).map((text) => row("added", "", "+", text)),
  );
}

/** Lines that nothing changes, in the same frame. */
export function excerpt(line: number, lines: string[]) {
  return h(
    "div",
    { class: "diff" },
    lines.map((text, index) => row("", String(line + index), "", code(text))),
  );
}

/** How much of what precedes a change, and of what it removes, one line has room for. */
const LEAD = 14;
const REMOVED = 24;

/** The change on one line, with enough around it to tell which `<` it means. */
export function inlineDiff(change: Change): Child {
  const oneLine = (lines: string[]) => lines.map((line) => line.trim()).join(" ");
  const [before, after] = [oneLine(change.before), oneLine(change.after)];
  const [head, tail] = sharedEnds(before, after);
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const lead = head > LEAD ? before.lastIndexOf(" ", head - LEAD) + 1 : 0;
  const start = head - lead > 2 * LEAD ? head - LEAD : lead;
  return [
    muted(start > 0 && "…", before.slice(start, head)),
    removed &&
      h("del", {}, added && removed.length > REMOVED ? `${removed.slice(0, REMOVED)}…` : removed),
    added && h("ins", {}, added),
    muted(before.slice(before.length - tail)),
  ];
}

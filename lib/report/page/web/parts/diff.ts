import { sharedEnds } from "../data/changes";
import type { Change } from "../data/types";
import { button, fill, h, type Child } from "./dom";
import { code } from "./highlight";
import { counted } from "./text";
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

/** A line in three parts, of which the middle one has changed. */
type Parts = [start: string, middle: string, end: string];

/** All but `head` and `tail` characters of the whole have changed. */
function divided(lines: string[], head: number, tail: number): Parts[] {
  const end = lines.join("\n").length - tail;
  let offset = 0;
  return lines.map((line) => {
    const [from, to] = [Math.max(0, head - offset), Math.max(0, end - offset)];
    offset += line.length + 1;
    return [line.slice(0, from), line.slice(from, to), line.slice(to)];
  });
}

/** What a diff shows at first: so many lines at each end of a side, and characters of a part. */
const END_LINES = 2;
const PART = 120;

const isLong = (lines: Parts[]) => lines.length > 2 * END_LINES + 1;

function shortened([start, middle, end]: Parts): Parts {
  const cut = (text: string, first: number) =>
    text.length > PART ? `${text.slice(0, first)}…${text.slice(text.length - PART + first)}` : text;
  return [cut(start, 0), cut(middle, PART / 2), cut(end, PART)];
}

/** A change begins in the first line of a side and ends in the last, so the middle can go. */
function side(kind: string, sign: string, lines: Parts[], isWhole: boolean, firstNumber?: number) {
  const folded = isWhole || !isLong(lines) ? 0 : lines.length - 2 * END_LINES;
  return lines.map((parts, index) => {
    if (index >= END_LINES && index < END_LINES + folded)
      return index === END_LINES && row(kind, "", "⋮", muted(counted(folded, "more line")));
    const [start, middle, end] = isWhole ? parts : shortened(parts);
    const text = h("code", {}, start, middle && h("mark", {}, middle), end);
    return row(kind, firstNumber === undefined ? "" : String(firstNumber + index), sign, text);
  });
}

/** A long change is abridged until the reader asks, so that both of its sides are in sight. */
export function diff({ line, before, after }: Change) {
  const [head, tail] = sharedEnds(before.join("\n"), after.join("\n"));
  const [removed, added] = [divided(before, head, tail), divided(after, head, tail)];
  const rows = (isWhole: boolean) => [
    side("removed", "-", removed, isWhole, line),
    side("added", "+", added, isWhole),
  ];
  const isAbridged = [removed, added].some(
    (lines) => isLong(lines) || lines.flat().some((part) => part.length > PART),
  );
  const expand = () => {
    fill(element, rows(true));
    element.focus({ preventScroll: true });
  };
  const element: HTMLElement = h(
    "div",
    { class: "diff", tabindex: isAbridged && -1 },
    rows(false),
    isAbridged && button({}, expand, "Show the whole change"),
  );
  return element;
}

/** Lines that nothing changes, in the same frame. */
export function excerpt(line: number, lines: string[]) {
  return h(
    "div",
    { class: "diff" },
    lines.map((text, index) => row("", String(line + index), "", code(text))),
  );
}

/** How much of what surrounds a change, and of what it removes, one line has room for. */
const LEAD = 14;
const REMOVED = 24;

/** The change on one line, with enough around it to tell which `<` it means. */
export function inlineDiff(change: Change): Child {
  const oneLine = (lines: string[]) => lines.map((line) => line.trim()).join(" ");
  const [before, after] = [oneLine(change.before), oneLine(change.after)];
  const [head, tail] = sharedEnds(before, after);
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const rest = before.slice(before.length - tail);
  const lead = head > LEAD ? before.lastIndexOf(" ", head - LEAD) + 1 : 0;
  const start = head - lead > 2 * LEAD ? head - LEAD : lead;
  return [
    muted(start > 0 && "…", before.slice(start, head)),
    removed &&
      h("del", {}, added && removed.length > REMOVED ? `${removed.slice(0, REMOVED)}…` : removed),
    added && h("ins", {}, added),
    muted(rest.length > REMOVED ? `${rest.slice(0, LEAD)}…` : rest),
  ];
}

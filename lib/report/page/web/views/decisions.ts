// The truth tables of a statement's decisions, for MC/DC.

import type { Decision } from "../data/types";
import { h, type Child } from "../parts/dom";
import { code } from "../parts/highlight";
import { counted } from "../parts/text";
import { muted, note } from "../parts/widgets";

const label = (position: number) => `C${position + 1}`;

function evaluationRow(evaluation: Decision["evaluations"][number]) {
  const { values, outcome, status, missing_for: missingFor } = evaluation;
  const verdict =
    missingFor.length > 0
      ? h("b", {}, `missing for ${missingFor.join(" and ")}`)
      : status === "covered"
        ? status
        : muted(status);
  const cells = [...values.split(""), String(outcome), evaluation.decided_by, verdict];
  return h(
    "tr",
    {},
    cells.map((cell) => h("td", {}, cell)),
  );
}

export function truthTable({ text, conditions, evaluations, left_out: leftOut }: Decision): Child {
  const headings = [...conditions.map((_, at) => label(at)), "Outcome", "Decided by", "Status"];
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return [
    h("h3", {}, "Truth table"),
    h(
      "ul",
      { class: "rows", "aria-label": "Conditions" },
      conditions.map((condition, at) => h("li", {}, muted(label(at)), " ", code(condition))),
    ),
    evaluations.length > 0 &&
      h(
        "div",
        { class: "table", tabindex: "0" },
        h(
          "table",
          { "aria-label": `Truth table of ${text}` },
          h("thead", {}, head),
          h("tbody", {}, evaluations.map(evaluationRow)),
        ),
      ),
    leftOut > 0 && note(`No test has, or needs, the other ${counted(leftOut, "evaluation")}.`),
  ];
}

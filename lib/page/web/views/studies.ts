// The tables and figures of `fep study`.

import { hasBlock, loadStudies } from "../data/blocks";
import { at } from "../data/lists";
import type { Study, StudyTable } from "../data/types";
import { fill, h } from "../parts/dom";
import type { View } from "../parts/route";
import { sortableTable } from "../parts/table";
import { note } from "../parts/widgets";

function table({ caption, isSummary, columns, rows }: StudyTable) {
  const sortable = sortableTable<string[]>(
    caption,
    columns.map(({ title, isNumeric }, index) => ({
      title,
      ...(isNumeric && { class: "number" }),
      cell: (row) => at(row, index),
      key(row) {
        const text = at(row, index);
        if (!isNumeric) return text;
        return text === "-" ? null : Number(text.replace(/^<.*/, "0"));
      },
    })),
  );
  sortable.show(rows);
  return h("details", { open: isSummary }, h("summary", {}, caption), sortable.element);
}

function section(study: Study) {
  // As an image, a drawing can neither run nor load anything.
  const figures = study.figures.map(({ caption, svg }) =>
    h(
      "figure",
      {},
      h("figcaption", {}, caption),
      h("img", { alt: caption, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
    ),
  );
  return h(
    "section",
    { class: "study" },
    h("h2", {}, study.title),
    study.tables.filter((each) => each.isSummary).map(table),
    study.notes.map((text) => note(text)),
    figures,
    study.tables.filter((each) => !each.isSummary).map(table),
    h("p", {}, `Repeat with fep ${study.version}: `, h("code", {}, study.command)),
  );
}

export function studies(): View {
  const element = h("div", { class: "sheet" });
  if (hasBlock("study-list")) void loadStudies().then((all) => fill(element, all.map(section)));
  else fill(element, note("To add a study, give `fep report --html` the option --study."));
  return { element, show: () => undefined };
}

// The tables and figures of `fep study`.

import { hasBlock, loadStudies } from "../data/blocks";
import { at } from "../data/lists";
import { columnMeaning, questionOf, valueMeaning } from "../data/studyGlossary";
import type { Study, StudyTable } from "../data/types";
import { fill, h } from "../parts/dom";
import type { Params, View } from "../parts/route";
import { sortableTable, type Column } from "../parts/table";
import { described, explained } from "../parts/terms";
import { note } from "../parts/widgets";

function columnsOf(study: Study, { name, columns }: StudyTable): Column<string[]>[] {
  return columns.map(({ title, isNumeric }, index) => ({
    title,
    help: columnMeaning(study.name, name, title),
    ...(isNumeric && { class: "number" }),
    cell: (row) => described(at(row, index), valueMeaning(title, at(row, index))?.[1], -1),
    key(row) {
      const text = at(row, index);
      if (!isNumeric) return text;
      return text === "-" ? null : Number(text.replace(/^<.*/, "0"));
    },
  }));
}

/** What each column means, followed by the words that stand in it. */
function legend(study: Study, { name, caption, columns, rows }: StudyTable) {
  const entries = columns.map(({ title }, index) => {
    const values = new Set(rows.map((row) => at(row, index)));
    const words = new Map(
      [...values].map((value) => valueMeaning(title, value)).filter((each) => !!each),
    );
    return h(
      "div",
      {},
      h("dt", {}, title),
      " ",
      h(
        "dd",
        {},
        explained(columnMeaning(study.name, name, title) ?? ""),
        [...words].map(([word, meaning]) => [" ", h("i", {}, word), ": ", explained(meaning)]),
      ),
    );
  });
  return h("dl", { class: "columns", "aria-label": `Columns: ${caption}` }, entries);
}

function table(study: Study, own: StudyTable) {
  const param = `${study.name}.${own.name}`;
  const sortable = sortableTable(own.caption, columnsOf(study, own), { param });
  const element = h(
    "details",
    { open: own.isSummary },
    h("summary", {}, own.caption),
    sortable.element,
    legend(study, own),
  );
  function show(params: Params) {
    sortable.show(own.rows, params);
    if (params[param]) element.open = true;
  }
  return { isSummary: own.isSummary, element, show };
}

function section(study: Study) {
  const tables = study.tables.map((each) => table(study, each));
  const elementsOf = (isSummary: boolean) =>
    tables.filter((each) => each.isSummary === isSummary).map((each) => each.element);
  // As an image, a drawing can neither run nor load anything.
  const figures = study.figures.map(({ caption, svg }) =>
    h(
      "figure",
      {},
      h("figcaption", {}, explained(caption)),
      h("img", { alt: caption, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
    ),
  );
  const element = h(
    "section",
    { class: "study" },
    h("h2", {}, study.title),
    h("p", {}, explained(questionOf(study.name) ?? "")),
    elementsOf(true),
    study.notes.map((text) => note(text)),
    figures,
    elementsOf(false),
    h("p", {}, `Repeat with fep ${study.version}: `, h("code", {}, study.command)),
  );
  return { element, tables };
}

export function studies(): View {
  const element = h("div", { class: "sheet" });
  if (!hasBlock("study-list")) {
    fill(element, note("To add a study, give `fep report --html` the option --study."));
    return { element, show: () => undefined };
  }
  const loaded = loadStudies().then((all) => {
    const sections = all.map(section);
    fill(
      element,
      sections.map((each) => each.element),
    );
    return sections.flatMap((each) => each.tables);
  });
  async function show(params: Params) {
    for (const each of await loaded) each.show(params);
  }
  return { element, show };
}

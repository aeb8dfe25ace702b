// What a search finds.

import { at } from "../data/lists";
import { matcher } from "../data/matching";
import type { Report } from "../data/report";
import { hrefOf, siteHref, testHref } from "../parts/route";

export interface Result {
  kind: "line" | "file" | "function" | "test" | "mutant" | "code";
  name: string;
  detail: string;
  href: string;
}

const MOST_OF_A_KIND = 8;

function firstOf(results: Iterable<Result>): Result[] {
  const first = [];
  for (const result of results) if (first.push(result) === MOST_OF_A_KIND) break;
  return first;
}

const lineHref = (file: string, line: number | string) =>
  hrefOf("source", { file, line: String(line) });

/** For `a.c:12` and `a.c:12:3`, as a diagnostic has them. */
function* places({ files }: Report, query: string): Generator<Result> {
  const [, name, line] = /^(.*?):(\d+)(?::\d+)?:?$/.exec(query) ?? [];
  if (name === undefined || line === undefined) return;
  for (const { path } of files)
    if (matcher(name)(path))
      yield { kind: "line", name: `${path}:${line}`, detail: "", href: lineHref(path, line) };
}

function* files({ scopes }: Report, query: string): Generator<Result> {
  for (const { name, file } of scopes)
    if (matcher(query)(name))
      yield { kind: "file", name, detail: "", href: hrefOf("source", { file: file.path }) };
}

/** A name that was typed whole comes first. */
function matching<T extends { name: string }>(items: T[], query: string): T[] {
  const matches = matcher(query);
  return items
    .filter(({ name }) => matches(name))
    .sort((a, b) => Number(b.name === query) - Number(a.name === query));
}

function* functions(report: Report, query: string): Generator<Result> {
  for (const { name, file, sites } of matching(
    report.scopes.flatMap((scope) => scope.functions),
    query,
  ))
    yield { kind: "function", name, detail: file.path, href: siteHref(report, at(sites, 0)) };
}

function* tests(report: Report, query: string): Generator<Result> {
  for (const { name, command } of matching(report.tests, query))
    yield { kind: "test", name, detail: command, href: testHref(name) };
}

/** Mutants' ids are not in the summary, so the result is only an offer to look the id up. */
function* mutants(_: Report, id: string): Generator<Result> {
  if (/^[0-9a-f]{4,}$/.test(id))
    yield { kind: "mutant", name: id, detail: "look for this id", href: hrefOf("mutant", { id }) };
}

function* code({ files }: Report, query: string): Generator<Result> {
  const wanted = query.toLowerCase();
  for (const { path, text } of files)
    for (const [index, line] of (text ?? "").split("\n").entries())
      if (line.toLowerCase().includes(wanted))
        yield {
          kind: "code",
          name: `${path}:${index + 1}`,
          detail: line.trim(),
          href: lineHref(path, index + 1),
        };
}

export function search(report: Report, query: string): Result[] {
  return [places, files, functions, tests, code, mutants].flatMap((find) =>
    firstOf(find(report, query)),
  );
}

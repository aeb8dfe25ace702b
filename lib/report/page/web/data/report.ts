// The summary, with the look-ups that views need.

import { at } from "./lists";
import { makeSuite, type SuiteTest } from "./suite";
import type { Branch, Finding, Site, SourceFile, Summary } from "./types";

/** A file, or a function in it. */
export interface Scope {
  file: SourceFile;
  name: string;
  /** By line. */
  sites: Site[];
  branches: Branch[];
  /** The functions of a file. Empty if this scope is itself a function. */
  functions: Scope[];
}

export interface Report extends Summary {
  tests: SuiteTest[];
  /** One for each of `files`. */
  scopes: Scope[];
  findingAt: Map<Site, Finding>;
  /** The findings that follow no other. */
  leading: Finding[];
}

function fileScope(file: SourceFile, sites: Site[] = [], branches: Branch[] = []): Scope {
  sites.sort((a, b) => a.line - b.line);
  const branchesIn = Map.groupBy(branches, (branch) => branch.function);
  const functions = [...Map.groupBy(sites, (site) => site.function)].map(([name, own]) => ({
    file,
    name: name || "(no function)",
    sites: own,
    branches: branchesIn.get(name) ?? [],
    functions: [],
  }));
  return { file, name: file.path || "(no file)", sites, branches, functions };
}

export function makeReport(summary: Summary): Report {
  const sitesIn = Map.groupBy(summary.sites, (site) => site.file);
  const branchesIn = Map.groupBy(summary.branches, (branch) => branch.file);
  return {
    ...summary,
    tests: makeSuite(summary.tests),
    scopes: summary.files.map((file, index) =>
      fileScope(file, sitesIn.get(index), branchesIn.get(index)),
    ),
    findingAt: new Map(summary.findings.map((found) => [at(summary.sites, found.site), found])),
    leading: summary.findings.filter((found) => !found.follows),
  };
}

export function placeOf(report: Report, site: Site): string {
  const { path } = at(report.files, site.file);
  return path ? `${path}:${site.line}` : site.id;
}

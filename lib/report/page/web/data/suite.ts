// The tests, with the cases under their programs.

import { at } from "./lists";
import { roleOf, type Role } from "./roles";
import type { Test } from "./types";

export interface SuiteTest extends Test {
  role: Role;
  program: SuiteTest | undefined;
  cases: SuiteTest[];
  /** A case's name without that of its program. */
  ownName: string;
  /** The part of the command that tells this test from others; "" if the name is enough. */
  briefCommand: string;
}

/** A shared start of commands is cut only if it has at least this many characters. */
const SHORTEST_CUT = 12;

/** How long a start all `texts` share, in whole words or folders. */
function sharedStart(texts: string[]): number {
  const [first = "", ...others] = texts;
  let length = others.length > 0 ? first.length : 0;
  for (const other of others) while (!other.startsWith(first.slice(0, length))) length--;
  const start = first.slice(0, length);
  const cut = Math.max(start.lastIndexOf("/"), start.lastIndexOf(" ")) + 1;
  return cut < SHORTEST_CUT ? 0 : cut;
}

/** How much of each end of a command a list shows. */
const END = 40;

function abridged(command: string, cut: number): string {
  const rest = command.slice(cut);
  const shown = rest.length > 2 * END + 1 ? `${rest.slice(0, END)}…${rest.slice(-END)}` : rest;
  return cut > 0 ? `…${shown}` : shown;
}

export function makeSuite(records: Test[]): SuiteTest[] {
  const cut = sharedStart(records.flatMap((test) => (test.isFromPool ? test.command : [])));
  const tests = records.map((test): SuiteTest => ({
    ...test,
    role: "set-aside",
    program: undefined,
    cases: [],
    ownName: test.name,
    // A project's commands are mostly the path of its build folder.
    briefCommand: !test.isFromPool ? "" : abridged(test.command, cut),
  }));
  for (const test of tests) {
    if (test.caseOf === null) continue;
    test.program = at(tests, test.caseOf);
    test.program.cases.push(test);
    if (test.name.startsWith(`${test.program.name}/`))
      test.ownName = test.name.slice(test.program.name.length + 1);
  }
  for (const test of tests) test.role = roleOf(test, test.cases);
  return tests;
}

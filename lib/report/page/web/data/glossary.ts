// What the page's words mean. Each is shown where it is met, and all of them in the help dialog.

export const WORDS = {
  mutant: "A copy of the program with one small change, such as < in place of <=.",
  kill: "A test kills a mutant if it fails on it, or gives another result.",
  survivor: "A mutant that tests execute and do not kill. It shows a fault that they would miss.",
  "mutation score": "The killed mutants, in percent of those that a test could kill.",
  finding: "A statement that has a living mutant. It goes when tests kill them all.",
  gap: "Uncovered statements behind one branch or call, or the expansions of one macro. They are one finding.",
  FEP: "Fault exposure potential: the estimated chance, from 0 to 1, that a test which executes a statement exposes a fault in it. Faults hide where it is low.",
  "hit number":
    "How many tests should execute a statement, given its FEP, to expose a fault in it with the chosen confidence.",
  confidence:
    "The chance, from 0 to 1, with which a statement's tests should expose a fault in it, if faults are like its mutants.",
  infection: "The share of runs, from 0 to 1, in which a mutant changes the program's state.",
  propagation: "The share of those changes, from 0 to 1, that a test notices.",
  operator: "The rule by which a mutant was made.",
};

export const STATUS_WORDS = {
  uncovered: "No test executes it.",
  unobserved: "Tests execute it, and kill none of its mutants.",
  survivors: "Tests kill some of its mutants, and others survive.",
  short: "Tests kill some of its mutants, but fewer execute it than its hit number.",
  adequate: "At least its hit number of tests execute it. Some of its mutants may still survive.",
  observed: "Tests kill some of its mutants. This run gives it no FEP.",
  "not-run": "The run ended before any test was tried on it.",
  "no-mutants": "Tests execute it, and this run has no mutant of it.",
  infeasible: "No test could execute it.",
  "no-statement": "Mutants outside any statement, as in the value of a global variable.",
};

export const FATE_WORDS = {
  killed: "A test fails on this mutant, or gives another result.",
  survived: "Tests execute this mutant, and none notices it.",
  equivalent: "It behaves as the original does, so no test could kill it. No score counts it.",
};

export const KIND_WORDS = {
  memory: "It leaks or overruns memory, which takes a sanitizer to see.",
  "allocation-failure": "It matters only when an allocation fails.",
  assert: "It changes an assertion in the code.",
  logging: "It changes only what is logged.",
  errno: "It changes only errno.",
  "zero-fill": "It leaves a value undefined, and fep makes that zero.",
};

export const ROLE_WORDS = {
  essential: "It kills or covers something that no other test does.",
  useful: "It adds to the tests ranked before it, though others could stand in for it.",
  redundant: "The essential and useful tests kill and cover all that it does.",
  program: "A test program that adds nothing to its cases, but must stay to run them.",
  "set-aside": "It takes no part in the results.",
};

const CRITERION_WORDS = {
  statement: "The statements that a test executes.",
  function: "The functions that a test calls.",
  block: "The stretches of code with no branch in them that a test executes.",
  branch: "The outcomes of decisions, such as true and false, that a test takes.",
  "all-defs": "The assignments whose value reaches some use in a test.",
  "all-c-uses":
    "The pairs of an assignment and a use outside any decision that a test joins with one value.",
  "all-p-uses":
    "The pairs of an assignment and a decision's outcome that a test joins with one value.",
  "all-c-uses/some-p-uses":
    "As all-c-uses, and some use in a decision of each assignment that has no other.",
  "all-p-uses/some-c-uses":
    "As all-p-uses, and some other use of each assignment that has none in a decision.",
  "all-uses": "The pairs of an assignment and a use of its value that a test joins.",
  "all-du-paths": "The loop-free ways from an assignment to a use of its value that a test takes.",
  mcdc: "The values of conditions that decide their whole decision in a test, with no later condition masking them.",
  "mcdc-unique":
    "The conditions for which two evaluations differ only in that condition, and in the outcome.",
  mutation: WORDS["mutation score"],
  "weak-mutation": "The mutants that change the program's state in a test, noticed or not.",
};

const ALL = new Map(
  Object.entries({ ...WORDS, ...STATUS_WORDS, ...FATE_WORDS, ...ROLE_WORDS, ...CRITERION_WORDS }),
);

export const meaningOf = (word: string) => ALL.get(word);

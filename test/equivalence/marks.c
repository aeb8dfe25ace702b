// A mark outlives edits elsewhere, holds for duplicates, and yields to a kill.
//
// RUN: %{start}
// DEFINE: %{run} = fep run prog.c --tests pool --operators ORRN
// RUN: %{run} --format json | jq -e '[.survived, .duplicates, .equivalent] == [2, 1, 0]'
// RUN: fep export mutants --format json \
// RUN:   | jq -r '.mutants[] | select(.duplicate_of).id' > id
// RUN: xargs fep mark --reason 'one is always spare' < id
// RUN: mkdir below; cd below; fep score --store ../.fep 2>&1 \
// RUN:   | grep 'warning: the marks in .*/fep.marks are not applied'
// RUN: cd ..

// RUN: sed -i 's|^  // EDIT|  puts("new");\n|' prog.c
// RUN: %{run} --format json | jq -e '[.survived, .duplicates, .equivalent] == [0, 0, 2]'

// RUN: echo 'a b' >> pool
// RUN: %{run} --format json 2> messages > run.json
// RUN: jq -r '.marks_killed[]' run.json | diff - id
// RUN: jq -e '.equivalent == 0' run.json
// RUN: grep 'warning: tests kill 1 mutant that fep.marks calls equivalent' messages

// RUN: sed -i 's/spare >= 0/spare >= 2/' prog.c
// RUN: %{run} | grep '1 mark in fep.marks with no mutant in this run'
// RUN: %{run} --format json | jq -r '.marks_absent[]' | diff - id

#include <stdio.h>

int main(int argc, char **argv) {
  // EDIT
  unsigned spare = 3 - argc;
  return spare >= 0;
}

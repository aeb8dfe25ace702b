// What `fep generate` shares with the runtime. A FEP_SNAPSHOT session may carry
// a *search*: many inputs, which one process tries in turn.
//
// A search gives no verdict. It only points to inputs that seem to kill, or
// that come nearer to a kill. An ordinary run confirms each of those.

#ifndef FEP_CONTRACT_SEARCH_H
#define FEP_CONTRACT_SEARCH_H

#include "contract/protocol.h"

// `main` calls this function of the runtime first. If the result is not null,
// it replaces `argv`, and the word before it replaces `argc`.
#define FEP_SEARCH_ARGUMENTS "__fep_search_arguments_1"

// A *feature* is something that a run can show for the first time: a probe, a
// gap between two compared values, or an infection. It is known by a hash.
enum { FEP_FEATURES = 1 << 20 };

enum fep_search_flag {
  FEP_SEEK_FEATURES = 1,
  // Each input gets a trial in the log, with the values that it compared.
  FEP_LOG_COMPARISONS = 2,
  // Otherwise a mutant is left out after FEP_KILLS_PER_MUTANT kills.
  FEP_KEEP_KILLED = 4,
};

// The first input that kills a mutant may have to be refused.
enum { FEP_KILLS_PER_MUTANT = 3 };

// The parts of all inputs follow this head.
struct fep_search {
  uint32_t input_count;
  uint32_t flags;
  int64_t most_steps; // Of the original, on one input.
  int64_t step_floor, step_factor;
  // No input is begun once the runs have cost this many steps.
  int64_t allowance;
  uint8_t known_features[FEP_FEATURES / 8];
};

enum fep_part_role {
  FEP_ARGUMENT,
  FEP_FILE_CONTENTS, // Of the file that the last argument names.
  FEP_STANDARD_INPUT,
  FEP_END_OF_INPUT,
};

// `size` bytes follow, and then one to eight zeros.
struct fep_part {
  uint32_t role, size;
};

static inline uint64_t fep_part_length(uint64_t size) {
  return sizeof(struct fep_part) + (size / 8 + 1) * 8;
}

// The log has a trial for each input that showed something, and ends with a
// trial whose `input` is FEP_NO_INDEX. A trial's notes follow it.
#define FEP_NO_INDEX 0xffffffffU

struct fep_trial {
  uint32_t input;
  uint32_t note_count;
  struct fep_ending original;
};

enum fep_note_kind {
  FEP_NEW_FEATURE, // `a` is the feature.
  FEP_SEEMS_KILLED,
  FEP_SEEMS_TO_HANG,
  FEP_COMPARED_INTEGERS, // `a` and `b`.
  FEP_COMPARED_REALS,
  // In the last trial: the mutant's runs cost `a` steps.
  FEP_COST,
  // In the last trial: `a` inputs were tried.
  FEP_INPUTS_TRIED,
};

struct fep_note {
  uint32_t kind;
  uint32_t variant; // The one that the note is about, or FEP_NO_INDEX.
  uint64_t a, b;
};

#endif

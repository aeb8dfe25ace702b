// What `fep` shares with the runtime: a session file that says what to do, and
// the files in which the runtime answers.

#ifndef FEP_CONTRACT_PROTOCOL_H
#define FEP_CONTRACT_PROTOCOL_H

#include "contract/abi.h"
#include "contract/case_events.h"

// The folder of the files below. Without it the runtime does nothing.
#define FEP_FOLDER_VARIABLE "FEP_EXCHANGE"
#define FEP_SESSION_FILE "session"
#define FEP_LOG_FILE "log"
// A FEP_RECORD run adds a fep_case_record for each event of a case.
#define FEP_CASES_FILE "announced.cases"
// Without a session, this variable may name a *witness*: a file that the
// runtime creates once a unit is loaded.
#define FEP_WITNESS_VARIABLE "FEP_WITNESS"
// A FEP_RECORD run writes files for each unit: its probes, and its description
// under one of the other two suffixes. Each name is the unit's key in sixteen
// hexadecimal digits, and then the suffix.
#define FEP_PROBES_SUFFIX ".probes"
#define FEP_EXECUTABLE_SUFFIX ".executable"
#define FEP_SHARED_SUFFIX ".shared"

// Each case that is recorded sets probes of its own, in a slot of whole pages.
// These slots count from 1, and several share a file. The file's name is the
// unit's key, a dash, the slot divided by FEP_SLOTS_PER_FILE in sixteen
// hexadecimal digits, and this suffix.
#define FEP_SLOTS_SUFFIX ".slots"
enum { FEP_SLOTS_PER_FILE = 16 };

// Change this number with any layout here or in abi.h. A program may have an
// older runtime linked in.
enum { FEP_PROTOCOL_VERSION = 8 };

enum fep_mode {
  FEP_RECORD,   // Run the original; write probes and descriptions.
  FEP_INFECT,   // Run the original; mark the variants that would part from it.
  FEP_MUTANT,   // Run the one mutant that the variants belong to.
  FEP_FORECAST, // Run the leader, and forecast each program's run for the rest.
  FEP_SPLIT,    // Run the original, and fork wherever variants part from it.
  FEP_SNAPSHOT, // Like FEP_SPLIT, but save and restore one process.
};

// What the engines may do to spare work. None changes a verdict.
enum fep_shortcut {
  FEP_PATCH_CALLS = 1,
  FEP_PROVE_HANGS = 2,
  FEP_REUSE_FORMATS = 4,
  FEP_REUSE_ENDINGS = 8,
  FEP_FOLLOW_PLANS = 16,
  FEP_SEND_SCOUTS = 32,
  FEP_MAKE_FORECASTS = 64,
  FEP_ACT_DIRECTLY = 128,
  FEP_STOP_AT_FAILURE = 256,
};

// FEP_COUNT_SHORTCUTS is the next flag after the shortcuts' own. It asks the
// engine to count how often it takes each shortcut.
enum { FEP_SHORTCUT_KINDS = 9, FEP_COUNT_SHORTCUTS = 1 << FEP_SHORTCUT_KINDS };

// A session numbers the variants of all units in one range. An *entry* is a
// variant that the session switches on: the variant's number, with these flags.
#define FEP_VARIANT_PARTED 0x80000000U
#define FEP_VARIANT_HAS_SIBLINGS 0x40000000U // Its mutant has other variants.
#define FEP_VARIANT_NUMBER 0x3fffffffU

// These bits of a unit's key follow from its mutants and variants alone. They
// stay the same if a test compiles the unit again, with a new folder or date
// among the flags.
#define FEP_KEY_OF_VARIANTS 0xffffffffff000000UL

struct fep_session_unit {
  uint64_t key;
  uint64_t first_variant;
};

// In FEP_FORECAST: the first `count` runs with this name are known to go alike
// for all the session's mutants.
struct fep_settled_run {
  uint64_t name; // A digest.
  int64_t count;
};

// The head of the session file. In the modes before FEP_SPLIT, every process of
// the test maps the file and writes to it. Arrays follow the head, and fields
// such as `units` and `entries` give their byte offsets.
struct fep_session {
  uint32_t version;
  uint32_t mode;
  struct fep_clock clock; // Its fuel is the step budget.
  uint32_t attached;      // Set by the runtime: it is there.
  uint32_t spent;         // Set by the runtime: the budget ran out.
  // Set by the runtime: it could not write its answers, or a run did not go as
  // forecast.
  uint32_t failed;
  // Set by the runtime: how many processes have loaded a unit, and how many
  // forecasts are at work.
  uint32_t measured_processes, busy_forecasts;
  // Set by the runtime: a forecast has waited in vain for a pipe's writer.
  uint32_t has_dialogue;
  // Set by the runtime in FEP_MUTANT: the flags of the shortcuts that it took.
  uint32_t shortcuts_taken;
  uint32_t compares_files; // An ending has a digest of the run's changes.
  // Set by the runtime, under the exec engine: a unit was loaded whose variants
  // the session does not list.
  uint32_t met_unknown_unit;
  // Set by the runtime: a unit was loaded in a process that Valgrind runs.
  uint32_t met_valgrind;
  int32_t supervisor; // The id of the process that starts the test.
  // Set by FEP_RECORD: how many slots there are, and the one for the programs
  // that a case starts.
  uint32_t slot_count, current_slot;
  uint32_t opens_functions; // Even a function with no entry gets an open latch.
  // The variants of a FEP_MUTANT run only take time, and change nothing.
  uint32_t is_placebo;
  uint32_t shortcuts; // The fep_shortcut flags that are on.
  // The CPU time after which a FEP_SNAPSHOT group that takes no step is stuck.
  uint32_t patience_ms;
  // Measured code gets more stack than the process started with.
  uint32_t deepens_stack;
  // Set by the runtime, with `opens_functions`: the most stack that a thread
  // has used, in bytes.
  uint64_t stack_depth;
  uint64_t original_steps;
  uint64_t units, unit_count;
  uint64_t entries, entry_count; // Sorted by number.
  // In FEP_FORECAST, the entries of the *leader*, the mutant that really runs.
  // With none, the original leads. The runtime sets FEP_VARIANT_PARTED in
  // `entries` for a mutant that may not go as the leader does.
  uint64_t leader, leader_count;
  uint64_t settled_runs, settled_run_count;
  // For each variant, the next variant of its mutant, in a ring.
  uint64_t siblings, variant_count;
  uint64_t cases, case_count; // Of fep_case_key.
  uint64_t case_results;      // Written in FEP_MUTANT.
  // In FEP_SNAPSHOT: a fep_search, or 0. See contract/search.h.
  uint64_t search, search_size;
  uint64_t output, output_size; // The original's.
  // In FEP_SPLIT and FEP_SNAPSHOT, these are the original's tracks. In the
  // other modes, the program sets its tracks here.
  uint8_t tracks[FEP_TRACKS];
};

// The log of a FEP_SPLIT run is a list of events. Groups nest: a group that
// begins takes its variants out of the enclosing group, and an end applies to
// the variants that are left.
//
// FEP_EXTRA_CALLED is followed by tracks in place of variants. The groups that
// split off at the site of the variant `value` set those tracks, and the
// original does not.
enum fep_event_kind { FEP_BEGIN, FEP_SPENT, FEP_END, FEP_EXTRA_CALLED };

enum fep_end_flags {
  FEP_WRONG_BYTE = 1,
  FEP_WHOLE_OUTPUT = 2,
};

struct fep_event {
  uint16_t kind;
  uint16_t depth; // The original's is 0.
  // FEP_BEGIN: the process, or 0 if none was needed. FEP_END: its wait status,
  // where SIGSYS means that only a process of its own can judge each mutant.
  int32_t value;
  uint32_t flags;
  // Variant numbers follow. After FEP_END, the words of the group's
  // fep_case_results follow instead.
  uint32_t variant_count;
};

// How a run of the snapshot engine ended.
enum fep_ending_kind {
  FEP_NEVER_PARTED,
  FEP_WROTE_WRONG_BYTE,
  FEP_OUT_OF_STEPS,
  FEP_ENDLESS,   // No number of steps would be enough.
  FEP_EXITED,    // With the code `value`.
  FEP_SIGNALLED, // By the signal `value`.
  FEP_UNSURE,    // For the fep_doubt `value`.
  FEP_LEFT_OUT,  // Its entry had FEP_VARIANT_PARTED from the start.
};

// Why the snapshot engine gives no verdict.
enum fep_doubt {
  FEP_UNKNOWN_CALL,
  FEP_WRITES_FILE,
  FEP_STARTS_TASK,
  FEP_HANDLES_SIGNAL,
  FEP_NO_ROOM,
  FEP_STUCK,
  FEP_DAMAGED,
  FEP_UNSUPPORTED,
};

struct fep_ending {
  uint8_t kind : 7;
  uint8_t has_whole_output : 1;
  uint8_t value;
  uint32_t case_results; // An index among the report's fep_case_results.
  // A digest of what the run has left behind. For a hang, it is 1 if the run
  // has written to an inherited pipe, and otherwise 0.
  uint64_t changes;
  int64_t steps;
};

static inline int fep_is_hang(struct fep_ending ending) {
  return ending.kind == FEP_OUT_OF_STEPS || ending.kind == FEP_ENDLESS;
}

// A mutant that never parts ends as the original does.
static inline struct fep_ending fep_ending_or(struct fep_ending own,
                                              struct fep_ending original) {
  return own.kind == FEP_NEVER_PARTED ? original : own;
}

// Whether no other process could tell the two runs apart.
static inline int fep_ends_alike(struct fep_ending a, struct fep_ending b) {
  return (a.kind == FEP_EXITED || a.kind == FEP_SIGNALLED) &&
         a.kind == b.kind && a.value == b.value && a.changes == b.changes;
}

// A track that the original does not set. A group that split off at the site of
// `variant` has set it.
struct fep_extra_call {
  uint32_t variant, track;
};

// The log of a FEP_SNAPSHOT run, written at its end. Unless the original's
// ending is FEP_UNSURE, three arrays follow: a fep_ending for each of the
// session's entries, the fep_extra_calls, and the fep_case_results.
//
// The log of a FEP_FORECAST run has such a report for each forecast that could
// be made, in the order in which they ended.
struct fep_report {
  uint64_t runs;
  uint64_t extra_call_count;
  uint64_t case_results_count;
  uint64_t shortcuts_taken[FEP_SHORTCUT_KINDS]; // In the order of their flags.
  struct fep_ending original;
  // The number of the last system call that the engine was asked for. If the
  // original's ending is FEP_UNSURE and that call opens a file, the start of
  // the file's path follows the report.
  int64_t last_call;
  uint32_t has_written_files; // In the model, by any of the runs.
  uint32_t has_told_time;     // To any of the runs.
  // Of a forecast: whether its run is settled, its name, and its case or 0.
  uint32_t is_settled;
  uint64_t run_name, own_case;
};

#endif

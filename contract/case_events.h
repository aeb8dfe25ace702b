// What passes/cases and `fep` share with the runtime about the cases of a test.
//
// The runtime only observes cases. A program runs as it would without it, with
// the mutant on from load, and the runtime notes what each case did.
//
// A framework *announces* its cases, and says which have failed. Other cases
// are *inferred*: the calls of a test function, and the runs of a program
// within a script. Such a case fails if it ends otherwise than the original's.

#ifndef FEP_CONTRACT_CASE_EVENTS_H
#define FEP_CONTRACT_CASE_EVENTS_H

#include <stdint.h>

// Entry points of runtime/cases.c, beside those of abi.h.
#define FEP_CASE_EVENT "__fep_case_event_1"
#define FEP_CASE_BEGIN_IN "__fep_case_begin_in_1"
// The entry points of runtime/frameworks/test_functions.c.
#define FEP_CALL_BEGIN "__fep_call_begin_1"
#define FEP_CALL_END "__fep_call_end_1"
// The entry points of runtime/frameworks/check.c.
#define FEP_CHECK_CREATED "__fep_check_created_1"
#define FEP_CHECK_NAMED "__fep_check_named_1"
#define FEP_CHECK_RAN "__fep_check_ran_1"

// This variable is set for a program that only prepares the files of a test.
// The runtime then ignores that program's cases.
#define FEP_NO_CASES_VARIABLE "FEP_NO_CASES"

// FNV-1a.
#define FEP_EMPTY_DIGEST 0xcbf29ce484222325
static inline uint64_t fep_digest_byte(uint64_t digest, char byte) {
  return (digest ^ (uint8_t)byte) * 0x100000001b3;
}

// A case is known by the digest of its name, so cases with the same name count
// as one.
static inline uint64_t fep_case_digest(const char *name) {
  uint64_t digest = FEP_EMPTY_DIGEST;
  for (; *name; name++)
    digest = fep_digest_byte(digest, *name);
  return digest;
}

enum fep_case_kind {
  FEP_ANNOUNCED,
  FEP_OF_GOOGLETEST, // It is announced too.
  // Its ending has a bit for each sign of failure that the call showed.
  FEP_FUNCTION_CALL,
  // Its ending is the exit code, FEP_WROTE_UNSEEN, and from FEP_DIGEST_SHIFT on
  // a digest of the output. The digest is 0 if the output was not seen.
  FEP_PROGRAM_RUN,
  // Only in a key. If the case is inferred, the runtime adds its kind and its
  // ending to FEP_CASES_FILE, with the case's number in place of a slot, and
  // the path of the output that it saw in place of a name.
  FEP_TO_LEARN,
};

enum {
  // The run wrote bytes that the test might read, and that no digest has.
  FEP_WROTE_UNSEEN = 1 << 8,
  FEP_DIGEST_SHIFT = 9,
  // A function that one process calls so often is a helper, and not a test.
  FEP_MOST_CALLS = 32,
  // A history gets no more inferred cases once it has this many slots.
  FEP_MOST_INFERRED = 1000,
};

// The ending of a run, once its output is found unfit to be compared.
static inline uint64_t fep_without_output(uint64_t ending) {
  return (uint8_t)ending | (ending > UINT8_MAX ? FEP_WROTE_UNSEEN : 0);
}

// A session lists the cases that the original ran, sorted by digest.
struct fep_case_key {
  uint64_t digest;
  uint32_t number; // From 1.
  uint32_t kind;
  uint64_t ending; // The original's, for an inferred case.
};

enum fep_case_event {
  FEP_CASE_PREPARES, // A fixture starts, before the name of its case is known.
  FEP_CASE_IS_NAMED, // The case that was being prepared gets its name.
  FEP_CASE_BEGINS,
  FEP_CASE_IS_CALLED, // An inferred case begins.
  FEP_CASE_PASSES,
  FEP_CASE_FAILS,
  FEP_CASE_CRASHES, // The case has crashed, and its framework goes on.
};

enum fep_case_mark {
  FEP_CASE_BEGUN = 1,
  FEP_CASE_OPEN = 2,     // It has not ended.
  FEP_CASE_INFECTED = 4, // The mutant parted from the original within it.
  FEP_CASE_FAILED = 8,
  FEP_CASE_CRASHED = 16,
  FEP_CASE_INFERRED = 32,
  FEP_CASE_PARTLY_SEEN = 64, // It may have failed by what it wrote.
};

// What the cases of one run have done so far. A byte of fep_case_mark flags
// follows for each case number. The number 0 stands for all the code that runs
// outside any case.
struct fep_case_results {
  uint64_t current; // The number of the case that is running.
};

// The size of a fep_case_results with its marks. It is a multiple of eight, and
// zero if there is no case.
static inline uint64_t fep_case_results_size(uint64_t case_count) {
  return case_count ? sizeof(struct fep_case_results) + (case_count / 8 + 1) * 8
                    : 0;
}

// An entry of FEP_CASES_FILE. The name of the case follows.
struct fep_case_record {
  uint16_t event;
  uint16_t kind;
  uint32_t slot; // Of the probes that a case which begins will set.
  // The slot of the inferred case that this one lies in, or 0. For an announced
  // case, that is the run of its program.
  uint64_t outer;
  uint64_t ending;
  int64_t fuel;
  int64_t nanoseconds;
  uint64_t name_size;
};

#endif

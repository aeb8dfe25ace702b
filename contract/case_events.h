// What passes/Cases.cpp and `fep` share with the runtime about the cases of a
// test program.
//
// The runtime only observes cases. A program runs as it would without it, with
// the mutant on from load, and the runtime notes what each case did.

#ifndef FEP_CONTRACT_CASE_EVENTS_H
#define FEP_CONTRACT_CASE_EVENTS_H

#include <stdint.h>

// The entry points of runtime/frameworks/check.c.
#define FEP_CHECK_CREATED "__fep_check_created_1"
#define FEP_CHECK_NAMED "__fep_check_named_1"
#define FEP_CHECK_RAN "__fep_check_ran_1"

// This variable is set for a program that only prepares the files of a test.
// The runtime then ignores that program's cases.
#define FEP_NO_CASES_VARIABLE "FEP_NO_CASES"

// A case is known by the digest of its name, so cases with the same name count
// as one.
static inline uint64_t fep_case_digest(const char *name) {
  uint64_t digest = 0xcbf29ce484222325; // FNV-1a
  for (; *name; name++)
    digest = (digest ^ (uint8_t)*name) * 0x100000001b3;
  return digest;
}

// A session lists the cases that the original ran, sorted by digest.
struct fep_case_key {
  uint64_t digest;
  uint64_t number; // From 1.
};

enum fep_case_event {
  FEP_CASE_PREPARES, // A fixture starts, before the name of its case is known.
  FEP_CASE_IS_NAMED, // The case that was being prepared gets its name.
  FEP_CASE_BEGINS,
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
  uint16_t is_of_googletest;
  uint32_t slot; // Of the probes that a case which begins will set.
  int64_t fuel;
  int64_t nanoseconds;
  uint64_t name_size;
};

#endif

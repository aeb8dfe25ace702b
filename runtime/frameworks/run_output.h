// Sees what a run of a program has written to standard output, where that
// disturbs nothing: if the output goes to a file that the run has to itself.
// Of other writes, as down a pipe, it learns only that there were some.

#ifndef FEP_RUNTIME_FRAMEWORKS_RUN_OUTPUT_H
#define FEP_RUNTIME_FRAMEWORKS_RUN_OUTPUT_H

#include <stdbool.h>
#include <stdint.h>

enum { FEP_OUTPUT_PATH_SIZE = 512 };

// How things stood when a run began.
struct fep_run_output {
  bool is_seen;
  bool is_ignored; // It goes where no test reads it.
  long size;       // Or -1, unless it goes to a plain file.
  long written;    // The bytes that the process had written anywhere, or -1.
};

// Call it before the program starts.
struct fep_run_output __fep_begin_output(void);

// Call the others when the program exits.

// Returns 0 if the output is out of reach. A digest leaves room for
// FEP_DIGEST_SHIFT more bits.
uint64_t __fep_digest_output(const struct fep_run_output *start);

// Whether the run may have written what a test could read, and its digest
// lacks.
bool __fep_wrote_unseen(const struct fep_run_output *start);

// Gives "" if the output has no path.
void __fep_find_output_path(char path[static FEP_OUTPUT_PATH_SIZE]);

#endif

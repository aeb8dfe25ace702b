// Names a run of a program, as in `pack -9 a.txt` or `parse < b.json`.
//
// The name must be the same in every run of the test, and in any workspace. So
// an absolute path gives only its last part, and a temporary file is `tmpfile`.

#ifndef FEP_RUNTIME_FRAMEWORKS_RUN_NAMES_H
#define FEP_RUNTIME_FRAMEWORKS_RUN_NAMES_H

enum { FEP_RUN_NAME_SIZE = 160 };

// Writes the name into `text`, cut to fit FEP_RUN_NAME_SIZE, and returns the
// address of its final zero. `environment` is the one that it started with.
char *__fep_name_run(char *text, char **environment);

#endif

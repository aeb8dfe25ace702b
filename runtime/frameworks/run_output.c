#include "runtime/frameworks/run_output.h"

#include "contract/case_events.h"
#include "runtime/machine.h"
#include "runtime/text.h"
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

// glibc's `stdout`. `exit` flushes it only after the last handler.
__attribute__((weak, visibility("default"))) extern FILE
    standard_output __asm__("_IO_2_1_stdout_");

#define OUTPUT_PATH "/proc/self/fd/1"

// Of a longer output, only the size of the rest counts.
enum { MOST_DIGESTED = 4 << 20 };

// Returns -1 unless the output is a plain file that has a name.
static long size_of_output(void) {
  struct stat status;
  return FEP_SYSCALL(fstat, 1, &status) == 0 && S_ISREG(status.st_mode) &&
                 status.st_nlink
             ? status.st_size
             : -1;
}

// A runner's log is for people: no test fails because it differs.
static bool goes_to_log(void) {
  char path[512];
  const long size =
      FEP_SYSCALL(readlinkat, AT_FDCWD, OUTPUT_PATH, path, sizeof path - 1);
  path[size > 0 ? size : 0] = 0;
  const bool is_log = size < 4 || fep_is_same_text(path + size - 4, ".log");
  fep_blank(path);
  return is_log;
}

bool __fep_can_see_output(void) {
  return &standard_output && size_of_output() == 0 && !goes_to_log();
}

struct digest {
  uint64_t value, size;
};

static void add_bytes(struct digest *to, const char *bytes, long count) {
  for (long i = 0; i < count; i++)
    if (to->size++ < MOST_DIGESTED)
      to->value = fep_digest_byte(to->value, bytes[i]);
}

uint64_t __fep_digest_output(void) {
  // Many programs close their output, to learn whether writing it has failed.
  const long size = size_of_output();
  const long file = size < 0 ? -1
                             : FEP_SYSCALL(openat, AT_FDCWD, OUTPUT_PATH,
                                           O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return 0;
  struct digest digest = {FEP_EMPTY_DIGEST, 0};
  char bytes[4096];
  for (long count; digest.size < MOST_DIGESTED &&
                   (count = FEP_SYSCALL(read, file, bytes, sizeof bytes)) > 0;)
    add_bytes(&digest, bytes, count);
  FEP_SYSCALL(close, file);
  digest.size = size;
  const FILE *stream = &standard_output;
  add_bytes(&digest, stream->_IO_write_base,
            stream->_IO_write_ptr - stream->_IO_write_base);
  return (digest.value + (digest.size << (FEP_EXIT_CODE_BITS + 1))) >>
             FEP_EXIT_CODE_BITS |
         1;
}

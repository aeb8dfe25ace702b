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
__attribute__((weak, visibility("default"))) extern FILE *
    all_streams __asm__("_IO_list_all");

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

void __fep_find_output_path(char path[static FEP_OUTPUT_PATH_SIZE]) {
  const long size = FEP_SYSCALL(readlinkat, AT_FDCWD, OUTPUT_PATH, path,
                                FEP_OUTPUT_PATH_SIZE - 1);
  path[size > 0 ? size : 0] = 0;
}

// A runner's log is for people: no test fails because it differs.
static bool is_output_ignored(void) {
  char path[FEP_OUTPUT_PATH_SIZE];
  __fep_find_output_path(path);
  const size_t size = fep_length_of(path);
  const bool is_ignored =
      fep_is_same_text(path, "/dev/null") ||
      (size >= 4 && fep_is_same_text(path + size - 4, ".log"));
  fep_blank(path);
  return is_ignored;
}

// The count has the writes of the children that the process has waited for.
static long count_written(void) {
  char text[128] = "";
  const long file =
      FEP_SYSCALL(openat, AT_FDCWD, "/proc/self/io", O_RDONLY | O_CLOEXEC);
  FEP_SYSCALL(read, file, text, sizeof text - 1);
  FEP_SYSCALL(close, file);
  const char *digit = NULL;
  for (const char *at = text; *at && !digit; at++)
    digit = fep_after(at, "wchar: ");
  long count = digit ? 0 : -1;
  for (; digit && *digit >= '0' && *digit <= '9'; digit++)
    count = count * 10 + (*digit - '0');
  fep_blank(text);
  return count;
}

struct fep_run_output __fep_begin_output(void) {
  struct fep_run_output start = {.is_ignored = is_output_ignored(),
                                 .size = size_of_output(),
                                 .written = count_written()};
  start.is_seen = &standard_output && start.size == 0 && !start.is_ignored;
  return start;
}

bool __fep_wrote_unseen(const struct fep_run_output *start) {
  if (start->written < 0 || !&all_streams)
    return true;
  const long size = size_of_output();
  const bool is_output_known = start->is_seen ? size >= 0 : start->is_ignored;
  for (const FILE *stream = all_streams; stream; stream = stream->_chain)
    if (stream->_IO_write_ptr > stream->_IO_write_base &&
        !(stream == &standard_output && is_output_known))
      return true;
  return count_written() - start->written !=
         (is_output_known ? size - start->size : 0);
}

struct digest {
  uint64_t value, size;
};

static void add_bytes(struct digest *to, const char *bytes, long count) {
  for (long i = 0; i < count; i++)
    if (to->size++ < MOST_DIGESTED)
      to->value = fep_digest_byte(to->value, bytes[i]);
}

uint64_t __fep_digest_output(const struct fep_run_output *start) {
  // Many programs close their output, to learn whether writing it has failed.
  const long size = start->is_seen ? size_of_output() : -1;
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
  return (digest.value + (digest.size << (FEP_DIGEST_SHIFT + 1))) >>
             FEP_DIGEST_SHIFT |
         1;
}

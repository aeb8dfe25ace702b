#include "runtime/beacon.h"

#include "contract/stub.h"
#include "runtime/session.h"
#include "runtime/text.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>

// Linux gives a process no more arguments and variables than this.
enum { LONGEST_FILE = 6 << 20 };

static bool read_beacon(int *segment) {
  struct rlimit limit = {0};
  FEP_SYSCALL(getrlimit, RLIMIT_LOCKS, &limit);
  *segment = (int)limit.rlim_cur;
  return limit.rlim_cur >> 32 == FEP_BEACON;
}

const char *__fep_folder_by_beacon(void) {
  int segment;
  if (!read_beacon(&segment))
    return NULL;
  const long address = FEP_SYSCALL(shmat, segment, 0, SHM_RDONLY);
  return address < 0 ? NULL : (const char *)address;
}

// Reads a file of /proc into `text`, with a zero after it. Returns its end.
static const char *read_about(unsigned process, const char *name, char *text) {
  char path[32];
  fep_append(fep_append_number(fep_append(path, "/proc/"), process), name);
  const long file = FEP_SYSCALL(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  long size = 0;
  for (long count;
       (count = FEP_SYSCALL(read, file, text + size, LONGEST_FILE - size)) > 0;)
    size += count;
  FEP_SYSCALL(close, file);
  text[size] = 0;
  return text + size;
}

// The rest of the first record that starts with `prefix`.
static const char *find_record(const char *text, const char *end,
                               char separator, const char *prefix) {
  for (const char *at = text; at < end; at++)
    if ((at == text || at[-1] == separator) && fep_after(at, prefix))
      return fep_after(at, prefix);
  return NULL;
}

static unsigned parent_of(unsigned process, char *text) {
  const char *end = read_about(process, "/status", text);
  unsigned parent = 0;
  for (const char *digit = find_record(text, end, '\n', "PPid:\t");
       digit && *digit >= '0' && *digit <= '9'; digit++)
    parent = 10 * parent + (unsigned)(*digit - '0');
  return parent;
}

const char *__fep_witness_by_beacon(void) {
  int segment;
  if (!read_beacon(&segment))
    return NULL;
  char *text = __fep_map(-1, LONGEST_FILE + 1, PROT_READ | PROT_WRITE);
  for (unsigned process = FEP_SYSCALL(getppid); text && process;
       process = parent_of(process, text)) {
    const char *end = read_about(process, "/environ", text);
    const char *witness = find_record(text, end, 0, FEP_WITNESS_VARIABLE "=");
    if (witness)
      return witness;
  }
  return NULL;
}

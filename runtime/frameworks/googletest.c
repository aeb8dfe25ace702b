#include "runtime/frameworks/googletest.h"

#include "runtime/cases.h"
#include "runtime/image.h"
#include "runtime/machine.h"
#include "runtime/symbols.h"
#include "runtime/text.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

// libstdc++'s `std::string`.
struct string {
  const char *text;
  size_t size;
  char room[16];
};

// How `testing::TestInfo` starts.
struct test_info {
  struct string suite, name;
};

typedef void event(void *repeater, const struct test_info *test);

enum { TABLE, ON_START, ON_END, FATAL, NONFATAL, DEATH_FLAG, SYMBOL_COUNT };

static const char *const symbol_names[] = {
    [TABLE] = "_ZTVN7testing8internal17TestEventRepeaterE",
    [ON_START] =
        "_ZN7testing8internal17TestEventRepeater11OnTestStartERKNS_8TestInfoE",
    [ON_END] =
        "_ZN7testing8internal17TestEventRepeater9OnTestEndERKNS_8TestInfoE",
    [FATAL] = "_ZN7testing4Test15HasFatalFailureEv",
    [NONFATAL] = "_ZN7testing4Test18HasNonfatalFailureEv",
    // The tag `cxx11` in this name shows that strings have the layout above.
    [DEATH_FLAG] = "_ZN7testing35FLAGS_gtest_internal_run_death_testB5cxx11E"};

// Before release 1.12.
#define OLD_DEATH_FLAG                                                         \
  "_ZN7testing8internal35FLAGS_gtest_internal_run_death_testB5cxx11E"

__attribute__((section(".data"))) static struct {
  uint64_t addresses[SYMBOL_COUNT];
  size_t table_size;
} found;

static void announce(const struct test_info *test) {
  char name[test->suite.size + test->name.size + 2];
  fep_append(fep_append(fep_append(name, test->suite.text), "."),
             test->name.text);
  __fep_announce(name, FEP_CASE_BEGINS);
}

static void on_start(void *repeater, const struct test_info *test) {
  // A death test may start the program again, as a part of its case.
  if (((const struct string *)found.addresses[DEATH_FLAG])->size == 0)
    announce(test);
  ((event *)found.addresses[ON_START])(repeater, test);
}

static void on_end(void *repeater, const struct test_info *test) {
  ((event *)found.addresses[ON_END])(repeater, test);
  bool (*const has_fatal_failure)(void) =
      (bool (*)(void))found.addresses[FATAL];
  bool (*const has_other_failure)(void) =
      (bool (*)(void))found.addresses[NONFATAL];
  __fep_announce(NULL, has_fatal_failure() || has_other_failure()
                           ? FEP_CASE_FAILS
                           : FEP_CASE_PASSES);
}

static bool find_symbols(const struct fep_state *state,
                         const Elf64_Ehdr *file) {
  const struct fep_symbols symbols = __fep_symbols_of(file, SHT_SYMTAB);
  const uint64_t bias = __fep_auxiliary_value(state, AT_ENTRY) - file->e_entry;
  for (size_t i = 0; i < SYMBOL_COUNT; i++) {
    const Elf64_Sym *symbol = __fep_find_symbol(&symbols, symbol_names[i]);
    if (!symbol && i == DEATH_FLAG)
      symbol = __fep_find_symbol(&symbols, OLD_DEATH_FLAG);
    if (!symbol)
      return false;
    found.addresses[i] = bias + symbol->st_value;
    if (i == TABLE)
      found.table_size = symbol->st_size / sizeof(uint64_t);
  }
  return true;
}

static bool read_executable(const struct fep_state *state) {
  const int descriptor =
      (int)FEP_SYSCALL(openat, AT_FDCWD, "/proc/self/exe", O_RDONLY);
  if (descriptor < 0)
    return false;
  const uint64_t size = FEP_SYSCALL(lseek, descriptor, 0, SEEK_END);
  const Elf64_Ehdr *file = __fep_map(descriptor, size, PROT_READ);
  FEP_SYSCALL(close, descriptor);
  if (!file)
    return false;
  const bool has_all =
      file->e_shoff + file->e_shnum * sizeof(Elf64_Shdr) <= size &&
      find_symbols(state, file);
  FEP_SYSCALL(munmap, file, size);
  return has_all;
}

static int protection_of(const struct fep_state *state, uint64_t page) {
  int protection = PROT_READ;
  struct fep_segment segment;
  for (size_t i = 0; __fep_segment(state, i, &segment); i++) {
    const uint64_t end = segment.range.start + segment.range.size;
    if (page + FEP_PAGE_SIZE <= segment.range.start || page >= end)
      continue;
    if (segment.type == PT_GNU_RELRO && page + FEP_PAGE_SIZE <= end)
      return PROT_READ;
    if (segment.type == PT_LOAD)
      protection |= (segment.flags & PF_W ? PROT_WRITE : 0) |
                    (segment.flags & PF_X ? PROT_EXEC : 0);
  }
  return protection;
}

static void replace_entry(const struct fep_state *state, uint64_t old,
                          event *own) {
  uint64_t *table = (uint64_t *)found.addresses[TABLE];
  for (uint64_t *entry = table; entry < table + found.table_size; entry++) {
    const uint64_t page = (uint64_t)entry & -(uint64_t)FEP_PAGE_SIZE;
    if (*entry != old ||
        FEP_SYSCALL(mprotect, page, FEP_PAGE_SIZE, PROT_READ | PROT_WRITE) != 0)
      continue;
    *entry = (uint64_t)own;
    FEP_SYSCALL(mprotect, page, FEP_PAGE_SIZE, protection_of(state, page));
  }
}

bool __fep_listen_to_googletest(const struct fep_state *state) {
  if (!read_executable(state))
    return false;
  replace_entry(state, found.addresses[ON_START], on_start);
  replace_entry(state, found.addresses[ON_END], on_end);
  return true;
}

#include "runtime/frameworks/run_names.h"

#include "runtime/machine.h"
#include "runtime/text.h"
#include <fcntl.h>

struct name {
  char *end;
  const char *limit;
  const char *temporary_folder; // May be null.
};

static void add_letter(struct name *to, char letter) {
  if (to->end < to->limit)
    *to->end++ = letter >= ' ' && letter <= '~' ? letter : '?';
}

static void add_text(struct name *to, const char *text) {
  while (*text)
    add_letter(to, *text++);
}

static const char *last_part(const char *path) {
  const char *part = path;
  for (; *path; path++)
    if (path[0] == '/' && path[1])
      part = path + 1;
  return part;
}

// Whether the last part of `path` lies directly in `folder`.
static bool lies_in(const char *path, const char *folder) {
  const char *rest = folder && *folder ? fep_after(path, folder) : NULL;
  while (rest && *rest == '/')
    rest++;
  return rest == last_part(path);
}

static void add_path(struct name *to, const char *path) {
  const bool is_temporary =
      lies_in(path, to->temporary_folder) || lies_in(path, "/tmp") ||
      lies_in(path, "/var/tmp") || lies_in(path, "/dev/shm");
  add_text(to, is_temporary ? "tmpfile" : last_part(path));
}

// A path may follow an option, as in `--to=/a/b` and `-I/a/b`.
static void add_argument(struct name *to, const char *word) {
  const char *at = word;
  for (; *at; at++) {
    if (*at == '/' &&
        (at == word || at[-1] == '=' || (*word == '-' && at == word + 2)))
      break;
    add_letter(to, *at);
  }
  if (*at)
    add_path(to, at);
}

// The input tells apart the runs of a filter, and the stages of a pipeline.
static void add_input(struct name *to) {
  char path[512];
  const long size = FEP_SYSCALL(readlinkat, AT_FDCWD, "/proc/self/fd/0", path,
                                sizeof path - 1);
  path[size > 0 ? size : 0] = 0;
  if (fep_after(path, "pipe:"))
    add_text(to, " < pipe");
  if (*path == '/' && !fep_is_same_text(path, "/dev/null")) {
    add_text(to, " < ");
    add_path(to, path);
  }
  // A random name would stay in the gaps of later frames.
  fep_blank(path);
}

// The arguments lie just before the environment, and their number before them.
static char **arguments_before(char **environment) {
  char **first = environment - 1;
  while ((uintptr_t)first[-1] != (uintptr_t)(environment - 1 - first))
    first--;
  return first;
}

char *__fep_name_run(char *text, char **environment) {
  struct name name = {text, text + FEP_RUN_NAME_SIZE - 1,
                      fep_value_of(environment, "TMPDIR=")};
  char **word = arguments_before(environment);
  if (*word) {
    // Libtool's wrapper may run a program under either name.
    const char *program = last_part(*word++);
    add_text(&name, fep_after(program, "lt-") ? program + 3 : program);
  }
  for (; *word; word++) {
    add_letter(&name, ' ');
    add_argument(&name, *word);
  }
  add_input(&name);
  *name.end = 0;
  return name.end;
}

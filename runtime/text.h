// What the runtime would take from <string.h> and <stdlib.h>.

#ifndef FEP_RUNTIME_TEXT_H
#define FEP_RUNTIME_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// Copies `text`, and returns the address of the copy's final zero.
static inline char *fep_append(char *to, const char *text) {
  while ((*to = *text++))
    to++;
  return to;
}

// Like `fep_append`, for a number in decimal.
static inline char *fep_append_number(char *to, unsigned number) {
  if (number >= 10)
    to = fep_append_number(to, number / 10);
  *to++ = (char)('0' + number % 10);
  *to = 0;
  return to;
}

static inline size_t fep_length_of(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

// Overwrites `text` with dots. `volatile` keeps the stores even if nothing
// reads the text again.
static inline void fep_blank(volatile char *text) {
  for (; *text; text++)
    *text = '.';
}

// The rest of `text`, or null if it does not start with `prefix`.
static inline const char *fep_after(const char *text, const char *prefix) {
  for (; *prefix; prefix++, text++)
    if (*prefix != *text)
      return NULL;
  return text;
}

static inline bool fep_is_same_text(const char *a, const char *b) {
  const char *rest = fep_after(a, b);
  return rest && !*rest;
}

// Whether the path may lead to what Linux tells of one process. Under an engine
// that splits, that would not be what the program sees when it runs alone.
static inline bool fep_is_about_process(const char *path) {
  const char *rest = fep_after(path, "/proc");
  if (!rest || (*rest && *rest != '/'))
    return fep_after(path, "/dev/fd");
  while (*rest == '/')
    rest++;
  return !*rest || (*rest >= '0' && *rest <= '9') ||
         fep_after(rest, "thread-self") ||
         (fep_after(rest, "self") && !fep_is_same_text(rest, "self/exe"));
}

// Returns an environment variable's value, or null if it is not set. `prefix`
// is the variable's name and `=`.
static inline const char *fep_value_of(char **environment, const char *prefix) {
  const char *value = NULL;
  for (; !value && environment && *environment; environment++)
    value = fep_after(*environment, prefix);
  return value;
}

#endif

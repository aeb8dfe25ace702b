// Gives AFL++ all of a test in one file. The first line has the arguments, each
// ended by a NUL. The rest is the standard input, and the file that the
// argument "@" names.

#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int subject_main(int argc, char **argv);

int main(void) {
  enum { MOST_ARGUMENTS = 64, MOST_BYTES = 1 << 20 };
  static char test[MOST_BYTES + 1], *words[MOST_ARGUMENTS + 1] = {"program"};
  const ssize_t size = read(STDIN_FILENO, test, MOST_BYTES);
  const char *end = size > 0 ? memchr(test, '\n', size) : NULL;
  if (!end)
    return 0;
  int count = 1;
  for (char *word = test; count < MOST_ARGUMENTS && memchr(word, 0, end - word);
       word += strlen(word) + 1)
    words[count++] = strcmp(word, "@") == 0 ? "/proc/self/fd/0" : word;
  const int contents = memfd_create("contents", 0);
  if (pwrite(contents, end + 1, test + size - end - 1, 0) < 0)
    return 1;
  dup2(contents, STDIN_FILENO);
  return subject_main(count, words);
}

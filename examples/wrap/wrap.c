/* Fills the paragraphs on standard input to a width.
 *
 *   $ echo 'the quick brown fox jumps' | wrap 12 justify
 *   the    quick
 *   brown    fox
 *   jumps
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST = 80 };
enum alignment { LEFT, RIGHT, CENTRE, JUSTIFY };

static int width;
static enum alignment alignment = LEFT;

/* The words of the line being filled, with one space between them. */
static char line[WIDEST];
static int length;
static int gaps;

static void put_spaces(int count) {
  for (int i = 0; i < count; i++)
    putchar(' ');
}

static void end_line(int ends_paragraph) {
  if (length == 0)
    return;
  int spare = width - length;
  if (alignment == RIGHT)
    put_spaces(spare);
  else if (alignment == CENTRE)
    put_spaces(spare / 2);

  for (int i = 0; i < length; i++) {
    putchar(line[i]);
    if (line[i] == ' ' && alignment == JUSTIFY && !ends_paragraph) {
      int share = (spare + gaps - 1) / gaps;
      put_spaces(share);
      spare -= share;
      gaps--;
    }
  }
  putchar('\n');
  length = 0;
  gaps = 0;
}

static void add_word(const char *word, int size) {
  if (length + 1 + size > width)
    end_line(0);
  if (length > 0) {
    line[length++] = ' ';
    gaps++;
  }
  memcpy(line + length, word, size);
  length += size;
}

static void fill(void) {
  char word[WIDEST];
  int size = 0;
  int newlines = 0;
  int c;
  do {
    c = getchar();
    int in_word = c != EOF && !isspace(c);
    /* A word that is wider than the line is cut. */
    if (size > 0 && (!in_word || size == width)) {
      add_word(word, size);
      size = 0;
    }
    if (in_word) {
      if (newlines > 1 && length > 0) {
        end_line(1);
        putchar('\n');
      }
      newlines = 0;
      word[size++] = (char)c;
    } else if (c == '\n') {
      newlines++;
    }
  } while (c != EOF);
  end_line(1);
}

static int parse_alignment(const char *name) {
  static const char *const names[] = {"left", "right", "centre", "justify"};
  for (int i = LEFT; i <= JUSTIFY; i++)
    if (strcmp(name, names[i]) == 0) {
      alignment = i;
      return 1;
    }
  return 0;
}

int main(int argc, char **argv) {
  long wanted = argc > 1 ? strtol(argv[1], NULL, 10) : 60;
  if (wanted < 1 || wanted > WIDEST ||
      (argc > 2 && !parse_alignment(argv[2]))) {
    puts("usage: wrap [WIDTH [left|right|centre|justify]]");
    return 2;
  }
  width = (int)wanted;
  fill();
  return 0;
}

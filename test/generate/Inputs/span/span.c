#include "span.h"
#include <stdlib.h>

struct span *span_parse(const char *text) {
  struct span *span;
  if (!text[0] || text[1] != '-' || !text[2] || text[2] < text[0])
    return NULL;
  span = malloc(sizeof *span);
  span->first = text[0] - '0';
  span->last = text[2] - '0';
  return span;
}

int span_length(const struct span *span) { return span->last - span->first + 1; }

int span_holds(const struct span *span, int number) {
  return number >= span->first && number <= span->last;
}

void span_free(struct span *span) { free(span); }

#ifndef SPAN_H
#define SPAN_H

#ifdef __cplusplus
extern "C" {
#endif

struct span {
  int first, last;
};

/* Reads a text such as "3-7". Returns null if that is no span. */
struct span *span_parse(const char *text);
int span_length(const struct span *span);
int span_holds(const struct span *span, int number);
void span_free(struct span *span);

#ifdef __cplusplus
}
#endif

#endif

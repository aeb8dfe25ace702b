#include "runtime/snapshot/shortcuts/formats.h"

#include "runtime/snapshot/core/own_memory.h"
#include "runtime/snapshot/core/steps.h"
#include "runtime/snapshot/shortcuts/libc.h"
#include <stdarg.h>
#include <stdio.h>

enum { MAX_KEY_WORDS = 64, BUCKET_BITS = 15, STORE_WORDS = 1 << 20 };

// The format, and then the arguments, with each string's bytes in its place.
struct key {
  size_t count;
  uint64_t words[MAX_KEY_WORDS];
};

// `words` has the key, and then the text's bytes.
struct text {
  uint32_t key_count, size;
  uint64_t words[];
};

struct texts {
  bool is_counted; // Optional, since each count has to enter the engine.
  uint32_t buckets[1 << BUCKET_BITS]; // A hash table of indices in `store`.
  uint64_t store[STORE_WORDS];
};

// A look-up runs on the program's stack, and does not enter the engine. So it
// reads the texts through a view that the program cannot write to.
static const struct texts *const shown = (struct texts *)FEP_TEXTS_VIEW;

struct formats {
  struct texts *texts;
  size_t stored_words;
  // The call that was not found, if `stream` is set.
  struct miss {
    const FILE *stream;
    size_t bucket;
    struct key key;
  } miss;
  const char *start;
  int64_t steps_left;
};

FEP_STATE(FEP_FORMATS_AREA, struct formats);

static void note_miss(void *argument) {
  const struct miss *miss = argument;
  fep_copy(&self->miss, miss,
           offsetof(struct miss, key.words[miss->key.count]));
  self->start = miss->stream->_IO_write_ptr;
  self->steps_left = fep_steps_left();
}

// libc has just formatted the missed call. The text is in the stream's buffer,
// if there was room for it. A step since the miss would mean that the program's
// own code had a part in the text.
static void keep(void *argument) {
  const FILE *stream = self->miss.stream;
  self->miss.stream = NULL;
  const size_t size = (size_t)argument, count = self->miss.key.count;
  const size_t needed = 2 + count + size / 8;
  if (!stream || self->steps_left != fep_steps_left() ||
      needed > STORE_WORDS - self->stored_words)
    return;
  const char *start = self->start;
  if (size > (size_t)(stream->_IO_write_end - start) ||
      stream->_IO_write_ptr != start + size)
    return;
  struct text *text = (struct text *)(self->texts->store + self->stored_words);
  *text = (struct text){count, size};
  fep_copy(text->words, self->miss.key.words, count * sizeof *text->words);
  fep_copy(text->words + count, start, size);
  self->texts->buckets[self->miss.bucket] = self->stored_words;
  self->stored_words += needed;
}

static void learn(int size) { __fep_enter(keep, (void *)(long)size); }

// Returns false if `text` is null, or would leave no room in the key for the
// other arguments.
static bool add_string(struct key *key, const char *text) {
  while (text && key->count < MAX_KEY_WORDS - FEP_MAX_PRINTED) {
    uint64_t word = 0;
    int shift = 0;
    for (; shift < 64 && *text; shift += 8)
      word |= (uint64_t)(uint8_t)*text++ << shift;
    key->words[key->count++] = word;
    if (shift < 64)
      return true;
  }
  return false;
}

static const struct text *find(struct miss *call) {
  const struct key *key = &call->key;
  uint64_t hash = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t i = 0; i < key->count; i++)
    hash = (hash ^ key->words[i] ^ (hash ^ key->words[i]) >> 32) *
           0x9e3779b97f4a7c15;
  call->bucket = hash >> (64 - BUCKET_BITS);
  const struct text *text =
      (const struct text *)(shown->store + shown->buckets[call->bucket]);
  if (text->key_count != key->count)
    return NULL;
  for (size_t i = 0; i < key->count; i++)
    if (text->words[i] != key->words[i])
      return NULL;
  return text;
}

// Only a stream that is fully buffered, and being written with bytes, has room.
static bool has_room(const FILE *stream) {
  enum { UNBUFFERED = 0x2, LINE_BUFFERED = 0x200 };
  return !(stream->_flags & (UNBUFFERED | LINE_BUFFERED)) &&
         stream->_mode < 0 && stream->_IO_write_base < stream->_IO_write_end &&
         stream->_IO_write_ptr <= stream->_IO_write_end;
}

static void count_reuse(void *unused) {
  (void)unused;
  fep_count_shortcut(FEP_REUSE_FORMATS);
}

static int recall(void *file, const char *format, uint32_t shape, ...) {
  FILE *stream = file;
  if (!has_room(stream))
    return FEP_NOT_RECALLED;
  struct miss call;
  struct key *key = &call.key;
  key->words[0] = (uint64_t)format | (uint64_t)fep_rounding_mode() << 56;
  key->count = 1;
  va_list arguments;
  va_start(arguments, shape);
  bool fits = true;
  for (; fits && shape > 1; shape >>= 1) {
    const uint64_t word = va_arg(arguments, uint64_t);
    if (shape & 1)
      fits = add_string(key, (const char *)word);
    else
      key->words[key->count++] = word;
  }
  va_end(arguments);
  if (!fits)
    return FEP_NOT_RECALLED;

  const struct text *text = find(&call);
  if (!text) {
    call.stream = stream;
    __fep_enter(note_miss, &call);
    return FEP_NOT_RECALLED;
  }
  const char *bytes = (const char *)(text->words + key->count);
  const int size = (int)text->size;
  char *start = stream->_IO_write_ptr;
  // Only libc knows where it would flush.
  if (size > stream->_IO_write_end - start)
    return FEP_NOT_RECALLED;
  stream->_IO_write_ptr += size;
  fep_copy_few(start, bytes, size);
  if (shown->is_counted)
    __fep_enter(count_reuse, NULL);
  return size;
}

void __fep_formats_on_start(void) {
  if (!(fep_core->shortcuts & FEP_REUSE_FORMATS))
    return;
  self->texts = __fep_allocate_with_view(sizeof *self->texts, FEP_TEXTS_VIEW);
  self->stored_words = 1;
  self->texts->is_counted = fep_core->shortcuts & FEP_COUNT_SHORTCUTS;
}

// The run may have ended in the middle of a call.
void __fep_formats_on_end(void) { self->miss.stream = NULL; }

// A unit prints through the engine only if its functions are libc's.
void __fep_formats_on_unit(struct fep_unit *unit) {
  if (!(fep_core->shortcuts & FEP_REUSE_FORMATS) ||
      (unit->printf && unit->printf != _IO_printf) ||
      (unit->fprintf && unit->fprintf != _IO_fprintf))
    return;
  unit->recall = recall;
  unit->learn = learn;
}

#include "runtime/snapshot/formats.h"

#include "runtime/snapshot/conversions.h"
#include "runtime/snapshot/hangs.h"
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

// glibc's own names for them, which a program that defines `printf` leaves.
#define OF_LIBC __attribute__((weak, visibility("default")))
OF_LIBC int _IO_printf(const char *format, ...);
OF_LIBC int _IO_fprintf(FILE *stream, const char *format, ...);
OF_LIBC int _IO_vfprintf(FILE *stream, const char *format, va_list arguments);
#pragma weak __overflow

enum {
  MAX_TEXT = 512,
  MAX_KEY_WORDS = 64,
  FORMAT_BITS = 11,
  TEXT_BITS = 16,
  STORE_WORDS = 1 << 20,
};

// Its key follows, and then its text.
struct text {
  uint32_t key_words, size;
  uint64_t words[];
};

struct formats {
  // The call in hand. With no words, it is not to be kept.
  uint64_t key[MAX_KEY_WORDS];
  size_t key_words;
  uint32_t *slot;
  const char *start;
  int64_t steps_left;

  uint64_t *store;
  size_t stored_words;
  struct {
    const char *format;
    struct fep_conversions takes;
  } known[1 << FORMAT_BITS];
  uint32_t texts[1 << TEXT_BITS]; // Places in the store, or 0.
};

FEP_STATE(FEP_FORMATS_SLOT, struct formats);

// It lies on the program's stack.
struct call {
  FILE *stream;
  const char *format;
  va_list arguments;
  int size;     // Of the text; negative while it is not known.
  int overflow; // How much of it did not fit the stream's buffer, and is below.
  char rest[MAX_TEXT];
};

static const uint64_t golden = 0x9e3779b97f4a7c15;

static const struct fep_conversions *conversions_of(const char *format) {
  const size_t place = (uint64_t)format * golden >> (64 - FORMAT_BITS);
  if (self->known[place].format != format) {
    self->known[place].format = format;
    __fep_read_format(format, &self->known[place].takes);
    self->known[place].takes.is_pure &=
        __fep_protection_of((uint64_t)format) == PROT_READ;
  }
  return &self->known[place].takes;
}

// Returns the key's new end, or null. Room is left for the other arguments.
static uint64_t *add_string(uint64_t *end, const char *text) {
  const uint64_t *limit = self->key + MAX_KEY_WORDS - FEP_MAX_ARGUMENTS;
  for (size_t i = 0; end < limit; i++) {
    const uint64_t address = (uint64_t)text + i;
    if ((i == 0 || address % FEP_PAGE_SIZE == 0) &&
        !__fep_protection_of(address))
      return NULL;
    *end = (i % 8 ? *end : 0) | (uint64_t)(uint8_t)text[i] << 8 * (i % 8);
    if (!text[i])
      return end + 1;
    end += i % 8 == 7;
  }
  return NULL;
}

static size_t make_key(struct call *call) {
  const struct fep_conversions *takes = conversions_of(call->format);
  if (!takes->is_pure)
    return 0;
  uint64_t *end = self->key;
  *end++ = (uint64_t)call->format | (uint64_t)fep_rounding_mode() << 56;
  // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): `print` starts it.
  for (size_t i = 0; end && i < takes->count; i++)
    if (takes->kinds[i] == FEP_DOUBLE)
      *end++ = fep_real(FEP_F64, va_arg(call->arguments, double)).bits;
    else if (takes->kinds[i] == FEP_STRING)
      end = add_string(end, va_arg(call->arguments, const char *));
    else
      *end++ = va_arg(call->arguments, uint64_t) &
               (takes->kinds[i] == FEP_INT ? UINT32_MAX : UINT64_MAX);
  // NOLINTEND(clang-analyzer-valist.Uninitialized)
  return end ? end - self->key : 0;
}

static const struct text *find_text(size_t words) {
  uint64_t hash = 0;
  for (size_t i = 0; i < words; i++)
    hash = (hash ^ hash >> 32 ^ self->key[i] ^ self->key[i] >> 32) * golden;
  self->slot = &self->texts[hash >> (64 - TEXT_BITS)];
  const struct text *text = (const struct text *)(self->store + *self->slot);
  if (text->key_words != words)
    return NULL;
  for (size_t i = 0; i < words; i++)
    if (text->words[i] != self->key[i])
      return NULL;
  return text;
}

// Only a stream that is fully buffered, and being written with bytes, has room.
static void recall(void *argument) {
  struct call *call = argument;
  FILE *stream = call->stream;
  self->key_words = 0;
  if (!__fep_protection_of((uint64_t)stream) || stream->_mode >= 0 ||
      stream->_IO_write_base >= stream->_IO_write_end ||
      stream->_IO_write_ptr > stream->_IO_write_end)
    return;
  const size_t words = make_key(call);
  const struct text *text = words ? find_text(words) : NULL;
  if (!text) {
    self->key_words = words;
    self->start = stream->_IO_write_ptr;
    self->steps_left = __fep_steps_left();
    return;
  }
  const char *bytes = (const char *)(text->words + words);
  const size_t room = stream->_IO_write_end - stream->_IO_write_ptr;
  const size_t fits = text->size < room ? text->size : room;
  fep_copy_few(stream->_IO_write_ptr, bytes, fits);
  stream->_IO_write_ptr += fits;
  call->size = (int)text->size;
  call->overflow = (int)(text->size - fits);
  if (call->overflow)
    fep_copy(call->rest, bytes + fits, call->overflow);
}

// The text is in the stream's buffer: at its end and then its start, if it was
// flushed on the way.
static void learn(void *argument) {
  const struct call *call = argument;
  const FILE *stream = call->stream;
  const size_t words = self->key_words, size = call->size;
  const size_t room = stream->_IO_write_end - self->start;
  const size_t head = size < room ? size : room;
  const char *end =
      head < size ? stream->_IO_write_base + (size - head) : self->start + size;
  const size_t needed = 2 + words + size / 8;
  self->key_words = 0;
  if (!words || size > MAX_TEXT || self->steps_left != __fep_steps_left() ||
      stream->_IO_write_ptr != end || self->start < stream->_IO_write_base ||
      (head < size && end > self->start) ||
      self->stored_words + needed > STORE_WORDS)
    return;
  *self->slot = self->stored_words;
  struct text *text = (struct text *)(self->store + self->stored_words);
  self->stored_words += needed;
  *text = (struct text){words, size};
  fep_copy(text->words, self->key, words * sizeof *self->key);
  char *bytes = (char *)(text->words + words);
  fep_copy(bytes, self->start, head);
  fep_copy(bytes + head, stream->_IO_write_base, size - head);
}

static int print(void *stream, const char *format, ...) {
  struct call call;
  call.stream = stream;
  call.format = format;
  call.size = -1;
  va_start(call.arguments, format);
  __fep_enter(recall, &call);
  va_end(call.arguments);
  if (call.size >= 0) {
    for (int i = 0; i < call.overflow; i++)
      if (__putc_unlocked_body(call.rest[i], call.stream) == EOF)
        return -1;
    return call.size;
  }
  va_start(call.arguments, format);
  call.size = _IO_vfprintf(stream, format, call.arguments);
  va_end(call.arguments);
  __fep_enter(learn, &call);
  return call.size;
}

void __fep_take_printing(struct fep_unit *unit) {
  if (!unit->vfprintf || unit->vfprintf != _IO_vfprintf || !__overflow ||
      (unit->printf && unit->printf != _IO_printf) ||
      (unit->fprintf && unit->fprintf != _IO_fprintf))
    return;
  if (!self->store) {
    self->store = __fep_allocate(STORE_WORDS * sizeof *self->store);
    self->stored_words = 1;
  }
  unit->print = print;
}

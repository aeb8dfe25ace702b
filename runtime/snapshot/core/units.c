#include "runtime/snapshot/core/units.h"

#include "runtime/snapshot/shortcuts/scouts_reads.h"

enum { MAX_UNITS = 4096, MAX_SITES = 1 << 21 };

struct units {
  size_t count;
  struct fep_scratch room;
  struct {
    struct fep_unit *real;
    uint32_t site_count;
    struct fep_calls *calls; // For each site.
    struct fep_unit copy;
  } all[MAX_UNITS];
};

FEP_STATE(FEP_UNITS_AREA, struct units);

const struct fep_unit *__fep_keep_unit(struct fep_unit *unit) {
  size_t index = 0;
  while (index < self->count && self->all[index].real != unit)
    index++;
  if (index == MAX_UNITS)
    fep_doubt(FEP_NO_ROOM);
  unit->index = index;
  if (index == self->count) {
    if (index == 0)
      self->room = fep_make_scratch(MAX_SITES * sizeof(struct fep_calls));
    const uint32_t sites = unit->tables->site_count;
    self->all[index].calls =
        fep_take(&self->room, sites * sizeof(struct fep_calls));
    self->all[index].real = unit;
    self->all[index].site_count = sites;
    fep_copy(&self->all[index].copy, unit, sizeof *unit);
    self->count++;
  }
  return &self->all[index].copy;
}

const struct fep_unit *__fep_copy_of(const struct fep_unit *unit,
                                     uint32_t site) {
  const uint64_t index = unit->index;
  if (index >= self->count || self->all[index].real != unit ||
      site >= self->all[index].site_count)
    fep_doubt(FEP_DAMAGED);
  return &self->all[index].copy;
}

struct fep_calls *__fep_calls_of(const struct fep_unit *copy, uint32_t site) {
  return &self->all[copy->index].calls[site];
}

void __fep_open_all_gates(const struct fep_group *group) {
  for (size_t i = 0; i < self->count; i++)
    __fep_open_gates(group, &self->all[i].copy, fep_clock->epoch);
}

void __fep_take_comparing(void) {
  for (size_t i = 0; i < self->count; i++)
    self->all[i].real->compare = __fep_compare;
}

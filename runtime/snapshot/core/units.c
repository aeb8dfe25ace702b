#include "runtime/snapshot/core/units.h"

struct units {
  size_t count;
  uint32_t site_count; // In all of them.
  struct {
    struct fep_unit *real;
    uint32_t site_count;
    fep_site_id first_id;
    struct fep_unit copy;
  } all[FEP_MAX_UNITS];
};

FEP_STATE(FEP_UNITS_AREA, struct units);

const struct fep_unit *__fep_keep_unit(struct fep_unit *unit) {
  size_t index = 0;
  while (index < self->count && self->all[index].real != unit)
    index++;
  if (index == FEP_MAX_UNITS)
    fep_doubt(FEP_NO_ROOM);
  unit->index = index;
  if (index == self->count) {
    const uint32_t sites = unit->tables->site_count;
    if (sites >= FEP_SITE_IDS - self->site_count)
      fep_doubt(FEP_NO_ROOM);
    self->all[index].first_id = FEP_NO_SITE + 1 + self->site_count;
    self->site_count += sites;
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

struct fep_unit *__fep_programs_unit(size_t index) {
  return index < self->count ? self->all[index].real : NULL;
}

fep_site_id __fep_id_of(const struct fep_unit *copy, uint32_t site) {
  return self->all[copy->index].first_id + site;
}

void __fep_open_all_latches(const struct fep_group *group) {
  for (size_t i = 0; i < self->count; i++)
    __fep_open_latches(group, &self->all[i].copy, fep_clock->epoch);
}

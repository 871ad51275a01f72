#ifndef TARDY_SEGMENT_H
#define TARDY_SEGMENT_H

#include "../tardy.h"
#include "pages.h"

struct tardy_segment {
  size_t size; /* Of the whole reservation. */
  size_t stride; /* From one area to the next. */
  uint32_t copies, capacity, used;
  uint32_t max_cells, cells;
  uint32_t sealed_areas; /* One bit for each. */
};

/* The header and its guard come first. */
static inline uint8_t *area_of(const tardy_segment *segment, uint32_t area) {
  return (uint8_t *)segment + 2 * PAGE_BYTES + area * segment->stride;
}

#endif

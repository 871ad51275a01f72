#include "segment.h"

#include "bytes.h"
#include "sha256.h"

static uint32_t area_count(const tardy_segment *segment) { return segment->copies + (segment->max_cells > 0); }

static size_t used_bytes(const tardy_segment *segment, uint32_t area) {
  return area < segment->copies ? segment->used : (size_t)segment->cells * TARDY_DIGEST_BYTES;
}

static size_t used_pages(const tardy_segment *segment, uint32_t area) {
  return round_up(used_bytes(segment, area), PAGE_BYTES);
}

/* Only the pages that hold the range change their protection. */
static bool protect_range(uint8_t *start, size_t length, bool writable) {
  size_t lead = (uintptr_t)start % PAGE_BYTES;
  return length == 0 || pages_protect(start - lead, round_up(lead + length, PAGE_BYTES), writable);
}

static bool write_range(uint8_t *to, const uint8_t *from, size_t length) {
  if (!protect_range(to, length, true)) return false;
  copy_bytes(to, from, length);
  return protect_range(to, length, false);
}

static bool unseal_area(tardy_segment *segment, uint32_t area) {
  if (!(segment->sealed_areas >> area & 1)) return true;
  if (!pages_unseal(area_of(segment, area), used_pages(segment, area))) return false;
  segment->sealed_areas &= ~(1u << area);
  return true;
}

static bool seal_area(tardy_segment *segment, uint32_t area) {
  if (segment->sealed_areas >> area & 1) return true;
  uint8_t *start = area_of(segment, area);
  size_t size = used_pages(segment, area);
  if (size == 0 || !pages_protect(start, size, false) || !pages_seal(start, size)) return false;
  segment->sealed_areas |= 1u << area;
  return true;
}

tardy_segment *tardy_segment_new(uint32_t copies, uint32_t capacity, uint32_t digests) {
  if (copies == 0 || copies > TARDY_MAX_COPIES || capacity == 0) return NULL;
  size_t copy_size = round_up(capacity, PAGE_BYTES);
  size_t digest_size = round_up((size_t)digests * TARDY_DIGEST_BYTES, PAGE_BYTES);
  size_t stride = copy_size + PAGE_BYTES;
  size_t size = 2 * PAGE_BYTES + copies * stride + (digests > 0 ? digest_size + PAGE_BYTES : 0);
  uint8_t *start = pages_reserve(size);
  if (!start) return NULL;

  tardy_segment *segment = (tardy_segment *)start;
  bool ready = pages_protect(start, PAGE_BYTES, true);
  if (ready) {
    segment->size = size;
    segment->stride = stride;
    segment->copies = copies;
    segment->capacity = capacity;
    segment->max_cells = digests;
  }
  for (uint32_t area = 0; ready && area < area_count(segment); area++) {
    ready = pages_protect(area_of(segment, area), area < copies ? copy_size : digest_size, false);
  }
  if (!ready) pages_release(start, size);
  return ready ? segment : NULL;
}

tardy_segment *tardy_segment_draft(uint32_t capacity) {
  tardy_segment *segment = tardy_segment_new(1, capacity, 0);
  if (!segment) return NULL;
  segment->used = capacity;
  if (protect_range(area_of(segment, 0), capacity, true)) return segment;
  tardy_segment_free(segment);
  return NULL;
}

uint8_t *tardy_segment_area(const tardy_segment *segment, uint32_t area) {
  return area < area_count(segment) ? area_of(segment, area) : NULL;
}

static bool append_digests(tardy_segment *segment, const uint8_t *cells, const uint32_t *lengths, uint32_t count) {
  uint8_t *digests = area_of(segment, segment->copies) + used_bytes(segment, segment->copies);
  size_t size = (size_t)count * TARDY_DIGEST_BYTES;
  if (!protect_range(digests, size, true)) return false;
  for (size_t cell = 0; cell < count; cell++) {
    sha256(cells, lengths[cell], digests + cell * TARDY_DIGEST_BYTES);
    cells += round_up(lengths[cell], TARDY_CELL_ALIGN);
  }
  return protect_range(digests, size, false);
}

int32_t tardy_segment_append(tardy_segment *segment, const uint8_t *cells, const uint32_t *lengths, uint32_t count) {
  size_t size = 0;
  for (size_t cell = 0; cell < count; cell++) size += round_up(lengths[cell], TARDY_CELL_ALIGN);
  bool hashed = segment->max_cells > 0;
  if (size > segment->capacity - segment->used) return TARDY_OUT_OF_RANGE;
  if (hashed && count > segment->max_cells - segment->cells) return TARDY_OUT_OF_RANGE;

  for (uint32_t area = 0; area < area_count(segment); area++) {
    if (!unseal_area(segment, area)) return TARDY_NO_MEMORY;
  }
  for (uint32_t copy = 0; copy < segment->copies; copy++) {
    if (!write_range(area_of(segment, copy) + segment->used, cells, size)) return TARDY_NO_MEMORY;
  }
  if (hashed && !append_digests(segment, cells, lengths, count)) return TARDY_NO_MEMORY;
  segment->used += (uint32_t)size;
  segment->cells += count;
  return TARDY_OK;
}

int32_t tardy_segment_patch(tardy_segment *segment, uint32_t area, uint32_t offset, const uint8_t *bytes,
                            uint32_t length) {
  if (area >= area_count(segment) || (size_t)offset + length > used_bytes(segment, area)) return TARDY_OUT_OF_RANGE;
  bool was_sealed = segment->sealed_areas >> area & 1;
  if (!unseal_area(segment, area) || !write_range(area_of(segment, area) + offset, bytes, length)) {
    return TARDY_NO_MEMORY;
  }
  if (was_sealed) seal_area(segment, area);
  return TARDY_OK;
}

int32_t tardy_segment_seal(tardy_segment *segment) {
  bool all = true;
  for (uint32_t area = 0; area < area_count(segment); area++) all &= seal_area(segment, area);
  return all;
}

void tardy_segment_discard(tardy_segment *segment) {
  pages_discard((uint8_t *)segment + PAGE_BYTES, segment->size - PAGE_BYTES);
  segment->capacity = segment->used = segment->cells = segment->sealed_areas = 0;
}

void tardy_segment_free(tardy_segment *segment) { pages_release((uint8_t *)segment, segment->size); }

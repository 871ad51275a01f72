#include "bytes.h"
#include "segment.h"
#include "sha256.h"

static bool passes(const tardy_read *read, const uint8_t *digest) {
  const tardy_segment *segment = (const tardy_segment *)(uintptr_t)(int64_t)read->segment;
  const uint8_t *bytes = (const uint8_t *)(read + 1);
  if (segment->max_cells == 0 || read->index >= segment->cells) return false;
  if ((size_t)read->offset + read->length > segment->used) return false;

  const uint8_t *expected = area_of(segment, segment->copies) + (size_t)read->index * TARDY_DIGEST_BYTES;
  bool good = same_bytes(digest, expected, TARDY_DIGEST_BYTES);
  /* One dissenting copy fails the read, so that it is repaired before a second one can join it. */
  for (uint32_t copy = 0; copy < segment->copies; copy++) {
    good &= same_bytes(bytes, area_of(segment, copy) + read->offset, read->length);
  }
  return good;
}

int32_t tardy_check_reads(tardy_segment *log, uint32_t used) {
  if (used > log->capacity) return TARDY_OUT_OF_RANGE;
  uint8_t *entries = area_of(log, 0);
  int32_t failures = 0;
  for (size_t at = 0; at < used;) {
    const uint8_t *messages[SHA256_BATCH];
    uint32_t lengths[SHA256_BATCH];
    uint8_t digests[SHA256_BATCH * TARDY_DIGEST_BYTES];
    size_t count = 0;
    for (; count < SHA256_BATCH && at < used; count++) {
      if (used - at < sizeof(tardy_read)) return TARDY_OUT_OF_RANGE;
      lengths[count] = ((const tardy_read *)(entries + at))->length;
      messages[count] = entries + at + sizeof(tardy_read);
      at += sizeof(tardy_read) + round_up(lengths[count], TARDY_CELL_ALIGN);
      if (at > used) return TARDY_OUT_OF_RANGE;
    }
    sha256_batch(messages, lengths, count, digests);
    for (size_t entry = 0; entry < count; entry++) {
      const tardy_read *read = (const tardy_read *)messages[entry] - 1;
      if (passes(read, digests + entry * TARDY_DIGEST_BYTES)) continue;
      /* A tag is shorter than an entry, so this overwrites only entries that are done. */
      __builtin_memcpy(entries + sizeof read->tag * (size_t)failures++, &read->tag, sizeof read->tag);
    }
  }
  return failures;
}

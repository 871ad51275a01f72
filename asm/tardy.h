/* Protected memory and SHA-256. On Linux this needs no libc. Nothing here may be called from two threads at once. */
#ifndef TARDY_H
#define TARDY_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define TARDY_API __declspec(dllexport)
#else
#define TARDY_API __attribute__((visibility("default")))
#endif

#define TARDY_DIGEST_BYTES 32
#define TARDY_MAX_COPIES 16
/* Cells start on multiples of this, so that a number can be read in place. */
#define TARDY_CELL_ALIGN 8

enum tardy_status { TARDY_OK = 0, TARDY_NO_MEMORY = -1, TARDY_OUT_OF_RANGE = -2 };
enum tardy_engine { TARDY_PORTABLE = 0, TARDY_SHA_NI = 1, TARDY_ARMV8 = 2 };

/* The fastest engine that this CPU has. It is the one in use until tardy_sha256_use says otherwise. */
TARDY_API int32_t tardy_sha256_best(void);
/* TARDY_OUT_OF_RANGE if the CPU lacks the engine. */
TARDY_API int32_t tardy_sha256_use(int32_t engine);
/* Hashes `count` messages of `length` bytes that lie end to end, and writes their digests end to end. */
TARDY_API void tardy_sha256(const uint8_t *messages, uint32_t length, uint32_t count, uint8_t *digests);

/*
 * An arena of packed, read-only cells. Each area is a mapping of its own between guard pages:
 *
 *   header | guard | copy 0 | guard | ... | copy n-1 | guard | digests | guard
 *
 * Areas 0 to n-1 are the copies, and area n holds the digest of each cell.
 */
typedef struct tardy_segment tardy_segment;

/* `digests` is the most cells that it may hold, or 0 to keep no digests. NULL if there is no memory. */
TARDY_API tardy_segment *tardy_segment_new(uint32_t copies, uint32_t capacity, uint32_t digests);
/* One writable copy with no digests, which stays writable until it is sealed. */
TARDY_API tardy_segment *tardy_segment_draft(uint32_t capacity);
TARDY_API uint8_t *tardy_segment_area(const tardy_segment *segment, uint32_t area);
/* Adds cells to every copy. In `cells`, each is padded to TARDY_CELL_ALIGN. A sealed segment is unsealed. */
TARDY_API int32_t tardy_segment_append(tardy_segment *segment, const uint8_t *cells, const uint32_t *lengths,
                                       uint32_t count);
/* Overwrites used bytes of one area, to repair it. A sealed segment is sealed again afterwards. */
TARDY_API int32_t tardy_segment_patch(tardy_segment *segment, uint32_t area, uint32_t offset, const uint8_t *bytes,
                                      uint32_t length);
/* 1 if the used pages are now write-sealed; 0 if the system can only make them read-only. */
TARDY_API int32_t tardy_segment_seal(tardy_segment *segment);
/* Gives the memory back but keeps the addresses, which then read as zeros, so that a stale view cannot fault. */
TARDY_API void tardy_segment_discard(tardy_segment *segment);
TARDY_API void tardy_segment_free(tardy_segment *segment);

/* One entry of a read log. The bytes that were read follow it, padded to TARDY_CELL_ALIGN. */
typedef struct tardy_read {
  double segment; /* The address, as JavaScript holds it. */
  uint32_t offset;
  uint32_t length;
  uint32_t index; /* The cell's place among its segment's digests. */
  uint32_t tag;
} tardy_read;

/*
 * Checks the first `used` bytes of a draft segment as a read log: what was read must have the cell's digest, and every
 * copy must equal it. Returns how many entries failed, and leaves their tags at the start of the log.
 */
TARDY_API int32_t tardy_check_reads(tardy_segment *log, uint32_t used);

#endif

#ifndef TARDY_SHA256_H
#define TARDY_SHA256_H

#include <stddef.h>
#include <stdint.h>

#define SHA256_BLOCK_BYTES 64
#define SHA256_BATCH 16

extern const uint32_t SHA256_ROUND_CONSTANTS[64];
static const uint32_t SHA256_START[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                         0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

void sha256(const uint8_t *message, size_t length, uint8_t *digest);
/* Hashes up to SHA256_BATCH messages, faster than one by one if they are short. The digests lie end to end. */
void sha256_batch(const uint8_t *const *messages, const uint32_t *lengths, size_t count, uint8_t *digests);

/* Each architecture supplies these two. The first gives its tardy_engine, or TARDY_PORTABLE if this CPU lacks it. */
int32_t sha256_hardware(void);
void sha256_compress_hardware(uint32_t state[8], const uint8_t *blocks, size_t count);
#ifdef __x86_64__
/* Two messages of one padded block each. */
void sha256_two_blocks_hardware(uint32_t states[16], const uint8_t *blocks);
#endif

#endif

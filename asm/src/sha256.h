#ifndef TARDY_SHA256_H
#define TARDY_SHA256_H

#include <stddef.h>
#include <stdint.h>

#define SHA256_BLOCK_BYTES 64

extern const uint32_t SHA256_ROUND_CONSTANTS[64];

void sha256(const uint8_t *message, size_t length, uint8_t *digest);

/* Each architecture supplies these two. The first gives its tardy_engine, or TARDY_PORTABLE if this CPU lacks it. */
int32_t sha256_hardware(void);
void sha256_compress_hardware(uint32_t state[8], const uint8_t *blocks, size_t count);

#endif

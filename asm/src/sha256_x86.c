#include "sha256.h"

#ifdef __x86_64__
#include "../tardy.h"

typedef uint32_t words __attribute__((vector_size(16), aligned(1), may_alias));

/* Assembly in place of intrinsics, whose headers bring in libc's. Operands are in AT&T order: the target is last. */
#define APPLY(instruction, source, target) __asm__(instruction " %1, %0" : "+x"(target) : "x"(source))
#define TWO_ROUNDS(sums, other, target) __asm__("sha256rnds2 %2, %1, %0" : "+x"(target) : "x"(other), "Yz"(sums))

static void cpuid(uint32_t leaf, uint32_t out[4]) {
  __asm__("cpuid" : "=a"(out[0]), "=b"(out[1]), "=c"(out[2]), "=d"(out[3]) : "a"(leaf), "c"(0));
}

int32_t sha256_hardware(void) {
  uint32_t highest[4], basic[4], extended[4];
  cpuid(0, highest);
  if (highest[0] < 7) return TARDY_PORTABLE;
  cpuid(1, basic);
  cpuid(7, extended);
  uint32_t ssse3 = basic[2] >> 9 & 1, sha = extended[1] >> 29 & 1;
  return ssse3 && sha ? TARDY_SHA_NI : TARDY_PORTABLE;
}

/* The instructions keep the state in this order, with the first letter in the highest lane. */
typedef struct {
  words abef, cdgh, w[4];
} lane;

#define INLINE static inline __attribute__((always_inline))

INLINE void load_state(lane *to, const uint32_t state[8]) {
  to->abef = (words){state[5], state[4], state[1], state[0]};
  to->cdgh = (words){state[7], state[6], state[3], state[2]};
}

INLINE void store_state(uint32_t state[8], words abef, words cdgh) {
  *(words *)state = (words){abef[3], abef[2], cdgh[3], cdgh[2]};
  *(words *)(state + 4) = (words){abef[1], abef[0], cdgh[1], cdgh[0]};
}

INLINE void four_rounds(lane *at, const uint8_t *block, int group) {
  const words big_endian = {0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f};
  words next;
  if (group < 4) {
    next = ((const words *)block)[group];
    APPLY("pshufb", big_endian, next);
  } else {
    words seven_back = at->w[(group - 1) % 4];
    next = at->w[group % 4];
    APPLY("sha256msg1", at->w[(group - 3) % 4], next);
    APPLY("palignr $4,", at->w[(group - 2) % 4], seven_back);
    next += seven_back;
    APPLY("sha256msg2", at->w[(group - 1) % 4], next);
  }
  at->w[group % 4] = next;
  words sums = next + ((const words *)SHA256_ROUND_CONSTANTS)[group];
  TWO_ROUNDS(sums, at->abef, at->cdgh);
  APPLY("pshufd $14,", sums, sums);
  TWO_ROUNDS(sums, at->cdgh, at->abef);
}

void sha256_compress_hardware(uint32_t state[8], const uint8_t *blocks, size_t count) {
  lane only;
  load_state(&only, state);
  for (; count > 0; count--, blocks += SHA256_BLOCK_BYTES) {
    words abef = only.abef, cdgh = only.cdgh;
#pragma GCC unroll 16
    for (int group = 0; group < 16; group++) four_rounds(&only, blocks, group);
    only.abef += abef;
    only.cdgh += cdgh;
  }
  store_state(state, only.abef, only.cdgh);
}

/* Each round waits for the one before, so a second message fits in the gaps. */
void sha256_two_blocks_hardware(uint32_t states[16], const uint8_t *blocks) {
  lane first, second;
  load_state(&first, SHA256_START);
  load_state(&second, SHA256_START);
  words abef = first.abef, cdgh = first.cdgh;
#pragma GCC unroll 16
  for (int group = 0; group < 16; group++) {
    four_rounds(&first, blocks, group);
    four_rounds(&second, blocks + SHA256_BLOCK_BYTES, group);
  }
  store_state(states, first.abef + abef, first.cdgh + cdgh);
  store_state(states + 8, second.abef + abef, second.cdgh + cdgh);
}
#endif

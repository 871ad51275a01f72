/* SHA-256, as in FIPS 180-4. */
#include "sha256.h"

#include "../tardy.h"
#include "bytes.h"

/* The first 32 bits of the fractions of the cube roots of the first 64 primes. */
const uint32_t SHA256_ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static inline uint32_t rotate(uint32_t word, int by) { return word >> by | word << (32 - by); }

static void compress_portable(uint32_t state[8], const uint8_t *blocks, size_t count) {
  for (; count > 0; count--, blocks += SHA256_BLOCK_BYTES) {
    uint32_t w[64];
    for (int t = 0; t < 16; t++) {
      const uint8_t *at = blocks + 4 * t;
      w[t] = (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
    }
    for (int t = 16; t < 64; t++) {
      uint32_t far = rotate(w[t - 15], 7) ^ rotate(w[t - 15], 18) ^ w[t - 15] >> 3;
      uint32_t near = rotate(w[t - 2], 17) ^ rotate(w[t - 2], 19) ^ w[t - 2] >> 10;
      w[t] = w[t - 16] + far + w[t - 7] + near;
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int t = 0; t < 64; t++) {
      uint32_t first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) +
                       SHA256_ROUND_CONSTANTS[t] + w[t];
      uint32_t second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g, g = f, f = e, e = d + first;
      d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
  }
}

static void (*compress)(uint32_t state[8], const uint8_t *blocks, size_t count);

int32_t tardy_sha256_best(void) { return sha256_hardware(); }

int32_t tardy_sha256_use(int32_t engine) {
  if (engine != TARDY_PORTABLE && engine != sha256_hardware()) return TARDY_OUT_OF_RANGE;
  compress = engine == TARDY_PORTABLE ? compress_portable : sha256_compress_hardware;
  return TARDY_OK;
}

/* The padding is one bit, zeros, and the length in bits, so a block has room for this much of a message. */
#define LAST_BLOCK_BYTES (SHA256_BLOCK_BYTES - 9)

/* Writes the message's last bytes and its padding, and returns how many blocks they fill. */
static inline size_t pad(const uint8_t *message, size_t length, uint8_t *tail) {
  size_t rest = length % SHA256_BLOCK_BYTES;
  size_t size = rest <= LAST_BLOCK_BYTES ? SHA256_BLOCK_BYTES : 2 * SHA256_BLOCK_BYTES;
  for (size_t at = 0; at < SHA256_BLOCK_BYTES; at += 8) store64(tail + at, 0);
  for (size_t at = SHA256_BLOCK_BYTES; at < size; at += 8) store64(tail + at, 0);
  copy_bytes(tail, message + length - rest, rest);
  tail[rest] = 0x80;
  store64(tail + size - 8, __builtin_bswap64((uint64_t)length * 8));
  return size / SHA256_BLOCK_BYTES;
}

static inline void write_digest(const uint32_t state[8], uint8_t *digest) {
  for (int word = 0; word < 8; word += 2) {
    store64(digest + 4 * word, __builtin_bswap64((uint64_t)state[word] << 32 | state[word + 1]));
  }
}

void sha256(const uint8_t *message, size_t length, uint8_t *digest) {
  if (!compress) tardy_sha256_use(sha256_hardware());
  uint32_t state[8];
  uint8_t tail[2 * SHA256_BLOCK_BYTES];
  __builtin_memcpy(state, SHA256_START, sizeof state);
  if (length >= SHA256_BLOCK_BYTES) compress(state, message, length / SHA256_BLOCK_BYTES);
  compress(state, tail, pad(message, length, tail));
  write_digest(state, digest);
}

void sha256_batch(const uint8_t *const *messages, const uint32_t *lengths, size_t count, uint8_t *digests) {
  size_t done = 0;
#ifdef __x86_64__
  uint8_t blocks[(SHA256_BATCH + 1) * SHA256_BLOCK_BYTES];
  size_t padded = 0;
  for (; compress == sha256_compress_hardware && padded < count && lengths[padded] <= LAST_BLOCK_BYTES; padded++) {
    pad(messages[padded], lengths[padded], blocks + padded * SHA256_BLOCK_BYTES);
  }
  for (; done + 2 <= padded; done += 2) {
    uint32_t states[16];
    sha256_two_blocks_hardware(states, blocks + done * SHA256_BLOCK_BYTES);
    write_digest(states, digests + done * TARDY_DIGEST_BYTES);
    write_digest(states + 8, digests + (done + 1) * TARDY_DIGEST_BYTES);
  }
#endif
  for (; done < count; done++) sha256(messages[done], lengths[done], digests + done * TARDY_DIGEST_BYTES);
}

void tardy_sha256(const uint8_t *messages, uint32_t length, uint32_t count, uint8_t *digests) {
  for (size_t at = 0; at < count; at++) sha256(messages + at * length, length, digests + at * TARDY_DIGEST_BYTES);
}

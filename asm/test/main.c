/* The library's own tests. They use libc; the library does not. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "../tardy.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

static int passed, failed;

#define CHECK(condition) \
  ((condition) ? (void)passed++ : (void)(failed++, fprintf(stderr, "line %d: %s\n", __LINE__, #condition)))

/* Asks the kernel to write, which gives an error where the CPU would give a fault. */
static bool write_is_refused(uint8_t *to) {
#ifdef _WIN32
  uint8_t byte = *to;
  return !ReadProcessMemory(GetCurrentProcess(), &byte, to, 1, NULL);
#else
  int ends[2];
  if (pipe(ends) != 0 || write(ends[1], to, 1) != 1) return false;
  bool refused = read(ends[0], to, 1) < 0 && errno == EFAULT;
  close(ends[0]);
  close(ends[1]);
  return refused;
#endif
}

static bool hashes_to(const void *message, size_t length, const char *expected) {
  uint8_t digest[TARDY_DIGEST_BYTES];
  char hex[2 * TARDY_DIGEST_BYTES + 1];
  tardy_sha256(message, (uint32_t)length, 1, digest);
  for (size_t at = 0; at < sizeof digest; at++) snprintf(hex + 2 * at, 3, "%02x", digest[at]);
  return strcmp(hex, expected) == 0;
}

/* The examples of FIPS 180-2, and the empty message. */
static void test_sha256(int32_t engine) {
  static char million[1000000];
  const char *two_blocks = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
  memset(million, 'a', sizeof million);
  CHECK(tardy_sha256_use(engine) == TARDY_OK);
  CHECK(hashes_to("", 0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"));
  CHECK(hashes_to("abc", 3, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
  CHECK(hashes_to(two_blocks, 56, "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"));
  CHECK(hashes_to(million, sizeof million, "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"));
}

static void test_engines_agree(void) {
  uint8_t message[301], portable[TARDY_DIGEST_BYTES], best[TARDY_DIGEST_BYTES];
  for (size_t at = 0; at < sizeof message; at++) message[at] = (uint8_t)(at * 151 + 7);
  for (uint32_t length = 0; length < sizeof message; length++) {
    tardy_sha256_use(TARDY_PORTABLE);
    tardy_sha256(message + 1, length, 1, portable);
    tardy_sha256_use(tardy_sha256_best());
    tardy_sha256(message + 1, length, 1, best);
    CHECK(memcmp(portable, best, sizeof best) == 0);
  }
  CHECK(tardy_sha256_use(9) == TARDY_OUT_OF_RANGE);
}

static const uint8_t CELLS[24] = "first\0\0\0the second one\0";
static const uint32_t LENGTHS[2] = {5, 14};

static void test_segment(void) {
  tardy_segment *segment = tardy_segment_new(3, 48, 8);
  CHECK(tardy_segment_append(segment, CELLS, LENGTHS, 2) == TARDY_OK);
  for (uint32_t area = 0; area < 4; area++) CHECK(write_is_refused(tardy_segment_area(segment, area)));
  CHECK(tardy_segment_area(segment, 4) == NULL);
  int32_t sealed = tardy_segment_seal(segment);
#ifdef __linux__
  CHECK(sealed == 1);
  CHECK(mprotect(tardy_segment_area(segment, 1), (size_t)getpagesize(), PROT_READ | PROT_WRITE) != 0);
#else
  CHECK(sealed == 0);
#endif
  CHECK(tardy_segment_append(segment, CELLS, LENGTHS, 2) == TARDY_OK);
  CHECK(tardy_segment_append(segment, CELLS, LENGTHS, 1) == TARDY_OUT_OF_RANGE);
  for (uint32_t copy = 0; copy < 3; copy++) {
    uint8_t *bytes = tardy_segment_area(segment, copy);
    CHECK(memcmp(bytes, CELLS, 24) == 0 && memcmp(bytes + 24, CELLS, 24) == 0 && write_is_refused(bytes + 24));
  }
  CHECK(tardy_segment_patch(segment, 0, 47, CELLS, 2) == TARDY_OUT_OF_RANGE);
  CHECK(tardy_segment_patch(segment, 4, 0, CELLS, 1) == TARDY_OUT_OF_RANGE);
  tardy_segment_discard(segment);
  CHECK(tardy_segment_area(segment, 2)[0] == 0);
  CHECK(tardy_segment_append(segment, CELLS, LENGTHS, 1) == TARDY_OUT_OF_RANGE);
  tardy_segment_free(segment);
}

static void test_limits(void) {
  CHECK(tardy_segment_new(0, 8, 0) == NULL);
  CHECK(tardy_segment_new(TARDY_MAX_COPIES + 1, 8, 0) == NULL);
  tardy_segment *segment = tardy_segment_new(TARDY_MAX_COPIES, 64, 1);
  CHECK(tardy_segment_append(segment, CELLS, LENGTHS, 2) == TARDY_OUT_OF_RANGE);
  CHECK(tardy_segment_append(segment, CELLS, LENGTHS, 1) == TARDY_OK);
  tardy_segment_free(segment);

  tardy_segment *draft = tardy_segment_draft(8);
  CHECK(!write_is_refused(tardy_segment_area(draft, 0)));
  tardy_segment_seal(draft);
  CHECK(write_is_refused(tardy_segment_area(draft, 0)));
  tardy_segment_free(draft);
}

/* Logs `bytes` as a read of the second cell, after a good read of the first. Gives the tag that failed, or 0. */
static uint32_t failing_tag(tardy_segment *log, tardy_segment *segment, const char *bytes, uint32_t index) {
  uint8_t *entries = tardy_segment_area(log, 0);
  double address = (double)(uintptr_t)segment;
  tardy_read reads[2] = {{address, 0, 5, 0, 11}, {address, 8, 14, index, 22}};
  memcpy(entries, &reads[0], sizeof reads[0]);
  memcpy(entries + 24, CELLS, 5);
  memcpy(entries + 32, &reads[1], sizeof reads[1]);
  memcpy(entries + 56, bytes, 14);
  uint32_t tag = 0;
  int32_t failures = tardy_check_reads(log, 72);
  CHECK(failures == 0 || failures == 1);
  if (failures > 0) memcpy(&tag, entries, sizeof tag);
  return tag;
}

static void test_reads(void) {
  tardy_segment *log = tardy_segment_draft(128), *segment = tardy_segment_new(3, 64, 8);
  tardy_segment_append(segment, CELLS, LENGTHS, 2);
  tardy_segment_seal(segment);
  CHECK(failing_tag(log, segment, "the second one", 1) == 0);
  CHECK(tardy_check_reads(log, 64) == TARDY_OUT_OF_RANGE);
  CHECK(tardy_check_reads(log, 136) == TARDY_OUT_OF_RANGE);
  CHECK(failing_tag(log, segment, "the second onE", 1) == 22);
  CHECK(failing_tag(log, segment, "the second one", 2) == 22);
  for (uint32_t area = 0; area < 4; area++) {
    uint32_t last = area < 3 ? 21 : 63;
    uint8_t good = tardy_segment_area(segment, area)[last], bad = good ^ 1;
    CHECK(tardy_segment_patch(segment, area, last, &bad, 1) == TARDY_OK);
    CHECK(failing_tag(log, segment, "the second one", 1) == 22);
    CHECK(tardy_segment_patch(segment, area, last, &good, 1) == TARDY_OK);
    CHECK(failing_tag(log, segment, "the second one", 1) == 0);
    CHECK(write_is_refused(tardy_segment_area(segment, area)));
  }
  tardy_segment_free(segment);
  tardy_segment_free(log);
}

int main(void) {
  printf("best engine %d\n", (int)tardy_sha256_best());
  test_sha256(TARDY_PORTABLE);
  test_sha256(tardy_sha256_best());
  test_engines_agree();
  test_segment();
  test_limits();
  test_reads();
  printf("%d checks passed\n", passed);
  return failed > 0;
}

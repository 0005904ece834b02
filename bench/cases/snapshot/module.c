// The least that a snapshot could cost: one memcpy within wasm, and the XXH32 of the copy.
#include <stdlib.h>
#include <string.h>
#include <tickwire.h>

TW_REQUEST(Load, "bench.load", (u8, bytes, list));
TW_REQUEST(Copy, "bench.copy");
TW_RESOURCE(Copied, (u32, size), (u32, checksum));

// A file's checksum covers all that follows it.
enum { CHECKED_FROM = 16 };

static const uint32_t p1 = 0x9E3779B1, p2 = 0x85EBCA77, p3 = 0xC2B2AE3D, p4 = 0x27D4EB2F,
                      p5 = 0x165667B1;

static uint32_t rotate(uint32_t bits, int by) { return bits << by | bits >> (32 - by); }

static uint32_t word(const uint8_t *at) {
  uint32_t bits;
  memcpy(&bits, at, sizeof bits);
  return bits;
}

static uint32_t absorb(uint32_t lane, const uint8_t *at) {
  return rotate(lane + word(at) * p2, 13) * p1;
}

static uint32_t xxh32(const uint8_t *bytes, uint32_t size) {
  uint32_t a = p1 + p2, b = p2, c = 0, d = 0 - p1, i = 0;
  for (; i + 16 <= size; i += 16) {
    a = absorb(a, bytes + i);
    b = absorb(b, bytes + i + 4);
    c = absorb(c, bytes + i + 8);
    d = absorb(d, bytes + i + 12);
  }
  uint32_t hash = size + (i ? rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18) : p5);
  for (; i + 4 <= size; i += 4) hash = rotate(hash + word(bytes + i) * p3, 17) * p4;
  for (; i < size; i++) hash = rotate(hash + bytes[i] * p5, 11) * p1;
  hash = (hash ^ hash >> 15) * p2;
  hash = (hash ^ hash >> 13) * p3;
  return hash ^ hash >> 16;
}

static uint8_t *original, *duplicate;
static uint32_t length;

static void load(tw_world *world, const Load *request, void *context) {
  length = request->bytes.count;
  original = malloc(length);
  duplicate = malloc(length);
  if (!original || !duplicate) abort();
  memcpy(original, request->bytes.items, length);
}

static void copy(tw_world *world, const Copy *request, void *context) {
  memcpy(duplicate, original, length);
  uint32_t checksum = xxh32(duplicate + CHECKED_FROM, length - CHECKED_FROM);
  tw_set_resource(world, Copied, .size = length, .checksum = checksum);
}

TW_MODULE(world) {
  tw_declare(world, Load, Copy, Copied);
  tw_listen(world, Load, load);
  tw_listen(world, Copy, copy);
}

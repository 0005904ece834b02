// The header that every file begins with.
#include "sim/file.h"

static const char magics[][4] = {{'T', 'W', 'S', 'N'}, {'T', 'W', 'L', 'G'}, {'T', 'W', 'R', 'C'}};

const char *tw_format_name(tw_format format) {
  static const char *const names[] = {"snapshot", "log", "recording"};
  return names[format];
}

static const uint32_t primes[] = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F, 0x165667B1};

static uint32_t turn(uint32_t bits, int by) { return bits << by | bits >> (32 - by); }

static uint32_t word_at(const uint8_t *at) {
  uint32_t word;
  memcpy(&word, at, sizeof word);
  return word;
}

// XXH32, with a seed of 0.
static __attribute__((noinline)) uint32_t checksum(const uint8_t *at, uint32_t size) {
  const uint8_t *end = at + size;
  uint32_t sum = primes[4];
  if (size >= 16) {
    uint32_t lanes[] = {primes[0] + primes[1], primes[1], 0, 0 - primes[0]};
    for (; end - at >= 16; at += 16) {
      for (int i = 0; i < 4; i++) {
        lanes[i] = turn(lanes[i] + word_at(at + 4 * i) * primes[1], 13) * primes[0];
      }
    }
    sum = turn(lanes[0], 1) + turn(lanes[1], 7) + turn(lanes[2], 12) + turn(lanes[3], 18);
  }
  sum += size;
  for (; end - at >= 4; at += 4) sum = turn(sum + word_at(at) * primes[2], 17) * primes[3];
  for (; at < end; at++) sum = turn(sum + *at * primes[4], 11) * primes[0];
  sum = (sum ^ sum >> 15) * primes[1];
  sum = (sum ^ sum >> 13) * primes[2];
  return sum ^ sum >> 16;
}

enum { CHECKED_FROM = offsetof(tw_file_header, types_at) };

void tw_write_header(tw_buffer *bytes, tw_format format, uint32_t types_at) {
  tw_file_header *header = bytes->data;
  *header =
      (tw_file_header){.version = TW_FORMAT_VERSION, .size = bytes->size, .types_at = types_at};
  memcpy(header->magic, magics[format], sizeof header->magic);
  header->checksum = checksum(tw_at(header, CHECKED_FROM), bytes->size - CHECKED_FROM);
}

static bool begins_as(tw_bytes file, tw_format format) {
  return !file.size || memcmp(file.data, magics[format], file.size < 4 ? file.size : 4) == 0;
}

TW_COLD bool tw_check_header(tw_base *base, tw_bytes file, tw_format format,
                             tw_file_header *header) {
  const char *name = tw_format_name(format);
  if (!file.data) file.size = 0;
  if (!begins_as(file, format)) {
    tw_format other = TW_SNAPSHOT;
    while (other <= TW_RECORDING && !begins_as(file, other)) other++;
    return tw_fail(base, TW_ERROR_WRONG_FORMAT, "This call takes a %s, but these bytes are %s %s.",
                   name, other <= TW_RECORDING ? "a" : "no",
                   other <= TW_RECORDING ? tw_format_name(other) : "Tickwire file");
  }
  *header = (tw_file_header){.version = TW_FORMAT_VERSION, .size = sizeof *header};
  if (file.size >= sizeof *header) memcpy(header, file.data, sizeof *header);
  if (!header->version || header->version > TW_FORMAT_VERSION) {
    return tw_fail(base, TW_ERROR_UNSUPPORTED_VERSION,
                   "The %s is in format %u, and this release reads 1 to %u. Upgrade Tickwire.",
                   name, header->version, TW_FORMAT_VERSION);
  }
  if (file.size < header->size) {
    return tw_fail(base, TW_ERROR_TRUNCATED_FILE,
                   "The %s is cut short: it has %u bytes, and needs %u.", name, file.size,
                   header->size);
  }
  return (file.size == header->size && header->types_at >= sizeof *header &&
          header->types_at <= file.size &&
          header->checksum == checksum(file.data + CHECKED_FROM, file.size - CHECKED_FROM)) ||
         tw_fail(
             base, TW_ERROR_CORRUPT_FILE,
             "The %s has been altered: its size or checksum is wrong. Store it as bytes, not text.",
             name);
}

void tw_free_bytes(tw_world *world, tw_bytes bytes) { tw_free(tw_base_of(world), bytes.data); }

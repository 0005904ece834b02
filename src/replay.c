// The program that tickwire_add_replay builds. It reruns a recording on a game's rules, natively.
#include "sim/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAME, DIFFERENT, UNUSABLE };

// Returns NULL, with errno set, if it cannot.
static uint8_t *read_file(const char *path, uint32_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  uint8_t *data = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
  if (data) *size = (uint32_t)fread(data, 1, (size_t)length, file);
  fclose(file);
  return data;
}

static int verify(tw_world *world) {
  if (tw_verify(world)) {
    printf("Verified to tick %u: hash %016" PRIx64 "\n", tw_playback(world).tick, tw_hash(world));
    return SAME;
  }
  const tw_difference difference = tw_playback(world).difference;
  if (!difference.found) return UNUSABLE;
  printf("Differs at tick %u", difference.tick);
  if (difference.entity) printf(", entity %u", difference.entity);
  if (difference.component) printf(", %s", difference.component);
  if (difference.field) printf(".%s", difference.field);
  printf("\n");
  return DIFFERENT;
}

// For a file that has none, this gives the default, and the playback says what is wrong.
static double step_of(tw_bytes file) {
  double step = 0;
  if (file.size >= sizeof(tw_file_header) + sizeof step)
    memcpy(&step, file.data + sizeof(tw_file_header), sizeof step);
  return step >= 1e-6 && step <= 1e6 ? step : 0;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: %s RECORDING\n", argv[0]);
    return UNUSABLE;
  }
  uint32_t size = 0;
  uint8_t *data = read_file(argv[1], &size);
  if (!data) {
    perror(argv[1]);
    return UNUSABLE;
  }
  // The world prints its own errors.
  const tw_bytes file = {data, size};
  tw_world *world = tw_create_world(&(tw_world_desc){.step = step_of(file)});
  if (world) tw_module(world);
  const int status = world && tw_start_playback(world, file) ? verify(world) : UNUSABLE;
  tw_destroy_world(world);
  free(data);
  return status;
}

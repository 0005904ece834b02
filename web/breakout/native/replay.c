// Reruns a replay that the page saved, on the same rules built natively: `replay FILE`.
#include "../schema.h"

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
    printf("Verified to tick %u: score %d, hash %016" PRIx64 "\n", tw_playback(world).tick,
           tw_resource(world, Score).total, tw_hash(world));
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

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: replay FILE\n");
    return UNUSABLE;
  }
  uint32_t size = 0;
  uint8_t *data = read_file(argv[1], &size);
  if (!data) {
    perror(argv[1]);
    return UNUSABLE;
  }
  // The world prints its own errors. It lacks the page's combo system, on which no rule depends.
  tw_world *world = tw_create_world(NULL);
  tw_module(world);
  const int status = tw_start_playback(world, (tw_bytes){data, size}) ? verify(world) : UNUSABLE;
  tw_destroy_world(world);
  free(data);
  return status;
}

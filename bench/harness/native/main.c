// Times a native side, and prints { samples, result } as JSON.
#include "side.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(int argc, char **argv) {
  long batches = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
  long operations = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
  if (batches < 1 || operations < 1) {
    fprintf(stderr, "Usage: %s BATCHES OPERATIONS\n", argv[0]);
    return EXIT_FAILURE;
  }
  side_set_up();
  printf("{\"samples\":[");
  for (long batch = 0; batch < batches; batch++) {
    double begin = nanoseconds();
    side_run((uint32_t)operations);
    double elapsed = nanoseconds() - begin;
    printf("%s%.0f", batch ? "," : "", elapsed);
  }
  printf("],\"result\":%" PRIu32 "}\n", side_result());
}

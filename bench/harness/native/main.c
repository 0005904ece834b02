// Times a native side, and prints { times, result } as JSON.
#include "side.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
  long batches = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
  long operations = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
  if (batches < 1 || operations < 1) {
    fprintf(stderr, "Usage: %s BATCHES OPERATIONS\n", argv[0]);
    return EXIT_FAILURE;
  }
  side_set_up();
  printf("{\"times\":[");
  for (long batch = 0; batch < batches; batch++) {
    double begin = milliseconds();
    side_run((uint32_t)operations);
    double elapsed = milliseconds() - begin;
    printf("%s%f", batch ? "," : "", elapsed);
  }
  printf("],\"result\":%" PRIu32 "}\n", side_result());
}

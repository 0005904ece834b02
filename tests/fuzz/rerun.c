// A target's main where there is no libFuzzer. It runs the seed and each file named, or with
// `--seed FILE` writes the seed there.
#include <stdio.h>
#include <stdlib.h>
#include <tickwire.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
tw_bytes seed(void);

static bool write_file(const char *path, tw_bytes bytes) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
  return fclose(file) == 0 && written;
}

static bool run_file(const char *path) {
  static uint8_t data[65536];
  fprintf(stderr, "%s\n", path);
  FILE *file = fopen(path, "rb");
  if (!file) return false;
  size_t size = fread(data, 1, sizeof data, file);
  return fclose(file) == 0 && LLVMFuzzerTestOneInput(data, size) == 0;
}

int main(int count, char **arguments) {
  tw_bytes valid = seed();
  bool passed = valid.data && LLVMFuzzerTestOneInput(valid.data, valid.size) == 0;
  if (count == 3 && strcmp(arguments[1], "--seed") == 0) {
    passed = passed && write_file(arguments[2], valid);
  } else {
    for (int i = 1; passed && i < count; i++) passed = run_file(arguments[i]);
  }
  free((void *)valid.data);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Turning the events that a reader has read into columns, for JS.
#include "wasm/host.h"

static uint32_t run_with(const tw_queue *batch, uint32_t row) {
  uint32_t low = 0;
  for (uint32_t high = tw_run_count(batch); high - low > 1;) {
    uint32_t middle = (low + high) / 2;
    *(tw_run_at(batch, middle)->first <= row ? &low : &high) = middle;
  }
  return low;
}

// Writes one field of the events from `row` up to `end`, side by side.
TW_EXPORT(void, gather_column, const tw_node *node, uint32_t offset, uint32_t size, uint32_t row,
          uint32_t end, char *out) {
  const tw_queue *batch = &node->reader->batch;
  for (uint32_t index = run_with(batch, row); row < end; index++) {
    const tw_run *run = tw_run_at(batch, index);
    uint32_t stride = run->channel->declared.type.size;
    uint32_t until = run->first + tw_run_length(batch, index);
    if (until > end) until = end;
    const char *from = tw_at(tw_run_payload(batch, run, row - run->first), offset);
    for (; size == 4 && row + 4 <= until; row += 4, out += 16) {
      for (size_t i = 0; i < 4; i++, from += stride) memcpy(out + 4 * i, from, 4);
    }
    for (; row < until; row++, out += size, from += stride) tw_copy_cell(out, from, size);
  }
}

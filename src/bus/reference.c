#include "bus/reference.h"

// `host_ref` is left out, so that it plays no part in comparing.
static const tw_field fields[] = {
    {"key", &tw_type_string, offsetof(tw_reference, key.string), sizeof(tw_string), 0,
     TW_HAS_SPANS},
    {"fingerprint", &tw_type_string, offsetof(tw_reference, fingerprint), sizeof(tw_string), 0,
     TW_HAS_SPANS},
    {"comparable", &tw_type_f64, offsetof(tw_reference, comparable), sizeof(double), 0, 0},
};

tw_channel *tw_open_reference_channel(tw_bus *bus, const char *name) {
  if (!tw_check_name(tw_bus_base(bus), name, TW_KIND_EVENT)) return NULL;
  size_t size = strlen(name) + 1;
  tw_channel *channel = tw_alloc(tw_bus_base(bus), sizeof *channel + size);
  if (!channel) return NULL;
  channel->declared.type = (tw_type){.name = memcpy(channel + 1, name, size),
                                     .kind = TW_KIND_EVENT,
                                     .size = sizeof(tw_reference),
                                     .field_count = sizeof fields / sizeof *fields,
                                     .fields = fields};
  channel->declared.flags = TW_BY_REFERENCE;
  tw_init_channel(&bus->schema, &channel->declared);
  return channel;
}

bool tw_close_reference_channel(tw_bus *bus, tw_channel *channel) {
  if (channel->listener_count || channel->kept_count) return false;
  for (const tw_frame *frame = tw_bus_base(bus)->frame; frame; frame = frame->parent) {
    if (frame->event == &channel->declared.type) return false;
  }
  tw_free(tw_bus_base(bus), channel);
  return true;
}

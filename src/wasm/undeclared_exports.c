// Events with no declaration. JS keeps their values, and the bus carries a stand-in, so that they
// are ordered, routed, posted and compared by the same code as any other event.
#include "wasm/host.h"

typedef struct stand_in {
  tw_opaque opaque;
  tw_string fingerprint; // the same for equal values
  double comparable;     // NaN, which equals nothing, if the value has no fingerprint
} stand_in;

_Static_assert(sizeof(stand_in) <= 64, "JS makes this much room for one");

// The token is left out, so that it plays no part in comparing.
static const tw_field fields[] = {
    {"key", &tw_type_string, offsetof(stand_in, opaque.key.string), sizeof(tw_string), 0,
     TW_HAS_SPANS},
    {"fingerprint", &tw_type_string, offsetof(stand_in, fingerprint), sizeof(tw_string), 0,
     TW_HAS_SPANS},
    {"comparable", &tw_type_f64, offsetof(stand_in, comparable), sizeof(double), 0, 0},
};

TW_EXPORT(const tw_type *, open_name, const char *name) {
  if (!tw_check_name(tw_base_of(world), name, TW_KIND_EVENT)) return NULL;
  size_t size = strlen(name) + 1;
  tw_channel *channel = tw_alloc(tw_base_of(world), sizeof *channel + size);
  if (!channel) return NULL;
  channel->declared.type = (tw_type){.name = memcpy(channel + 1, name, size),
                                     .kind = TW_KIND_EVENT,
                                     .size = sizeof(stand_in),
                                     .field_count = sizeof fields / sizeof *fields,
                                     .fields = fields};
  channel->declared.flags = TW_OPAQUE;
  channel->declared.link.hash = tw_hash_bytes(name, size - 1);
  tw_init_channel(&world->bus.schema, &channel->declared);
  return &channel->declared.type;
}

// Frees the name, unless it is in use.
TW_EXPORT(bool, close_name, const tw_type *type) {
  tw_channel *channel = tw_own_channel(type);
  if (channel->listener_count || channel->kept_count) return false;
  for (const tw_frame *frame = tw_base_of(world)->frame; frame; frame = frame->parent) {
    if (frame->event == type) return false;
  }
  tw_free(tw_base_of(world), channel);
  return true;
}

TW_EXPORT(void, refer, stand_in *out, uint32_t ref, const tw_string *key_text, double key,
          const tw_string *fingerprint) {
  *out = (stand_in){{ref, tw_key_from_host(key_text, key)},
                    fingerprint ? *fingerprint : (tw_string){0},
                    fingerprint ? 0 : NAN};
}

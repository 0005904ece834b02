// Secrets, for JS.
#include "wasm/host.h"

TW_EXPORT(void, declare_secret, const tw_type *type) {
  tw_declare_secret_types(world, (const tw_type *const[]){type, NULL});
}

TW_EXPORT(bool, is_secret, const tw_type *type) { return tw_declared_of(type)->secret; }

TW_EXPORT(bool, has_secrets) {
  bool found = false;
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_NAMED_KINDS) found |= declared->secret;
  return found;
}

TW_EXPORT(void, reveal, tw_entity entity, int32_t player) { tw_reveal(world, entity, player); }
TW_EXPORT(void, conceal, tw_entity entity, int32_t player) { tw_conceal(world, entity, player); }

TW_EXPORT(bool, is_revealed, tw_entity entity, int32_t player) {
  return tw_is_revealed(world, entity, player);
}

TW_EXPORT(void, seed_secretly, const void *key) {
  tw_set_random_key(world, key);
  world->random = 0;
}

TW_EXPORT(bool, is_keyed) { return world->random_key.present; }

// What passes between the core and JS. `npm run build:core` makes the TypeScript signatures in
// bindings/js/runtime/api.generated.ts from each TW_EXPORT in this folder.
//
// JS names a type by the address of the world's own tw_type, and gives C its objects as "refs":
// numbers that C retains and releases. They are the bus's tokens.
#ifndef TW_HOST_H
#define TW_HOST_H

#include "world/world.h"

#include <math.h>

// Raise this whenever an export or import changes.
enum { TW_ABI = 2 };

#pragma clang diagnostic ignored "-Wgnu-zero-variadic-macro-arguments"

// Every export takes the world first, needed or not, so that JS can guard them all alike.
#define TW_EXPORT(result, name, ...)                                                               \
  __attribute__((export_name("tw_js_" #name))) result tw_js_##name(                                \
      __attribute__((unused)) tw_world *world, ##__VA_ARGS__)
#define TW_IMPORT(result, name, ...)                                                               \
  __attribute__((import_module("env"), import_name("tw_host_" #name))) result tw_host_##name(      \
      __VA_ARGS__)

// Calls the object behind a ref, which knows what `a` and `b` mean. It returns unless C trapped.
TW_IMPORT(uint32_t, call, uint32_t ref, uintptr_t a, uintptr_t b);
// The same for a listener. See tw_payload_for_host.
TW_IMPORT(void, hear, uint32_t ref, uint32_t type_id, uintptr_t payload);
// See tw_embedder. `key` is for TW_BY_KEY.
TW_IMPORT(double, observe, tw_group group, uint32_t type_id, uintptr_t payload,
          const uintptr_t *key, double from, double until);
TW_IMPORT(void, retain, uint32_t ref);
TW_IMPORT(void, release, uint32_t ref);
TW_IMPORT(void, error, const char *code, const char *message, bool by_host);

// The table of observers always has this ref. These are what it is called for.
enum { TW_OBSERVERS = 0 };
enum { TW_FIND_INTEREST, TW_FORGET, TW_FIRST_TAPPED };

// observer_exports.c
extern const tw_embedder tw_host;

// bus_exports.c
// Its context is a ref.
tw_call_fn_ tw_call_host_listener;

// debug_exports.c
void tw_switch_tap(tw_world *world, bool on);
bool tw_is_tapped(void);

static inline void *tw_context_of(uint32_t ref) { return (void *)(uintptr_t)ref; }
static inline uint32_t tw_ref_of(const void *context) { return (uint32_t)(uintptr_t)context; }

static inline tw_channel *tw_own_channel(const tw_type *own) {
  return tw_channel_of(tw_declared_of(own));
}

// What to subscribe for a ref.
static inline tw_node tw_host_node(tw_system *system, uint32_t ref, tw_call_fn_ *call) {
  tw_caller caller = {system ? &system->owner : NULL, TW_CATCHES};
  return (tw_node){.callback = {caller, call, NULL, tw_context_of(ref)}, .token = ref};
}

// JS gives a key as a span of text, or else as a number, which is NaN for none.
static inline tw_key tw_key_from_host(const tw_string *text, double number) {
  if (text) return tw_string_key(*text);
  return isnan(number) ? (tw_key){0} : tw_number_key((int64_t)number);
}

// It is given one as its kind, its text, and its number in two words.
enum { TW_KEY_WORDS = 5 };

static inline uintptr_t *tw_put_key(uintptr_t *out, tw_key key) {
  *out++ = key.kind;
  *out++ = (uintptr_t)key.string.data;
  *out++ = key.string.length;
  *out++ = (uintptr_t)key.number;
  *out++ = (uintptr_t)((uint64_t)key.number >> 32);
  return out;
}

// A payload's address, or for an undeclared event, whose type has the id 0, its ref.
static inline uintptr_t tw_payload_for_host(uint32_t type_id, const void *payload) {
  return type_id ? (uintptr_t)payload : ((const tw_opaque *)payload)->token;
}

// JS reads and writes these as pairs of 32-bit words.
_Static_assert(sizeof(tw_span) == 8 && offsetof(tw_span, count) == 4, "address, count");
_Static_assert(sizeof(tw_component_value) == 8 && offsetof(tw_component_value, value) == 4,
               "type, value");

#endif

// What passes between the core and JS. bindings/js/runtime/abi.ts is the other side of it.
//
// JS names a type by the address of the world's own tw_type, and gives C its objects as "refs":
// numbers that C retains and releases.
#ifndef TW_HOST_H
#define TW_HOST_H

#include "bus/reference.h"
#include "world/world.h"

// Raise this, here and in abi.ts, whenever an export or import changes.
enum { TW_ABI = 1 };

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
TW_IMPORT(void, retain, uint32_t ref);
TW_IMPORT(void, release, uint32_t ref);
TW_IMPORT(void, error, const char *code, const char *message, bool by_host);

static inline void *tw_context_of(uint32_t ref) { return (void *)(uintptr_t)ref; }
static inline uint32_t tw_ref_of(const void *context) { return (uint32_t)(uintptr_t)context; }

static inline tw_channel *tw_own_channel(const tw_type *own) {
  return tw_channel_of(tw_declared_of(own));
}

static inline tw_caller tw_host_caller(tw_system *system) {
  return (tw_caller){system ? &system->owner : NULL, TW_BY_HOST};
}

// A subscription takes its ref over, even if it cannot be made.
static inline tw_node *tw_node_or_release(tw_node *node, uint32_t ref) {
  if (!node) tw_host_release(ref);
  return node;
}

// A payload's address, or for an undeclared event, whose type has the id 0, its ref.
static inline uintptr_t tw_payload_for_host(uint32_t type_id, const void *payload) {
  return type_id ? (uintptr_t)payload : ((const tw_reference *)payload)->host_ref;
}

// JS reads and writes these as pairs of 32-bit words.
_Static_assert(sizeof(tw_span) == 8 && offsetof(tw_span, count) == 4, "address, count");
_Static_assert(sizeof(tw_component_value) == 8 && offsetof(tw_component_value, value) == 4,
               "type, value");

#endif

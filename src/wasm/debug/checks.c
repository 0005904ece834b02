// Linked into debug builds only: what clang's checks call from the user's C. The core is compiled
// without them. bindings/js/runtime/debug-build.ts uses the exports.
#ifndef TW_DEBUG_BUILD
#define TW_DEBUG_BUILD
#endif
#include "base/debug_build.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#define DEBUG_EXPORT(name) __attribute__((export_name("tw_debug_" #name)))

enum { DEFAULT_STEP_LIMIT = 100000000, REASON_SIZE = 256 };

// The most that a function which calls no other may use below the stack pointer.
enum { RED_ZONE = 128 };

// Defined by <tickwire/world.h>, in a source that has TW_STEP_LIMIT.
extern const double tw_step_limit_ __attribute__((weak));

// JS reads this as three words and then text.
static struct {
  tw_source_place place;
  char reason[REASON_SIZE];
} fault;

static uint64_t steps_left = UINT64_MAX;

static uint64_t step_limit(void) {
  if (!&tw_step_limit_) return DEFAULT_STEP_LIMIT;
  return tw_step_limit_ >= 1 && tw_step_limit_ < 0x1p64 ? (uint64_t)tw_step_limit_ : UINT64_MAX;
}

DEBUG_EXPORT(restart_steps) void tw_restart_steps(void) { steps_left = step_limit(); }

// NULL unless a check failed.
DEBUG_EXPORT(fault) const void *tw_last_fault(void) { return *fault.reason ? &fault : NULL; }

// The stack grows down to address 0, and a trap leaves its pointer where it was.
DEBUG_EXPORT(stack_is_full) bool tw_stack_is_full(void) {
  return (intptr_t)__builtin_frame_address(0) < RED_ZONE;
}

void tw_fault(const tw_source_place *place, const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)vsnprintf(fault.reason, sizeof fault.reason, format, values);
  va_end(values);
  if (place) fault.place = *place;
  __builtin_trap();
}

__attribute__((noinline)) _Noreturn static void stop_endless_loop(void) {
  tw_fault(NULL, "an endless loop, or more than the %llu steps of TW_STEP_LIMIT",
           (unsigned long long)step_limit());
}

// The next two are laid out as clang passes them.
typedef struct type_descriptor {
  uint16_t kind;
  uint16_t info; // for an integer, twice the log2 of its bits, plus 1 if it is signed
  char name[];
} type_descriptor;

typedef struct bounds_check {
  tw_source_place place;
  const type_descriptor *array, *index;
} bounds_check;

// An integer that is wider than a pointer comes by its address.
static long long integer_of(const type_descriptor *type, uintptr_t value) {
  uint32_t bits = 1u << (type->info >> 1);
  if (bits > 32) return *(const long long *)value;
  bool negative = (type->info & 1) && (value >> (bits - 1) & 1);
  return negative ? (long long)value - (1LL << bits) : (long long)value;
}

// NOLINTBEGIN(bugprone-reserved-identifier): clang chooses these names.

// Called at each function and each branch taken.
void __sanitizer_cov_trace_pc(void) {
  if (steps_left-- == 0) stop_endless_loop();
}

_Noreturn void __ubsan_handle_type_mismatch_v1_abort(const tw_source_place *at, uintptr_t pointer) {
  (void)pointer;
  tw_fault(at, "a null pointer");
}

// The check above sees only the sum, so it misses pointer[3]. NULL + 0 is common and harmless.
void __ubsan_handle_pointer_overflow(const tw_source_place *at, uintptr_t base, uintptr_t sum) {
  if (!base && sum) tw_fault(at, "a null pointer");
}

_Noreturn void __ubsan_handle_out_of_bounds_abort(const bounds_check *check, uintptr_t index) {
  tw_fault(&check->place, "index %lld is out of bounds for %s", integer_of(check->index, index),
           check->array->name);
}

// NOLINTEND(bugprone-reserved-identifier)

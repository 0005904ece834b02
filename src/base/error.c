#include "base/journal.h"
#include "base/mode.h"

#include <stdarg.h>
#include <tickwire/descriptor.h>

const char *tw_error_name(tw_error_code code) {
#define NAME(name, description) #name,
  static const char *const names[] = {"OK", TW_ERRORS(NAME)};
  return (size_t)code < sizeof names / sizeof *names ? names[code] : "UNKNOWN";
}

static void put(tw_message *message, char c) {
  if (message->length + 1 < sizeof message->text) message->text[message->length++] = c;
}

static void put_digits(tw_message *message, uint32_t number) {
  if (number >= 10) put_digits(message, number / 10);
  put(message, (char)('0' + number % 10));
}

// vsnprintf would add a fifth to the size of the wasm.
static TW_COLD void put_format(tw_message *message, const char *format, va_list args) {
  for (const char *c = format; *c; c++) {
    if (*c != '%') {
      put(message, *c);
    } else if (*++c == 's') {
      for (const char *text = va_arg(args, const char *); *text; text++) put(message, *text);
    } else {
      uint32_t number = va_arg(args, uint32_t);
      bool negative = *c == 'd' && number > INT32_MAX;
      if (negative) put(message, '-');
      put_digits(message, negative ? 0 - number : number);
    }
  }
  message->text[message->length] = '\0';
}

TW_COLD void tw_say(tw_message *message, const char *format, ...) {
  va_list args;
  va_start(args, format);
  put_format(message, format, args);
  va_end(args);
}

static _Thread_local tw_held_error *holding;

void tw_hold_errors(const tw_base *base, tw_held_error *held) {
  held->base = base;
  held->outer = holding;
  held->code = TW_OK;
  holding = held;
}

void tw_stop_holding(const tw_held_error *held) {
  TW_ASSERT(holding == held);
  holding = held->outer;
}

bool tw_report_held(tw_base *base, const tw_held_error *held) {
  return !held->code || tw_fail(base, held->code, "%s", held->message.text);
}

TW_COLD bool tw_fail(tw_base *base, tw_error_code code, const char *format, ...) {
  tw_message message = {0};
  va_list args;
  va_start(args, format);
  put_format(&message, format, args);
  va_end(args);

  if (holding && holding->base == base) {
    if (!holding->code) holding->message = message;
    if (!holding->code) holding->code = code;
    return false;
  }
  tw_frame *from = base->frame;
  if (!(from->caller.flags & TW_CATCHES)) {
    // C that runs on past a choice has no effect, and so its mistakes have none either.
    if (base->modes & TW_SUSPENDED) return false;
    if (base->journal) base->journal->spoiled = true;
  }
  tw_error error = {code, message.text, NULL, from->caller.owner ? from->caller.owner->name : NULL};
  for (const tw_frame *f = from; f && !error.event; f = f->parent) {
    if (f->event) error.event = f->event->name;
  }

  // The handler is outside code, and what it does in turn is no part of the call that failed.
  tw_frame handler = {.caller = base->root.caller, .parent = from, .depth = from->depth};
  handler.caller.flags |= TW_REPORTING;
  base->frame = &handler;
  if (base->on_error) base->on_error(tw_world_of(base), &error, base->context);
  base->frame = from;
  return false;
}

void tw_raise(tw_world *world, const char *message) {
  tw_fail(tw_base_of(world), TW_ERROR_CALLBACK_FAILED, "%s", message ? message : "");
}

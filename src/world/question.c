// Questions: handlers that fill in a payload, and may change nothing else.
#include "world/world.h"

typedef struct tw_question {
  const tw_type *type;
  tw_action offence; // the first
} tw_question;

static TW_COLD bool report(tw_world *world, const tw_question *question, const tw_action *offence) {
  tw_message action = {0};
  tw_say_action(&action, offence);
  return tw_fail(tw_base_of(world), TW_ERROR_READ_ONLY,
                 "A handler of the question '%s' tried to %s. Make changes in a request's handler.",
                 question->type->name, action.text);
}

// A handler that an error can stop is given one at once. C's carries on, so it needs none.
bool tw_offend_question(tw_world *world, const tw_action *action) {
  tw_question *question = world->question;
  if (!question->offence.kind) question->offence = *action;
  return tw_base_of(world)->frame->caller.flags & TW_CATCHES && report(world, question, action);
}

// Gives the payload strings and lists that outlast the question.
static bool keep_answer(tw_bus *bus, const tw_declared *declared, void *payload) {
  if (!(declared->flags & TW_HAS_SPANS)) return true;
  void *answer = tw_box_value(tw_bus_base(bus), &declared->type, payload, 0);
  if (!answer) return false;
  memcpy(payload, answer, declared->type.size);
  tw_free(tw_bus_base(bus), bus->answer);
  bus->answer = answer;
  return true;
}

static bool answer(tw_world *world, tw_channel *channel, void *payload) {
  tw_bus *bus = &world->bus;
  tw_base *base = tw_base_of(world);
  const tw_type *type = &channel->declared.type;
  if (!tw_allows(base, TW_ASKING, NULL) || !tw_check_value(base, type, payload) ||
      !tw_may_nest(bus, type->name)) {
    return false;
  }
  tw_settle_shadows(world, NULL);
  tw_question own = {.type = type}, *outer = world->question;
  tw_full_event full = {.editable = payload, .limit = bus->shared.next_serial};
  tw_enter_event(bus, &full.event, channel, payload);
  full.event.id = 0;
  bus->event_count--;
  world->question = &own;
  uint32_t modes = tw_add_modes(world, TW_ANSWERING);
  // The payload may point into the last answer, which a nested question would replace.
  tw_caller asker = full.event.frame.caller;
  full.event.frame.caller.flags |= TW_HANDLER;
  bool sound = tw_edit_event(bus, &full.event, payload);
  for (tw_phase phase = TW_PHASE_RAISED; sound && phase <= TW_PHASE_APPLIED; phase++) {
    tw_run_phase(bus, &full, phase);
  }
  full.event.frame.caller = asker;
  tw_set_modes(world, modes);
  world->question = outer;
  if (own.offence.kind) {
    // An offence in a nested question is one in each around it.
    sound = outer ? tw_offend_question(world, &own.offence) : report(world, &own, &own.offence);
  }
  sound = sound && keep_answer(bus, &channel->declared, payload);
  tw_free_edits(bus, &full);
  tw_leave(bus, &full.event.frame);
  return sound;
}

void *tw_ask_value(tw_world *world, const tw_type *type, void *payload) {
  tw_channel *channel = tw_channel_of(tw_resolve(tw_schema_of(world), type, TW_QUESTIONS));
  return channel && answer(world, channel, payload) ? payload : memset(payload, 0, type->size);
}

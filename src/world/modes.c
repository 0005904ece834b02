// What each mode forbids, and whom it mutes.
#include "world/batch.h"

// Who is acting.
enum {
  CORE = 1 << 0,
  SYSTEMS = 1 << 1,
  HANDLERS = 1 << 2, // those of no system
  OUTSIDE = 1 << 3,
  RULES = CORE | SYSTEMS | HANDLERS,
  ANYONE = RULES | OUTSIDE,
};

// Returns whether the action may go ahead.
typedef bool decide_fn(tw_world *world, const tw_action *action, const char *advice);

typedef struct rule {
  uint32_t modes; // it holds while the world is in all of these
  uint32_t who, actions;
  decide_fn *decide;
  const char *advice;
} rule;

TW_COLD void tw_say_action(tw_message *message, const tw_action *action) {
  // In the order of their bits.
  static const char *const actions[] = {
      "read",
      "write",
      "write",
      "spawn, despawn, reveal, conceal, set a parent, or add or remove a component",
      "emit",
      "post",
      "draw a random number",
      "clear",
      "read a system's cursor",
      "tick",
      "restore",
      "ask, or take a snapshot or a hash",
      "change the world's types, queries, subscriptions, systems or pace",
      "change the world's systems, their subscriptions, its handlers or its pace",
      "use emitChanged for",
  };
  tw_say(message, "%s", actions[__builtin_ctz(action->kind)]);
  if (action->type) tw_say(message, " '%s'", action->type->name);
}

static bool allow(tw_world *world, const tw_action *action, const char *advice) {
  (void)world, (void)action, (void)advice;
  return true;
}

static bool drop(tw_world *world, const tw_action *action, const char *advice) {
  return !allow(world, action, advice);
}

static bool only_built_in(tw_world *world, const tw_action *action, const char *advice) {
  (void)world, (void)advice;
  return tw_declared_of(action->type)->flags & TW_BUILT_IN;
}

static bool offend(tw_world *world, const tw_action *action, const char *advice) {
  (void)advice;
  return tw_offend_question(world, action);
}

static TW_COLD bool reentrant(tw_world *world, const tw_action *action, const char *advice) {
  (void)action;
  return tw_fail(tw_base_of(world), TW_ERROR_REENTRANT_CALL, "%s", advice);
}

static TW_COLD bool read_only(tw_world *world, const tw_action *action, const char *advice) {
  (void)action;
  return tw_fail(tw_base_of(world), TW_ERROR_READ_ONLY, "%s", advice);
}

static TW_COLD bool logs_only(tw_world *world, const tw_action *action, const char *advice) {
  tw_message what = {0};
  tw_say_action(&what, action);
  return tw_fail(
      tw_base_of(world), TW_ERROR_READ_ONLY,
      "A regenerative world changes only through logs and restore, so you cannot %s. %s.",
      what.text, advice);
}

static TW_COLD bool requests_only(tw_world *world, const tw_action *action, const char *advice) {
  tw_message what = {0};
  tw_say_action(&what, action);
  return tw_fail(
      tw_base_of(world), TW_ERROR_READ_ONLY,
      "In a rollback match only the players' requests change the world, so you cannot %s. %s.",
      what.text, advice);
}

static bool rules_hear(const tw_action *action) {
  return tw_rules_hear(tw_channel_of(tw_declared_of(action->type)));
}

static bool if_no_rule_hears(tw_world *world, const tw_action *action, const char *advice) {
  return !rules_hear(action) || requests_only(world, action, advice);
}

TW_COLD bool tw_interrupt(tw_world *world) {
  return tw_fail(tw_base_of(world), TW_ERROR_WAITING,
                 "The input stops at a choice, and will run again with the answer. Let this pass.");
}

static bool interrupt(tw_world *world, const tw_action *action, const char *advice) {
  (void)action, (void)advice;
  return tw_interrupt(world);
}

TW_COLD bool tw_refuse_while_waiting(tw_world *world, const char *what) {
  tw_choice choice = world->wait->choice;
  return tw_fail(tw_base_of(world), TW_ERROR_WAITING,
                 "The game waits for player %d to send '%s', so you cannot %s.", choice.player,
                 choice.request->name, what);
}

static TW_COLD bool answer_first(tw_world *world, const tw_action *action, const char *advice) {
  (void)advice;
  if (action->kind == TW_EMITTING && !rules_hear(action) &&
      !tw_is_a(tw_declared_of(action->type), tw_declared_of(world->wait->choice.request)))
    return true;
  tw_message what = {0};
  tw_say_action(&what, action);
  return tw_refuse_while_waiting(world, what.text);
}

static TW_COLD bool not_parallel(tw_world *world, const tw_action *action, const char *advice) {
  tw_message what = {0};
  tw_say_action(&what, action);
  return tw_fail(tw_base_of(world), TW_ERROR_PARALLEL_ACCESS,
                 "The parallel system '%s' may not %s. %s.", tw_running_task()->system->owner.name,
                 what.text, advice);
}

static bool if_declared(tw_world *world, const tw_action *action, const char *advice) {
  const tw_task *task = tw_running_task();
  const tw_node *node = action->reader ? action->reader->node : NULL;
  if (node && tw_owner_of(node) != &task->system->owner) {
    return not_parallel(world, action, "That reader is not its own");
  }
  return tw_has_access(task, tw_declared_of(action->type), action->kind == TW_WRITING) ||
         not_parallel(world, action, advice);
}

enum {
  SERIAL_ACTIONS = TW_RESHAPING | TW_POSTING | TW_DRAWING | TW_CLEARING | TW_RESTORING | TW_ASKING |
                   TW_ARRANGING | TW_REWIRING,
};

// For each mode, the first row that fits decides. An action needs the consent of every mode.
// clang-format off
static const rule rules[] = {
  {TW_PARALLEL,         ANYONE,  TW_READING,       if_declared,  "Add that to its `reads`"},
  {TW_PARALLEL,         ANYONE,  TW_WRITING,       if_declared,  "Add that to its `writes`"},
  {TW_PARALLEL,         ANYONE,  TW_EMITTING,      not_parallel, "Use tw_send"},
  {TW_PARALLEL,         ANYONE,  SERIAL_ACTIONS,   not_parallel, "Send an event to a listener that does"},

  {TW_ANSWERING,        ANYONE,  TW_BORROWING,     drop,         NULL},
  {TW_ANSWERING,        ANYONE,  TW_STATE_ACTIONS, offend,       NULL},
  {TW_ANSWERING,        ANYONE,  TW_REWIRING,      offend,       NULL},

  // The state already holds the results of whatever systems would do.
  {TW_CATCHING_UP,      SYSTEMS, TW_STATE_ACTIONS, drop,         NULL},

  {TW_SUSPENDED,        ANYONE,  TW_STATE_ACTIONS | TW_REWIRING, interrupt, NULL},

  {TW_EXPLORING,        ANYONE,  TW_RESTORING,     reentrant,
   "restore cannot be called during explore, which could not undo it."},
  {TW_TRYING,           ANYONE,  TW_RESTORING,     reentrant,
   "A rule cannot restore during an input, which may yet be undone. Do that from outside."},

  // The effect will run again from its start, and must come to this same state.
  {TW_WAITING,          ANYONE,  TW_RESTORING,     allow,        NULL},
  {TW_WAITING,          ANYONE,  TW_BORROWING,     drop,         NULL},
  {TW_WAITING,          ANYONE,  TW_STATE_ACTIONS | TW_REMEMBERING, answer_first, NULL},

  {TW_REGENERATING,     CORE,    TW_STATE_ACTIONS, allow,        NULL},
  {TW_REGENERATING,     SYSTEMS, TW_STATE_ACTIONS, drop,         NULL},
  {TW_REGENERATING,     ANYONE,  TW_BORROWING,     drop,         NULL},
  {TW_REGENERATING,     ANYONE,  TW_EMITTING | TW_CLEARING | TW_RESTORING, allow, NULL},
  {TW_REGENERATING,     ANYONE,  TW_STATE_ACTIONS, logs_only,    "Give an input to the generative one"},

  // These forbid nothing, but make sure that the recorder is notified of every change.
  {TW_RECORDING_INPUTS, OUTSIDE, TW_BORROWING,     drop,         NULL},
  {TW_RECORDING_INPUTS, ANYONE,  TW_STATE_ACTIONS, allow,        NULL},

  // A restore by a rule was recorded as a keyframe, with all that the rules did about it.
  {TW_PLAYING_BACK | TW_ANNOUNCING, RULES, TW_STATE_ACTIONS, drop, NULL},
  {TW_PLAYING_BACK,     RULES,   TW_RESTORING,     drop,         NULL},
  {TW_PLAYING_BACK,     OUTSIDE, TW_EMITTING | TW_POSTING, only_built_in, NULL},
  {TW_PLAYING_BACK,     ANYONE,  TW_TICKING,       read_only,
   "This world is playing a recording. Step the playback instead, or close it."},

  {TW_ROLLING_BACK,     ANYONE,  TW_RESTORING,     requests_only, "Close the match first"},
  {TW_BETWEEN_RUNS,     ANYONE,  TW_BORROWING,     drop,         NULL},
  {TW_BETWEEN_RUNS,     ANYONE,  TW_TICKING,       requests_only, "Advance the match instead"},
  {TW_BETWEEN_RUNS,     ANYONE,  TW_REWIRING,      requests_only, "Do that before the match"},
  {TW_BETWEEN_RUNS,     ANYONE,  TW_EMITTING,      if_no_rule_hears,
   "A rule hears it: list it in `requests`, and send it with `emit`"},
  {TW_BETWEEN_RUNS,     ANYONE,  TW_STATE_ACTIONS | TW_REMEMBERING, requests_only,
   "Emit a request, and let a rule do it"},
};
// clang-format on

typedef struct muting {
  uint32_t modes; // any of these
  uint32_t subscriptions;
} muting;

static const muting mutings[] = {
    {TW_TRYING | TW_SEEKING, TW_OUTSIDE},      // they hear the outcome afterwards
    {TW_REGENERATING, TW_HANDLER | TW_READER}, // they get only what comes in a log
    {TW_SUSPENDED, TW_OWNED | TW_HANDLER},
};

#define END_OF(table) ((table) + sizeof(table) / sizeof *(table))

uint32_t tw_set_modes(tw_world *world, uint32_t modes) {
  tw_base *base = tw_base_of(world);
  uint32_t old = base->modes, restricted = 0, muted = 0;
  bool waits = world->wait && world->wait->inputs.size && !(modes & TW_REGENERATING);
  modes = waits ? modes | TW_WAITING : modes & ~TW_WAITING;
  for (const rule *row = rules; modes && row < END_OF(rules); row++) {
    if (!(row->modes & ~modes)) restricted |= row->actions;
  }
  for (const muting *row = mutings; row < END_OF(mutings); row++) {
    if (row->modes & modes) muted |= row->subscriptions;
  }
  base->modes = modes;
  base->restricted = restricted;
  world->bus.muted = muted;
  tw_set_detour(base, TW_EMITS_RESTRICTED, restricted & TW_EMITTING || muted);
  return old;
}

static uint32_t who_is(tw_caller caller) {
  if (caller.owner) return SYSTEMS;
  if (caller.flags & TW_BY_WORLD) return CORE;
  return caller.flags & TW_HANDLER ? HANDLERS : OUTSIDE;
}

bool tw_permits(tw_world *world, const tw_action *action) {
  tw_base *base = tw_base_of(world);
  uint32_t undecided = base->modes, who = who_is(base->frame->caller);
  for (const rule *row = rules; undecided && row < END_OF(rules); row++) {
    if (row->modes & ~undecided || !(row->who & who) || !(row->actions & action->kind)) continue;
    if (!row->decide(world, action, row->advice)) return false;
    undecided &= ~row->modes;
  }
  tw_notify(base, TW_ACTING, action->type, action);
  return true;
}

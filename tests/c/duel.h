// A game whose rules subscribe in entity hooks, so that its results depend on their order.
#ifndef TESTS_DUEL_H
#define TESTS_DUEL_H

#include "check.h"

TW_COMPONENT(Life, (i32, hp));
TW_COMPONENT(Aura, (i32, times), (i32, plus)); // changes every hit
TW_COMPONENT(Banner);                          // adds 3 to every hit, however many there are
TW_COMPONENT(Cursed);                          // halves its own life when hit
TW_COMPONENT(Bleeding);                        // loses 6 when hit
TW_EVENT(Hit, "duel.hit", (entity, entityId), (i32, amount));
TW_ENUM(Verb, summon, kill, hit, aura, banner, curse, bleed, fail);
TW_STRUCT(Step, (Verb, verb), (entity, target), (i32, number));
TW_REQUEST(Play, "duel.play", (Step, steps, list));

#define STEPS(...)                                                                                 \
  .steps = {(const Step[]){__VA_ARGS__}, sizeof((const Step[]){__VA_ARGS__}) / sizeof(Step)}

// The calls that rules have had, in order, as a hash.
static uint64_t calls;
// Whether the next aura to be added fails before it subscribes.
static bool aura_fails;

static inline void note_call(const char *rule, tw_entity entity) {
  calls = (calls * 1000003 + (uint8_t)rule[0]) * 1000003 + entity;
}

// What a system keeps for one subscription. It is the subscription's context too.
typedef struct tie {
  struct tie *next;
  tw_entity entity;
  tw_subscription subscription;
} tie;

typedef struct ties {
  tie *first;
  uint32_t members;
} ties;

static inline tie *add_tie(tw_system *self, tw_entity entity) {
  ties *all = tw_system_context(self);
  tie *added = malloc(sizeof *added);
  CHECK(added != NULL);
  *added = (tie){.next = all->first, .entity = entity};
  return all->first = added;
}

static void cut_tie(tw_system *self, tw_entity entity) {
  tie **at = &((ties *)tw_system_context(self))->first;
  while (*at && (*at)->entity != entity) at = &(*at)->next;
  tie *cut = *at;
  CHECK(cut != NULL);
  *at = cut->next;
  tw_unsubscribe(tw_system_world(self), cut->subscription);
  free(cut);
}

static void free_ties(tw_system *self) {
  ties *all = tw_system_context(self);
  while (all->first) cut_tie(self, all->first->entity);
  free(all);
}

static void apply_aura(tw_world *world, Hit *hit, void *context) {
  const tie *own = context;
  const Aura aura = tw_get(world, own->entity, Aura);
  note_call("aura", own->entity);
  hit->amount = (hit->amount * aura.times + aura.plus) % 1000;
}

static void add_aura(tw_system *self, tw_entity entity) {
  tie *own = add_tie(self, entity);
  if (aura_fails) {
    aura_fails = false;
    tw_raise(tw_system_world(self), "fizzled");
    return;
  }
  own->subscription = tw_handle(self, Hit, .raised = apply_aura, .context = own);
}

static void apply_banner(tw_world *world, Hit *hit, void *context) {
  note_call("flag", ((const tie *)context)->entity);
  hit->amount += 3;
}

// All banners share one handler, which comes with the first and goes with the last.
static void raise_banner(tw_system *self, tw_entity entity) {
  if (((ties *)tw_system_context(self))->members++) return;
  tie *shared = add_tie(self, 0);
  shared->subscription = tw_handle(self, Hit, .raised = apply_banner, .context = shared);
}

static void lower_banner(tw_system *self, tw_entity entity) {
  if (!--((ties *)tw_system_context(self))->members) cut_tie(self, 0);
}

static inline int32_t life_of(tw_world *world, tw_entity unit) {
  return tw_get_field(world, unit, Life, hp);
}

static void halve(tw_world *world, const Hit *hit, void *context) {
  const tie *own = context;
  note_call("curse", own->entity);
  tw_set_field(world, own->entity, Life, hp, life_of(world, own->entity) / 2);
}

static void bleed(tw_world *world, const Hit *hit, void *context) {
  const tie *own = context;
  note_call("bleed", own->entity);
  tw_set_field(world, own->entity, Life, hp, life_of(world, own->entity) - 6);
}

static void add_curse(tw_system *self, tw_entity entity) {
  tie *own = add_tie(self, entity);
  own->subscription = tw_listen(self, Hit, halve, .key = tw_number_key(entity), .context = own);
}

static void add_wound(tw_system *self, tw_entity entity) {
  tie *own = add_tie(self, entity);
  own->subscription = tw_listen(self, Hit, bleed, .key = tw_number_key(entity), .context = own);
}

static void hurt(tw_world *world, const Hit *hit, void *context) {
  if (!tw_has(world, hit->entityId, Life)) return;
  tw_set_field(world, hit->entityId, Life, hp, life_of(world, hit->entityId) - hit->amount);
}

// A verb that names a component takes it from a target that has it, and gives it to any other.
static inline void take_step(tw_world *world, Step step) {
  const tw_entity unit = step.target;
  if (step.verb == Verb_fail) tw_raise(world, "foul");
  if (step.verb == Verb_summon) tw_spawn(world, (Life, .hp = step.number));
  if (!tw_is_alive(world, unit)) return;
  if (step.verb == Verb_kill) tw_despawn(world, unit);
  if (step.verb == Verb_hit) tw_emit(world, Hit, .entityId = unit, .amount = step.number);
  if (step.verb == Verb_banner && !tw_remove(world, unit, Banner)) tw_set(world, unit, Banner);
  if (step.verb == Verb_curse && !tw_remove(world, unit, Cursed)) tw_set(world, unit, Cursed);
  if (step.verb == Verb_bleed && !tw_remove(world, unit, Bleeding)) tw_set(world, unit, Bleeding);
  if (step.verb == Verb_aura && !tw_remove(world, unit, Aura)) {
    tw_set(world, unit, Aura, .times = 2, .plus = step.number);
  }
}

static void take_steps(tw_world *world, const Play *play, void *context) {
  for (uint32_t i = 0; i < play->steps.count; i++) take_step(world, play->steps.items[i]);
}

typedef void entity_hook(tw_system *self, tw_entity entity);

static inline void add_rule(tw_world *world, const tw_type *component, entity_hook *added,
                            entity_hook *removed) {
  CHECK(tw_add_system(world, &(tw_system_desc){.name = component->name,
                                               .query.required = (const tw_type *[]){component, 0},
                                               .entity_added = added,
                                               .entity_removed = removed,
                                               .shutdown = free_ties,
                                               .context = calloc(1, sizeof(ties))}));
}

static inline void set_up_duel(tw_world *world) {
  tw_declare(world, Life, Aura, Banner, Cursed, Bleeding, Hit, Play);
  tw_handle(world, Play, .apply = take_steps);
  tw_handle(world, Hit, .apply = hurt);
  add_rule(world, TW_TYPE(Aura), add_aura, cut_tie);
  add_rule(world, TW_TYPE(Banner), raise_banner, lower_banner);
  add_rule(world, TW_TYPE(Cursed), add_curse, cut_tie);
  add_rule(world, TW_TYPE(Bleeding), add_wound, cut_tie);
}

static inline tw_world *create_duel(void) {
  tw_world *world = tw_create_world(&(tw_world_desc){.on_error = record_error});
  set_up_duel(world);
  return world;
}

// Frees an outcome's log, and returns whether it had one.
static inline bool succeeded(tw_world *world, tw_outcome outcome) {
  const bool has_log = outcome.log.data != NULL;
  tw_free_bytes(world, outcome.log);
  CHECK_VALID(world);
  return has_log;
}

#endif

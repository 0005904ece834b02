// A small game that uses every kind of type, subscription and change. It checks no result, so that
// it carries on whatever has failed. The files in format-*/ hold it, so add to it and change
// nothing.
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include <tickwire.h>

// Callbacks have fixed signatures.
#pragma GCC diagnostic ignored "-Wunused-parameter"

TW_ENUM(Element, fire, ice, storm);
TW_STRUCT(Cell, (i8, x), (f64, y), (string, label));
TW_COMPONENT(Health, (i32, hp), (bool, shielded), (Element, weakness));
TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Heat, (f64, degrees));
TW_COMPONENT(Story, (string, name), (Cell, path, list), (u16, marks, optional_array(2)));
TW_COMPONENT(Frozen);
TW_RESOURCE(Score, (u32, total), (string, leaders, optional_list));
TW_EVENT(Affected, "unit.affected", (entity, entityId));
TW_EXTENDS(Affected, Damaged, "unit.damaged", (i32, amount), (Element, element), (string, cry));
TW_EVENT(Said, "room.said", (string, room, route), (string, words, list));
TW_EVENT(Drifted, "unit.drifted", (entity, entityId), (f32, x));
TW_EVENT(Warmed, "unit.warmed", (string, how));
TW_REQUEST(Summon, "unit.summon", (string, name));
TW_REQUEST(Attack, "unit.attack", (entity, entityId), (i32, amount));
TW_QUESTION(Reach, "unit.reach", (entity, entityId), (Cell, cells, list));

static void scene_summon(tw_world *world, const Summon *request, void *context) {
  const Cell path[] = {{1, 0.5, tw_str("gate")}, {-2, 1.5, request->name}};
  tw_entity unit =
      tw_spawn(world, (Health, .hp = 9, .weakness = Element_ice), (Position, .x = 1), (Heat),
               (Story, .name = request->name, .path = {path, 2}, .marks = TW_SOME({3, 4})));
  tw_post_after(world, 2, Attack, .entityId = unit, .amount = 2);
  tw_emit_changed_per_entity(world, Said, .room = request->name, .words = {&request->name, 1});
}

static void scene_aim(tw_world *world, Attack *request, void *context) {
  if (!tw_has(world, request->entityId, Health)) tw_prevent(world, "nobody there");
}

static void scene_attack(tw_world *world, const Attack *request, void *context) {
  Reach reach = tw_ask(world, Reach, .entityId = request->entityId);
  tw_emit(
      world, Damaged, .base = {request->entityId}, .element = Element_storm, .cry = tw_str("ow"),
      .amount = request->amount % 100 + (int32_t)reach.cells.count + tw_random_int(world, 0, 1));
}

static void scene_soften(tw_world *world, Damaged *hit, void *context) {
  hit->amount = hit->amount % 100 - 1;
  hit->cry = tw_str("oof");
}

static void scene_hurt(tw_world *world, const Damaged *hit, void *context) {
  tw_entity unit = hit->base.entityId;
  if (!tw_has(world, unit, Health)) return;
  int32_t hp = tw_get_field(world, unit, Health, hp) % 100 - hit->amount;
  tw_set_field(world, unit, Health, hp, hp);
  tw_emit_changed_per_entity(world, Affected, .entityId = unit);
  if (!tw_remove(world, unit, Frozen)) tw_set(world, unit, Frozen);
  if (hp <= 0) tw_despawn(world, unit);
}

static void scene_reach(tw_world *world, Reach *question, void *context) {
  const Cell cells[] = {{1, 2, tw_str("near")}};
  question->cells.items = cells;
  question->cells.count = 1;
  tw_commit_edits(world);
}

static void scene_count(tw_world *world, const Affected *event, void *context) {
  const tw_string leaders[] = {tw_str("ash"), tw_str("elm")};
  tw_set_resource(world, Score, .total = tw_resource(world, Score).total + 1,
                  .leaders = TW_SOME({leaders, 2}));
}

static void scene_overhear(tw_world *world, const char *name, const void *payload, void *context) {}

static void scene_rules(tw_system *self) {
  tw_handle(self, Summon, .apply = scene_summon);
  tw_handle(self, Attack, .raised = scene_aim, .apply = scene_attack);
  tw_handle(self, Damaged, .raised = scene_soften, .apply = scene_hurt);
  tw_answer(self, Reach, .apply = scene_reach);
  tw_listen(self, Affected, scene_count, .once = true);
  tw_add_reader(self, Affected);
  tw_add_mixed_reader(self, TW_TYPES(Said, Drifted, Warmed), .mode = TW_READ_LAST_TICK);
  tw_add_reader(self, Summon, .lossless = true);
}

static void scene_watch(tw_system *self, tw_entity unit) {
  tw_listen(self, Affected, scene_count, .key = tw_number_key(unit));
}

// Units that have drifted too far leave in the middle of the loop.
static void scene_update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  int32_t hits = 0;
  tw_for_events(event, Affected, self) hits++;
  tw_for_chunks(chunk, tw_system_query(self)) {
    float *y = tw_column(chunk, Position, y);
    for (uint32_t i = 0; i < chunk.count; i++) {
      y[i] += 1 + (float)(hits % 2);
      if (y[i] > 6) tw_despawn(world, chunk.entities[i]);
    }
  }
  tw_for_entities(unit, tw_system_query(self)) tw_remove(world, unit, Heat);
}

static void scene_drift(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    float *x = tw_column(chunk, Position, x);
    for (uint32_t i = 0; i < chunk.count; i++) {
      tw_send(tw_system_world(self), Drifted, .entityId = chunk.entities[i], .x = x[i] += dt);
    }
  }
}

static void scene_warm(tw_system *self, float dt) {
  const Warmed events[] = {{tw_str("a little")}, {tw_str("more")}};
  tw_send_many(tw_system_world(self), Warmed, events, 2);
}

static inline void scene_declare(tw_world *world) {
  tw_declare(world, Health, Position, Heat, Story, Frozen, Score, Damaged, Said, Drifted, Warmed,
             Summon, Attack, Reach);
}

static inline void scene_set_up(tw_world *world) {
  scene_declare(world);
  tw_retain_events(world, Said);
  const tw_query_desc placed = {.required = TW_TYPES(Position)};
  tw_add_system(world, &(tw_system_desc){.name = "rules",
                                         .query = placed,
                                         .init = scene_rules,
                                         .update = scene_update,
                                         .entity_added = scene_watch});
  tw_add_system(world, &(tw_system_desc){.name = "drift",
                                         .query = placed,
                                         .update = scene_drift,
                                         .parallel = true,
                                         .writes = TW_TYPES(Position, Drifted)});
  tw_add_system(world, &(tw_system_desc){.name = "warm",
                                         .update = scene_warm,
                                         .parallel = true,
                                         .writes = TW_TYPES(Warmed)});
  tw_listen_pattern(world, "unit.*", scene_overhear, NULL);
  tw_add_reader(world, Damaged);
}

// Leaves live and free entities, posts, latest payloads and unread events.
static inline void scene_play(tw_world *world) {
  tw_emit(world, Summon, .name = tw_str("ash"));
  tw_emit(world, Summon, .name = tw_str("elm"));
  tw_tick(world);
  tw_emit(world, Summon, .name = tw_str("oak"));
  tw_emit(world, Attack, .entityId = 1, .amount = 20);
  tw_post(world, Attack, .entityId = 3, .amount = 1);
  tw_advance(world, 1.0 / 60);
  tw_emit_changed(world, Attack, .entityId = 2, .amount = 1);
}

#endif

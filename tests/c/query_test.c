#include "check.h"

TW_COMPONENT(Health, (i32, hp));
TW_COMPONENT(Name, (string, text));
TW_COMPONENT(Frozen);

static tw_query *spawn_units(tw_world *world, tw_entity *units, int32_t count) {
  tw_declare(world, Health, Name, Frozen);
  for (int32_t i = 0; i < count; i++) units[i] = tw_spawn(world, (Health, .hp = i));
  return tw_query_of(world, .required = TW_TYPES(Health));
}

static void a_query_is_live_and_shared(tw_world *world) {
  tw_entity units[3];
  tw_query *all = spawn_units(world, units, 3);
  tw_query *awake = tw_query_of(world, .required = TW_TYPES(Health), .excluded = TW_TYPES(Frozen));
  CHECK(tw_query_of(world, .required = TW_TYPES(Health)) == all);
  tw_set(world, units[1], Frozen);
  CHECK(tw_query_size(all) == 3 && tw_query_size(awake) == 2);
  CHECK(tw_query_has(all, units[1]) && !tw_query_has(awake, units[1]));
}

static void an_entity_loop_skips_the_departed_and_the_new(tw_world *world) {
  tw_entity units[4];
  tw_query *query = spawn_units(world, units, 4);
  tw_for_entities(unit, query) {
    note_number(tw_get_field(world, unit, Health, hp));
    tw_despawn(world, units[1]);
    tw_set(world, units[3], Frozen);
    tw_spawn(world, (Health, .hp = 9));
  }
  CHECK_NOTES("0 2 3");
}

static void a_column_stays_valid_while_entities_come_and_go(tw_world *world) {
  tw_entity units[3];
  tw_query *query = spawn_units(world, units, 3);
  tw_for_chunks(chunk, query) {
    int32_t *hp = tw_column(chunk, Health, hp);
    for (int i = 0; i < 10000; i++) tw_spawn(world, (Health));
    tw_despawn(world, units[0]);
    tw_set(world, units[1], Frozen);
    CHECK(chunk.count == 3 && chunk.entities[0] == 0 && chunk.entities[1] == 0);
    for (uint32_t i = 0; i < chunk.count; i++) hp[i] += 10;
  }
  CHECK(tw_query_size(query) == 10002);
  CHECK(tw_get_field(world, units[1], Health, hp) == 1);
  CHECK(tw_get_field(world, units[2], Health, hp) == 12);
}

static void despawn_first(tw_world *world, tw_query *query) {
  tw_for_chunks(chunk, query) {
    tw_for_entities(unit, query) {
      tw_despawn(world, unit);
      return;
    }
  }
}

static void leaving_a_loop_early_ends_it(tw_world *world) {
  tw_entity units[3];
  tw_query *query = spawn_units(world, units, 3);
  despawn_first(world, query);
  tw_for_entities(unit, query) {
    note("once");
    break;
  }
  tw_for_chunks(chunk, query) {
    note_number(chunk.count);
    break;
  }
  CHECK_NOTES("once 2");
  CHECK(tw_tick(world));
}

static void a_column_of_any_of_is_null_where_the_chunk_lacks_it(tw_world *world) {
  tw_entity units[1];
  spawn_units(world, units, 1);
  tw_spawn(world, (Name, .text = tw_str("Ada")));
  tw_for_chunks(chunk, tw_query_of(world, .any_of = TW_TYPES(Health, Name))) {
    const tw_string *names = tw_const_column(chunk, Name, text);
    CHECK((names == NULL) != (tw_column(chunk, Health, hp) == NULL));
    if (names && text_is(names[0], "Ada")) note("named");
  }
  CHECK_NOTES("named");
}

static void strings_are_not_lent_for_writing(tw_world *world) {
  tw_declare(world, Name);
  tw_spawn(world, (Name));
  tw_for_chunks(chunk, tw_query_of(world, .required = TW_TYPES(Name))) {
    CHECK(tw_column(chunk, Name, text) == NULL);
  }
  CHECK_ERROR(INVALID_ARGUMENT, "Name");
}

static void loops_over_no_query_visit_nothing(tw_world *world) {
  tw_spawn(world);
  tw_for_entities(unit, NULL) note("entity");
  tw_for_chunks(chunk, NULL) note("chunk");
  CHECK_NOTES("");
}

enum { MODEL_SIZE = 64 };

typedef struct modelled {
  tw_entity entity;
  int32_t hp; // 0 for no Health
  bool named;
} modelled;

static void change_at_random(tw_world *world, modelled *model) {
  modelled *unit = &model[tw_random_int(world, 0, MODEL_SIZE - 1)];
  if (!unit->entity) unit->entity = tw_spawn(world);
  switch (tw_random_int(world, 0, 5)) {
  case 0:
    CHECK(tw_despawn(world, unit->entity));
    *unit = (modelled){0};
    break;
  case 1:
    CHECK(tw_remove(world, unit->entity, Health) == (unit->hp != 0));
    unit->hp = 0;
    break;
  case 2:
    CHECK(tw_remove(world, unit->entity, Name) == unit->named);
    unit->named = false;
    break;
  case 3:
    unit->named = tw_set(world, unit->entity, Name, .text = tw_str("named"));
    break;
  default:
    unit->hp = tw_random_int(world, 1, 99);
    tw_set(world, unit->entity, Health, .hp = unit->hp);
  }
}

static void change_inside_chunks(tw_world *world, tw_query *query, modelled *model, int depth) {
  tw_for_chunks(chunk, query) {
    int32_t *hp = tw_column(chunk, Health, hp);
    for (uint32_t row = 0; row < chunk.count; row++) {
      if (chunk.entities[row] == 0) continue;
      change_at_random(world, model);
      if (depth > 0 && tw_random_int(world, 0, 20) == 0) {
        change_inside_chunks(world, query, model, depth - 1);
      }
      hp[row]++;
      for (int i = 0; i < MODEL_SIZE; i++) {
        if (chunk.entities[row] && model[i].entity == chunk.entities[row]) model[i].hp++;
      }
    }
  }
}

static void random_changes_inside_loops_agree_with_a_model(tw_world *world) {
  tw_query *query = spawn_units(world, NULL, 0);
  modelled model[MODEL_SIZE] = {0};
  for (int round = 0; round < 300; round++) {
    for (int i = 0; i < 10; i++) change_at_random(world, model);
    change_inside_chunks(world, query, model, 2);
    CHECK_VALID(world);

    uint32_t matches = 0;
    for (const modelled *unit = model; unit < model + MODEL_SIZE; unit++) {
      matches += unit->hp != 0;
      CHECK(tw_query_has(query, unit->entity) == (unit->hp != 0));
      CHECK(tw_has(world, unit->entity, Name) == unit->named);
      CHECK(!unit->hp || tw_get_field(world, unit->entity, Health, hp) == unit->hp);
      CHECK(!unit->named || text_is(tw_get_field(world, unit->entity, Name, text), "named"));
    }
    CHECK(tw_query_size(query) == matches);
  }
}

int main(void) {
  RUN(a_query_is_live_and_shared);
  RUN(an_entity_loop_skips_the_departed_and_the_new);
  RUN(a_column_stays_valid_while_entities_come_and_go);
  RUN(leaving_a_loop_early_ends_it);
  RUN(a_column_of_any_of_is_null_where_the_chunk_lacks_it);
  RUN(strings_are_not_lent_for_writing);
  RUN(loops_over_no_query_visit_nothing);
  RUN(random_changes_inside_loops_agree_with_a_model);
}

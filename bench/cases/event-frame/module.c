#include <tickwire.h>

enum { FULL_HP = 100, RELOAD = 1, KILLS_PER_LEVEL = 4 };

TW_COMPONENT(Weapon, (i32, wait), (i32, power), (entity, target));
TW_COMPONENT(Health, (i32, hp), (i32, armour));
TW_COMPONENT(Rank, (i32, experience));
TW_EVENT(Attacked, "unit.attacked", (entity, entityId), (entity, by), (i32, power));
TW_EVENT(Blocked, "unit.blocked", (entity, entityId));
TW_EVENT(Damaged, "unit.damaged", (entity, entityId), (entity, by), (i32, amount));
TW_EVENT(HealthChanged, "health.changed", (entity, entityId), (i32, hp));
TW_EVENT(Died, "unit.died", (entity, entityId), (entity, by));
TW_EVENT(Promoted, "unit.promoted", (entity, entityId));
TW_EVENT(HitsCounted, "hits.counted", (i32, hits));

static int32_t hits;

static void attack(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_for_chunks(chunk, tw_system_query(self)) {
    int32_t *wait = tw_column(chunk, Weapon, wait);
    const int32_t *power = tw_const_column(chunk, Weapon, power);
    const tw_entity *target = tw_const_column(chunk, Weapon, target);
    for (uint32_t i = 0; i < chunk.count; i++) {
      if (wait[i]-- > 0) continue;
      wait[i] = RELOAD;
      tw_emit(world, Attacked, .entityId = target[i], .by = chunk.entities[i], .power = power[i]);
    }
  }
  tw_emit(world, HitsCounted, .hits = hits);
}

static void defend(tw_world *world, const Attacked *attack, void *context) {
  int32_t amount = attack->power - tw_get_field(world, attack->entityId, Health, armour);
  if (amount <= 0) {
    tw_emit(world, Blocked, .entityId = attack->entityId);
  } else {
    tw_emit(world, Damaged, .entityId = attack->entityId, .by = attack->by, .amount = amount);
  }
}

static void wound(tw_world *world, const Damaged *damage, void *context) {
  int32_t hp = tw_get_field(world, damage->entityId, Health, hp) - damage->amount;
  if (hp <= 0) {
    tw_emit(world, Died, .entityId = damage->entityId, .by = damage->by);
    hp = FULL_HP;
  }
  tw_set_field(world, damage->entityId, Health, hp, hp);
  tw_emit(world, HealthChanged, .entityId = damage->entityId, .hp = hp);
}

static void count_hit(tw_world *world, const Damaged *damage, void *context) { hits++; }

static void reward(tw_world *world, const Died *death, void *context) {
  int32_t experience = tw_get_field(world, death->by, Rank, experience) + 1;
  tw_set_field(world, death->by, Rank, experience, experience);
  if (experience % KILLS_PER_LEVEL == 0) tw_emit(world, Promoted, .entityId = death->by);
}

TW_MODULE(world) {
  tw_declare(world, Weapon, Health, Rank);
  tw_declare(world, Attacked, Blocked, Damaged, HealthChanged, Died, Promoted, HitsCounted);
  tw_add_system(world, &(tw_system_desc){
                           .name = "attack", .query.required = TW_TYPES(Weapon), .update = attack});
  tw_listen(world, Attacked, defend);
  tw_listen(world, Damaged, wound);
  tw_listen(world, Damaged, count_hit);
  tw_listen(world, Died, reward);
}

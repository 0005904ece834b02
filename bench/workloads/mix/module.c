// The work of mix.js in C. A side asks for the parts that it wants done here.
#include <tickwire.h>

enum { TYPES = 10, UNITS = 200 };

TW_ENUM(Element, fire, ice, storm, earth);
TW_EVENT(TurnEnded, "turn.ended");
TW_EVENT(UnitSelected, "unit.selected", (entity, entityId));
TW_EVENT(CameraMoved, "camera.moved", (f32, x), (f32, y));
TW_EVENT(UnitHealed, "unit.healed", (entity, entityId), (i32, amount), (bool, critical));
TW_EVENT(UnitHit, "unit.hit", (entity, entityId), (i32, amount), (Element, element),
         (i32, bonus, optional));
TW_EVENT(ItemFound, "item.found", (entity, entityId), (string, item), (u16, count), (f32, x),
         (f32, y));
TW_EVENT(SoundPlayed, "sound.played", (string, clip), (f32, x), (f32, y), (f32, volume),
         (bool, looping), (u8, channel));
TW_EVENT(SpellCast, "spell.cast", (entity, entityId), (entity, target, optional),
         (Element, element), (i32, power), (f32, x), (f32, y), (f64, range));
TW_EVENT(ShotFired, "shot.fired", (entity, entityId), (f32, x), (f32, y), (f32, dx), (f32, dy),
         (i16, damage), (u8, bounces), (u32, seed));
TW_EVENT(UnitJoined, "unit.joined", (entity, entityId), (string, name), (Element, element),
         (i32, hp), (u8, level), (f32, x), (f32, y), (bool, elite), (entity, leader, optional));

TW_REQUEST(Listen, "bench.listen");
TW_REQUEST(Emit, "bench.emit", (u32, count));
TW_REQUEST(Call, "bench.call", (u32, count));
TW_QUESTION(Totals, "bench.totals", (u32, byType, array(10)));

static uint32_t totals[TYPES];

// The pointer is volatile, so that the compiler cannot turn calls through it into direct ones.
#define LISTENER(Type, n, score)                                                                   \
  static void on_##Type(tw_world *world, const Type *e, void *context) { totals[n] += (score); }   \
  static void (*volatile to_##Type)(tw_world *, const Type *, void *) = on_##Type

LISTENER(TurnEnded, 0, 1);
LISTENER(UnitSelected, 1, e->entityId);
LISTENER(CameraMoved, 2, 0);
LISTENER(UnitHealed, 3, e->entityId + e->amount + e->critical);
LISTENER(UnitHit, 4,
         e->entityId + e->amount + (e->element == Element_ice) +
             (e->bonus.present ? e->bonus.value : 0));
LISTENER(ItemFound, 5, e->entityId + e->item.length + e->count + (uint32_t)e->x + (uint32_t)e->y);
LISTENER(SoundPlayed, 6, 0);
LISTENER(SpellCast, 7,
         e->entityId + (e->target.present ? e->target.value : 0) + (e->element == Element_ice) +
             e->power + (uint32_t)e->x + (uint32_t)e->y + (uint32_t)e->range);
LISTENER(ShotFired, 8,
         e->entityId + (uint32_t)e->x + (uint32_t)e->y + (uint32_t)e->dx + (uint32_t)e->dy +
             e->damage + e->bounces + e->seed);
LISTENER(UnitJoined, 9,
         e->entityId + e->name.length + (e->element == Element_ice) + e->hp + e->level +
             (uint32_t)e->x + (uint32_t)e->y + e->elite +
             (e->leader.present ? e->leader.value : 0));

#define WORD(text) {text, sizeof(text) - 1}
static const tw_string words[] = {
    WORD("axe"),     WORD("rope"),     WORD("sword"),        WORD("potion"),
    WORD("lantern"), WORD("iron key"), WORD("healing herb"), WORD("map of the northern pass")};

// Runs X(type, listeners, fields...) for each type in turn.
#define ROTATE(emits, X)                                                                           \
  for (int32_t i = 0, rounds = (int32_t)(emits) / TYPES; i < rounds; i++) {                        \
    tw_entity unit = i % UNITS + 1;                                                                \
    uint8_t small = i & 127;                                                                       \
    float x = (float)small + 0.5f, y = (float)(i >> 7) + 0.25f;                                    \
    bool flag = i & 4;                                                                             \
    Element element = i & 3;                                                                       \
    tw_string word = words[i & 7];                                                                 \
    X(TurnEnded, 1, 0);                                                                            \
    X(UnitSelected, 5, .entityId = unit);                                                          \
    X(CameraMoved, 0, .x = x, .y = y);                                                             \
    X(UnitHealed, 1, .entityId = unit, .amount = i, .critical = flag);                             \
    X(UnitHit, 5, .entityId = unit, .amount = i, .element = element, .bonus = {i & 1, small});     \
    X(ItemFound, 1, .entityId = unit, .item = word, .count = small, .x = x, .y = y);               \
    X(SoundPlayed, 0, .clip = word, .x = x, .y = y, .volume = y, .looping = flag,                  \
      .channel = small);                                                                           \
    X(SpellCast, 1, .entityId = unit, .target = {i & 2, unit}, .element = element, .power = i,     \
      .x = x, .y = y, .range = x);                                                                 \
    X(ShotFired, 5, .entityId = unit, .x = x, .y = y, .dx = y, .dy = x, .damage = small,           \
      .bounces = small, .seed = i);                                                                \
    X(UnitJoined, 1, .entityId = unit, .name = word, .element = element, .hp = i, .level = small,  \
      .x = x, .y = y, .elite = flag, .leader = {i & 2, unit});                                     \
  }

static void listen(tw_world *world, const Listen *request, void *context) {
  tw_listen(world, TurnEnded, on_TurnEnded);
  tw_listen(world, UnitHealed, on_UnitHealed);
  tw_listen(world, ItemFound, on_ItemFound);
  tw_listen(world, SpellCast, on_SpellCast);
  tw_listen(world, UnitJoined, on_UnitJoined);
  for (int i = 0; i < 5; i++) {
    tw_listen(world, UnitSelected, on_UnitSelected);
    tw_listen(world, UnitHit, on_UnitHit);
    tw_listen(world, ShotFired, on_ShotFired);
  }
}

static void emit(tw_world *world, const Emit *request, void *context) {
#define EMIT(Type, listeners, ...) tw_emit(world, Type, __VA_ARGS__)
  ROTATE(request->count, EMIT)
}

static void call(tw_world *world, const Call *request, void *context) {
#define CALL(Type, listeners, ...)                                                                 \
  {                                                                                                \
    const Type payload = {__VA_ARGS__};                                                            \
    for (int n = 0; n < (listeners); n++) to_##Type(world, &payload, NULL);                        \
  }
  ROTATE(request->count, CALL)
}

static void report(tw_world *world, Totals *answer, void *context) {
  for (int n = 0; n < TYPES; n++) answer->byType[n] = totals[n];
}

TW_MODULE(world) {
  tw_declare(world, TurnEnded, UnitSelected, CameraMoved, UnitHealed, UnitHit, ItemFound,
             SoundPlayed, SpellCast, ShotFired, UnitJoined);
  tw_declare(world, Listen, Emit, Call, Totals);
  tw_listen(world, Listen, listen);
  tw_listen(world, Emit, emit);
  tw_listen(world, Call, call);
  tw_handle(world, Totals, .raised = report);
}

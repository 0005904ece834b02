// The world: entities in tables, queries over them, and systems.
#ifndef TW_WORLD_H
#define TW_WORLD_H

#include "bus/reader.h"
#include "world/table.h"

#include <tickwire/entity.h>
#include <tickwire/secret.h>
#include <tickwire/system.h>

// A handle is a slot's index, under a generation. A slot that has used its last generation is
// retired, so no handle is ever given out twice.
enum { TW_INDEX_BITS = 22, TW_INDEX_MASK = (1 << TW_INDEX_BITS) - 1 };
enum { TW_MAX_SYSTEMS = 1024 };

typedef struct tw_slot {
  tw_entity handle; // if free, the next to give out; 0 if retired
  uint32_t row;     // if free, the index of the next free slot
  tw_table *table;  // NULL if free
  // A hash of its spawn. After a restore or a rewind, it tells whether a handle names the same
  // entity as before. It is 0 for one from a format 1 file.
  uint32_t birth : 31;
  uint32_t dying : 1;
} tw_slot;

// An entity's place among its relatives. It is kept by slot index, once any entity has a parent.
typedef struct tw_kin {
  tw_entity parent, first_child;
  tw_entity previous, next; // siblings
} tw_kin;

// A row that was left while columns were on loan. It is filled when the last loan ends.
typedef struct tw_vacancy {
  tw_table *table;
  uint32_t row;
  tw_entity entity;
} tw_vacancy;

// The chunk loops in progress.
typedef struct tw_loans {
  uint32_t count;
  tw_buffer ranges; // what they have yet to visit
  tw_buffer vacancies;
} tw_loans;

struct tw_query {
  tw_ring ring;
  tw_world *world;
  tw_mask required, excluded, any_of;
  tw_buffer tables; // tw_table *, in order of their masks, whatever order they were made in
};

// One name from a system's `before` or `after`.
typedef struct tw_constraint {
  tw_link link;
  char *name;
  tw_system *owner;
  bool before;
  bool met; // that system has been removed, so its absence is no misspelling
  // While sorting: the one of the two that runs first, in a list that hangs on the other.
  tw_system *earlier;
  struct tw_constraint *next;
} tw_constraint;

// What a system's entity hooks know of one slot.
typedef struct tw_member {
  tw_entity entity; // 0 if it has none in the query
  // Tells apart two stays of one entity, once the system's entity hooks have subscribed anything.
  uint32_t stamp : 31;
  uint32_t stale : 1; // an undo has brought back an earlier stay, so both hooks are due
} tw_member;

struct tw_system {
  tw_owner owner;
  tw_link by_name;
  tw_ring ring;
  tw_ring hooked; // if it has entity hooks
  tw_world *world;
  tw_system_desc desc; // of which the lists are not kept
  tw_query *query;
  tw_buffer constraints;
  tw_buffer members;    // tw_member, by slot index
  struct tw_task *task; // if it is parallel
  tw_system *next_scheduled;
  tw_constraint *awaited; // for sorting
  uint64_t searched;      // the last search for a cycle that came to it
  uint64_t unrecorded_in; // the serial of a recorder whose playback will lack it
  uint64_t switched_in;   // the serial of a playback that has enabled or disabled it
  uint64_t enabled_at;    // a bit for that playback's start, and for each snapshot that it took
  uint32_t caller_flags;
  uint32_t token; // the embedder's, which is released with the system
  uint8_t mark;   // for sorting
  bool disabled, started, removed;
  bool switched;        // it has been disabled at some time
  bool hooks_subscribe; // its entity hooks have done so at least once
  bool joins_batch;     // it is in the same one as the system before it
};

// How real time becomes ticks. It is no part of the state, and does not rewind.
typedef struct tw_pace {
  double time_scale;
  double owed; // ticks, of which the fraction carries over
  bool paused;
} tw_pace;

// The key of the secure generator, for which `random` counts the draws.
typedef struct tw_random_key {
  uint32_t words[8];
  bool present;
} tw_random_key;

// A request that an effect has been given.
typedef struct tw_given {
  tw_kept *kept;
  int32_t player;
} tw_given;

// A choice that the world waits for, and how to get there again. It never changes once it is set.
typedef struct tw_wait {
  tw_choice choice;
  uint32_t holds;
  uint32_t event_count; // how many came before it; 0 after a restore
  // A view has neither of these.
  tw_buffer start;  // a snapshot from before the effect
  tw_buffer inputs; // tw_given: the request that began it, and the answers so far
} tw_wait;

struct tw_world {
  tw_bus bus;
  tw_buffer slots; // slot 0 is never used
  uint32_t free_slot;
  tw_buffer family; // tw_kin
  tw_buffer sight;  // by slot index, the viewers to whom an entity has been revealed
  tw_buffer trails; // the fields that keep last tick's value of another
  tw_map table_index;
  tw_buffer tables; // in order of their masks
  uint32_t tables_made;
  uint32_t table_churn; // how many have been made or emptied since empty ones were last looked for
  tw_ring queries;
  tw_channel *spawned, *despawned, *restored;

  tw_loans loans;
  tw_buffer shadows;

  tw_ring systems;       // in the order added
  tw_map system_index;   // those that have not been removed
  uint32_t system_count; // with those that have, until they are freed
  tw_ring hooked;
  tw_map constraint_index; // by the name in each, and by whether it is a `before`
  uint64_t search_count;   // of searches for a cycle
  uint32_t hooked_count;   // systems with entity hooks
  tw_system *schedule;
  bool schedule_stale;
  struct tw_pool *pool; // NULL with one thread

  struct tw_question *question; // the innermost that is being answered

  double step;
  uint32_t max_ticks_per_advance;
  tw_pace pace;
  uint64_t random;
  tw_random_key random_key;
  tw_wait *wait;

  uint32_t last_journal;           // its id
  uint64_t position;               // how many records of logs have led to this state
  struct tw_extension *driver;     // the simulation, if there is one
  struct tw_extension *parked;     // the journal of an effect that waits; `run` keeps its changes
  struct tw_extension *deferred;   // what waits for the outermost call to end
  struct tw_extension *attachment; // an embedder that has joined a world that C owns
  const tw_world *self;            // until it is destroyed, so that an embedder can check a pointer
};

// What a layer above has given the world to keep.
typedef struct tw_extension {
  // Frees it. With `run`, work that was deferred is done first.
  void (*end)(tw_world *world, struct tw_extension *extension, bool run);
} tw_extension;

// What watchers are given before an entity changes tables. It has none before it spawns, or after.
typedef struct tw_move {
  const tw_slot *slot;
  const tw_table *to;
} tw_move;

// What watchers are given before a field is written.
typedef struct tw_replacement {
  tw_entity entity; // 0 for a resource
  const tw_field *field;
  const void *old_value, *new_value;
} tw_replacement;

// Whether anything needs to know of each change to the state.
static inline bool tw_is_watched(const tw_world *world) {
  const tw_base *base = &world->bus.schema.base;
  return TW_UNLIKELY(base->journal || base->watched & TW_REPLACING || world->shadows.size);
}

static inline bool tw_in_batch(const tw_world *world) {
  return TW_UNLIKELY(world->bus.schema.base.modes & TW_PARALLEL);
}

// Visits the tables of a world or a query. `break` acts as `continue`.
#define TW_FOR_TABLES(table, owner)                                                                \
  for (uint32_t table##_at = 0; table##_at < TW_LENGTH((owner)->tables, tw_table *); table##_at++) \
    for (tw_table *table = TW_ITEMS((owner)->tables, tw_table *)[table##_at]; table; table = NULL)

// The slot of a live entity, or NULL. It is valid until the next spawn.
static inline tw_slot *tw_slot_of(const tw_world *world, tw_entity entity) {
  uint32_t index = entity & TW_INDEX_MASK;
  if (index >= TW_LENGTH(world->slots, tw_slot)) return NULL;
  tw_slot *slot = &TW_ITEMS(world->slots, tw_slot)[index];
  return slot->handle == entity && slot->table ? slot : NULL;
}

static inline tw_declared *tw_resolve_component(tw_world *world, const tw_type *type) {
  return tw_resolve(&world->bus.schema, type, TW_COMPONENTS);
}

// The same for C code that asks to use a component or resource, with TW_READING or TW_WRITING.
static inline tw_declared *tw_resolve_access(tw_world *world, const tw_type *type, uint32_t kinds,
                                             uint32_t access) {
  tw_declared *declared = tw_resolve(&world->bus.schema, type, kinds);
  return declared && tw_allows(tw_base_of(world), access, &declared->type) ? declared : NULL;
}

static inline void tw_end_extension(tw_world *world, tw_extension **held, bool run) {
  tw_extension *extension = *held;
  *held = NULL;
  if (extension) extension->end(world, extension, run);
}

// Whether a journal may point to tables, systems and readers that are no longer in use.
static inline bool tw_may_undo(const tw_world *world) {
  return world->bus.schema.base.journal || world->parked;
}

// world.c
// tw_create_world without the default `on_error`, which would bring stdio into the wasm.
tw_world *tw_open_world(const tw_world_desc *desc);
void tw_remove_all_systems(tw_world *world);
bool tw_check_outermost(tw_world *world, const char *call);
// The same for a call that an exploration could not undo.
bool tw_check_idle(tw_world *world, const char *call);

// modes.c
// Returns the modes that the world was in, to be set again afterwards.
uint32_t tw_set_modes(tw_world *world, uint32_t modes);
bool tw_permits(tw_world *world, const tw_action *action);
void tw_say_action(tw_message *message, const tw_action *action);
// Each returns false. The first stops a suspended caller, if an error can.
bool tw_interrupt(tw_world *world);
bool tw_refuse_while_waiting(tw_world *world, const char *what);

static inline uint32_t tw_add_modes(tw_world *world, uint32_t modes) {
  return tw_set_modes(world, tw_base_of(world)->modes | modes);
}

// question.c
// Makes the innermost question fail for an action of its handlers. Returns false.
bool tw_offend_question(tw_world *world, const tw_action *action);

// validate.c
// Checks what should hold between calls. Returns NULL, or the first invariant that does not.
const char *tw_validate(tw_world *world);

// rows.c
// Finds or makes the table, and makes sure that an entity can move into it.
tw_table *tw_prepare_table(tw_world *world, const tw_mask *mask);
// For the despawn of this many entities, and of those that their listeners despawn in turn.
bool tw_reserve_vacancies(tw_world *world, uint32_t count);
// Moves an entity from its table, if any, to a prepared one, or out of all. New cells are zero.
// It fails only if the journal does.
bool tw_move_entity(tw_world *world, tw_slot *slot, tw_table *to);
void tw_fill_vacancies(tw_world *world);
tw_table *tw_find_table(tw_world *world, const tw_mask *mask);
// Copies a row over another of the same table, and points its entity there.
void tw_relocate_row(tw_world *world, tw_table *table, uint32_t from, uint32_t to);

// family.c
// A change of parent is notified, logged and hashed as a write of this field, of no type.
extern const tw_field tw_parent_field;
// Visits parents before their children. Begin with `root` itself; it returns 0 at the end.
tw_entity tw_next_descendant(const tw_world *world, tw_entity root, tw_entity entity);
// An entity counts as its own.
bool tw_is_ancestor(const tw_world *world, tw_entity ancestor, tw_entity entity);
// tw_set_parent without its checks.
bool tw_link_parent(tw_world *world, tw_entity entity, tw_entity parent);

// secrets.c
// A set of viewers has bit 0 for the watchers, and then one for each player.
#define TW_ALL_VIEWERS UINT64_MAX
static inline uint64_t tw_viewer(int32_t player) { return (uint64_t)1 << (player + 1); }
// `lowest` is 0, or TW_NO_PLAYER.
bool tw_check_player(tw_world *world, int32_t player, int32_t lowest);
// A change of those who may see an entity is notified, logged and hashed as a write of this field.
extern const tw_field tw_sight_field;
uint64_t tw_sight_of(const tw_world *world, tw_entity entity);
bool tw_set_sight(tw_world *world, const tw_slot *slot, uint64_t viewers);

// wait.c
// The caller holds the result.
tw_wait *tw_create_wait(tw_world *world, tw_choice choice);
bool tw_add_given(tw_world *world, tw_wait *wait, tw_channel *channel, const void *payload,
                  int32_t player);
// These two take NULL too.
void tw_release_wait(tw_world *world, tw_wait *wait);
bool tw_set_wait(tw_world *world, tw_wait *wait);

// entity.c
// These two notify no system and no listener. A new entity's components are zero.
tw_slot *tw_create_entity(tw_world *world, const tw_mask *mask, uint32_t birth);
void tw_destroy_entity(tw_world *world, tw_slot *slot);

// Whether `count` entities may spawn or despawn now, and be announced by `news`.
static inline bool tw_may_reshape(tw_world *world, tw_channel *news, uint32_t count) {
  return tw_allows(tw_base_of(world), TW_RESHAPING, NULL) && tw_admit(&world->bus, news, count);
}

// undo.c
// Each adds the journal entry for a change that is about to be made.
bool tw_journal_slot(tw_world *world, uint32_t index);
bool tw_journal_move(tw_world *world, const tw_slot *slot, tw_table *to);
// The row `from` will fill the hole `to`, unless that is past it.
bool tw_journal_fill(tw_world *world, tw_table *table, uint32_t from, uint32_t to);
bool tw_journal_cell(tw_world *world, const tw_field *field, void *cell);
// These two leave the table, or the world's slots, empty.
bool tw_set_table_aside(tw_world *world, tw_table *table);
bool tw_set_slots_aside(tw_world *world);

// shadow.c
// Call this before a chunk's column is lent for writing.
bool tw_shadow_column(const tw_chunk *chunk, const tw_column *column);
// Makes what has been written to columns into ordinary writes: for one entity, or with NULL for
// all.
void tw_settle_shadows(tw_world *world, const tw_slot *slot);
// Settles and frees those of a chunk.
void tw_end_shadows(tw_world *world, const tw_chunk *chunk);
void tw_update_shadows(tw_world *world, const tw_slot *slot, const tw_column *column);

// write.c
// A run of a component's or resource's fields, and new values for them.
typedef struct tw_patch {
  const tw_declared *type;
  const tw_field *fields;
  uint32_t count;
  const void *values; // of the first field; the rest follow as in the struct
  const bool *given;  // if set, the fields that it leaves out are zero here, and keep their value
  bool staged;
} tw_patch;

static inline tw_patch tw_whole_patch(const tw_declared *type, const void *value) {
  return (tw_patch){type, type->type.fields, type->type.field_count, value, NULL, false};
}

// Checks a patch and copies what it points to, so that committing it cannot fail.
bool tw_stage_patch(tw_world *world, tw_patch *patch);
void tw_discard_patch(tw_world *world, tw_patch *patch);
// `slot` has the component, or is NULL for a resource.
void tw_commit_patch(tw_world *world, const tw_slot *slot, tw_patch *patch);

// Writes one field where tw_is_watched. What `value` points to becomes the world's.
void tw_replace_cell(tw_world *world, const tw_slot *slot, const tw_declared *type,
                     const tw_field *field, const void *value);

// defaults.c
// Adds a component that has defaults, which fill the fields that the patch leaves out.
bool tw_add_with_defaults(tw_world *world, tw_entity entity, const tw_patch *patch);

// previous.c
// Copies this tick's values to the fields that keep the last tick's.
void tw_update_previous(tw_world *world);
// The same for one entity that has just gained a component, or with NULL all of its components.
void tw_start_previous(tw_world *world, const tw_slot *slot, const tw_declared *gained);
// The component whose last values this one keeps, or NULL.
const tw_declared *tw_source_of(const tw_world *world, const tw_declared *previous);

// component.c
// Where a field of a live entity's component lies, or NULL.
void *tw_find_cell(const tw_world *world, tw_entity entity, const tw_declared *component,
                   uint32_t field);
bool tw_read_component(const tw_world *world, tw_entity entity, const tw_declared *component,
                       void *out);
// Gives an entity a component that it lacks, or takes one that it has, and notifies nobody.
bool tw_toggle_component(tw_world *world, tw_slot *slot, const tw_declared *component);
bool tw_patch_entity(tw_world *world, tw_entity entity, tw_patch patch);
bool tw_patch_field(tw_world *world, tw_entity entity, const tw_declared *component, uint32_t index,
                    const void *value);
bool tw_patch_resource(tw_world *world, tw_patch patch);

// query.c
bool tw_mask_matches(const tw_query *query, const tw_mask *mask);
// `out` has room for tw_query_size of them.
void tw_list_entities(const tw_query *query, tw_entity *out);
// Adds a new table to the world and to the queries that it matches, or to none of them.
bool tw_index_table(tw_world *world, tw_table *table);
// Counts a table that has been made or emptied.
void tw_note_table_churn(tw_world *world);
// Frees the empty tables, if they are many and nothing can be pointing to them.
void tw_sweep_tables(tw_world *world);

// membership.c
bool tw_has_entity_hooks(const tw_system *system);
bool tw_reserve_members(tw_world *world, tw_system *system, uint32_t slot_count);
bool tw_is_member(const tw_owner *owner, tw_entity entity);
// Calls one hook, due or not, and returns the stamp for a stay that it begins.
uint32_t tw_call_entity_hook(tw_system *system, tw_entity entity, bool joins);
// Calls whichever entity hooks are due. With `leaving`, the entity counts as gone.
void tw_announce(tw_world *world, tw_entity entity, bool leaving);
void tw_announce_all_to(tw_system *system);
// Calls the hooks that are due after a journal has been undone. They adopt their subscriptions.
void tw_announce_undo(tw_world *world, const tw_journal *journal);
// Calls the hooks that are due after the entities have been replaced.
void tw_announce_differences(tw_world *world);

// system.c
tw_system *tw_start_system(tw_world *world, const tw_system_desc *desc, uint32_t caller_flags,
                           uint32_t token);
tw_system *tw_system_named(const tw_world *world, tw_string name);
void tw_free_removed_systems(tw_world *world);

static inline tw_caller tw_caller_of(tw_system *system) {
  return (tw_caller){&system->owner, system->caller_flags};
}

// schedule.c
// Makes a system known by its name. Refuses a cycle, or a constraint that goes against the stages.
bool tw_join_schedule(tw_system *system);
void tw_leave_schedule(tw_system *system);
bool tw_must_precede(const tw_system *a, const tw_system *b);
bool tw_update_schedule(tw_world *world);

// tick.c
// Runs a tick in a frame that tw_enter_as_world has begun.
bool tw_run_tick(tw_world *world);
// Whether to update in this tick. It calls `run_if`.
bool tw_is_due(tw_system *system);

// random.c
void tw_seed(tw_world *world, uint64_t seed);
// `key` is 32 bytes, or NULL for the ordinary generator.
bool tw_set_random_key(tw_world *world, const void *key);

// unlisten.c
// Ends the listeners of a channel, or of a pattern with this prefix, or with neither all. They are
// those of `system`, or else of the running system, or else of no system.
void tw_end_listeners(tw_world *world, tw_system *system, const tw_channel *channel,
                      const char *prefix);

#endif

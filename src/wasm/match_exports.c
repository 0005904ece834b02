// The world's side of a rollback match: running its rules, and holding their events back from the
// observers. All that must outlast a rewind is in JS, in bindings/js/rollback/.
#include "schema/value_hash.h"
#include "sim/parts.h"
#include "wasm/host.h"

typedef struct match {
  tw_driver driver;
  uint32_t ref;
  tw_decoder requests; // its types are those that may be emitted between ticks
  uint8_t file[];      // which names them
} match;

// What `ref` is called for.
enum { WANTS, CAPTURE };

static match *match_of(const tw_bus *bus) { return (match *)tw_driver_of((const tw_world *)bus); }

static void find_interest(const tw_channel *channel, tw_interest *interest) {
  bool is_wanted =
      tw_host_call(match_of(channel->bus)->ref, WANTS, (uintptr_t)channel->declared.type.name);
  interest->groups = is_wanted << TW_BY_TYPE;
}

// The hash is the same for two events if their ticks, types and declared payloads are.
static void capture(const tw_event *event) {
  const tw_channel *channel = tw_event_channel(event);
  uint32_t id = channel->declared.id;
  uint64_t hash = tw_hash_payload(&channel->declared, event->payload) + channel->bus->tick;
  struct {
    double hash;
    int32_t words[4];
  } captured = {(double)(tw_mix(hash) >> 11),
                {(int32_t)id, (int32_t)tw_payload_for_host(id, event->payload),
                 (int32_t)channel->bus->tick, tw_event_sender(event)}};
  tw_host_call(match_of(channel->bus)->ref, CAPTURE, (uintptr_t)&captured);
}

static uint64_t observe(tw_event *event, tw_group group, uint64_t from, uint64_t until) {
  (void)group, (void)from, (void)until;
  if (event) capture(event);
  return UINT64_MAX;
}

static void observe_by_type(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                            bool edits) {
  (void)payload, (void)context, (void)fn, (void)edits;
  capture(tw_current_event(world));
}

// Observers follow an entity until they have heard of its despawn.
static void forget_later(tw_entity entity) { (void)entity; }

// While the rules run, it stands in for the observers.
static const tw_embedder capturer = {tw_host_retain, tw_host_release, find_interest,
                                     observe,        observe_by_type, forget_later};

static void set_running(tw_world *world, bool running, uint32_t modes) {
  world->bus.embedder = running ? &capturer : &tw_host;
  tw_drop_plans(&world->bus);
  tw_set_modes(world, (tw_base_of(world)->modes & ~TW_BETWEEN_RUNS) | modes);
}

static void clear(tw_world *world, tw_driver *driver) {
  match *self = (match *)driver;
  if (self->ref) set_running(world, false, 0);
  tw_close_file(&self->requests);
  tw_release(&world->bus, self->ref);
}

// `requests` is from `describe_types`.
TW_EXPORT(void, start_match, const tw_bytes *requests, uint32_t ref) {
  match *self = (match *)tw_create_driver(
      world, (tw_driver){.clear = clear, .mode = TW_ROLLING_BACK}, sizeof(match) + requests->size);
  if (!self) return;
  tw_bytes file = {memcpy(self->file, requests->data, requests->size), requests->size};
  if (!tw_open_file(&self->requests, world, file, TW_RECORDING)) {
    tw_free_driver(world, &self->driver);
    return;
  }
  tw_install_driver(world, &self->driver, TW_CURRENT_STATE, 0);
  tw_retain(&world->bus, self->ref = ref);
  set_running(world, false, TW_BETWEEN_RUNS);
}

// Ticks, requests, checkpoints and rewinds all lie between these two.
TW_EXPORT(void, begin_runs) { set_running(world, true, 0); }
TW_EXPORT(void, end_runs) { set_running(world, false, TW_BETWEEN_RUNS); }

TW_EXPORT(void, check_outermost, const char *call) { tw_check_outermost(world, call); }
TW_EXPORT(bool, rules_hear, const tw_type *type) { return tw_rules_hear(tw_own_channel(type)); }

// A recording with no body, whose table has these types in order. The list ends with NULL.
TW_EXPORT(void, describe_types, const tw_type *const *types, tw_bytes *file) {
  tw_encoder out = tw_begin_file(tw_base_of(world));
  while (*types) tw_use_type(&out, *types++);
  *file = tw_seal_file(&out, TW_RECORDING);
  tw_free_encoder(&out);
}

// A payload as files have it.
TW_EXPORT(void, pack_request, const tw_type *type, const void *payload, tw_bytes *packed) {
  tw_encoder out = {.base = tw_base_of(world)};
  tw_put_value(&out, type, payload);
  *packed = (tw_bytes){out.bytes.data, out.bytes.size};
  if (out.failed) tw_out_of_memory(out.base);
}

// The result is in a block of `in`, which is set up here.
static const void *unpack(tw_decoder *in, uint32_t index, const uint8_t *packed, uint32_t size) {
  in->at = packed;
  in->end = packed + size;
  const void *payload = tw_get_value(in, &in->types[index]);
  return tw_expect(in, in->at == in->end, "bytes follow a request") ? payload : NULL;
}

// Whether any bytes are a payload of the match's request at this place.
TW_EXPORT(bool, is_request, uint32_t index, const uint8_t *packed, uint32_t size) {
  tw_decoder in = match_of(&world->bus)->requests;
  void **mark = in.blocks;
  tw_held_error ignored;
  tw_hold_errors(tw_base_of(world), &ignored);
  bool is_sound = unpack(&in, index, packed, size);
  tw_stop_holding(&ignored);
  tw_release_blocks(&in, mark);
  return is_sound;
}

// Emits it as a playback would.
TW_EXPORT(void, run_request, uint32_t index, const uint8_t *packed, uint32_t size, int32_t sender) {
  tw_decoder in = match_of(&world->bus)->requests;
  void **mark = in.blocks;
  const tw_type *type = in.types[index].own;
  const void *payload = unpack(&in, index, packed, size);
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  frame.sender = sender + 1;
  if (payload) tw_publish(&world->bus, tw_own_channel(type), payload);
  tw_leave(&world->bus, &frame);
  tw_release_blocks(&in, mark);
}

// All of C rewinds, so its listeners and readers are rules here, also where no system owns them.
enum { RULES = TW_OWNED | TW_IN_MEMORY };

TW_EXPORT(void, age_outside_readers) { tw_age_by_tick(&world->bus, RULES); }

// Gives an event that the rules have had to the observers and the outside readers.
TW_EXPORT(void, deliver_outside, const tw_type *type, const void *payload, int32_t sender) {
  tw_offer_to_readers(&world->bus, tw_own_channel(type), payload, NULL, RULES);
  tw_deliver_late(&world->bus, tw_own_channel(type), payload, sender, RULES);
}

// What an outside reader holds, so that JS can keep it while the rules run.
TW_EXPORT(void, save_reader, const tw_node *node, tw_bytes *file) {
  tw_encoder out = tw_begin_file(tw_base_of(world));
  tw_put_reader(&out, node->reader);
  *file = tw_seal_file(&out, TW_SNAPSHOT);
  tw_free_encoder(&out);
}

TW_EXPORT(void, load_reader, const tw_node *node, const tw_bytes *file) {
  tw_decoder in;
  if (tw_open_file(&in, world, *file, TW_SNAPSHOT)) tw_get_reader(&in, node->reader);
  tw_close_file(&in);
}

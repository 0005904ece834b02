// Lending JS a world that an Emscripten app owns. Modules do not link this folder.
#include "sim/sim.h"
#include "wasm/host.h"

// The world holds no more refs. JS frees what it allocated, and never calls again.
TW_IMPORT(void, detached, void);

// An app has one set of imports, so it can lend one world at a time.
static struct {
  tw_extension extension;
  tw_error_fn *on_error; // the app's own
} attachment;

static tw_system *last_host_system(const tw_world *world) {
  tw_system *last = NULL;
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (!system->removed && system->token) last = system;
  }
  return last;
}

static bool goes_by_reference(const tw_kept *kept) {
  return kept->channel->declared.flags & TW_OPAQUE;
}

static void drop_host_payloads(tw_bus *bus) {
  TW_FOR_RING(tw_kept, post, &bus->posts, ring) {
    if (goes_by_reference(post)) tw_withdraw_post(bus, post);
  }
  TW_FOR_RING(tw_kept, kept, &bus->latest, ring) {
    if (goes_by_reference(kept)) {
      tw_set_latest(bus, kept->bucket, NULL);
    } else if (kept->token) {
      tw_host_release(kept->token);
      kept->token = 0;
    }
  }
}

static void end(tw_world *world, tw_extension *extension, bool run) {
  (void)extension, (void)run;
  TW_FOR_RING(tw_node, node, &world->bus.nodes, order) {
    if (node->token) tw_end_node(&world->bus, node);
  }
  drop_host_payloads(&world->bus);
  tw_switch_tap(world, false);
  world->bus.shared.observer_count = world->bus.shared.follower_count = 0;
  world->bus.embedder = NULL;
  tw_drop_plans(&world->bus);
  world->attachment = NULL;
  tw_base_of(world)->on_error = attachment.on_error;
  tw_base_of(world)->root.caller.flags = 0;
  tw_host_detached();
}

static bool is_world(const tw_world *world) {
  uint64_t at = (uintptr_t)world, memory = (uint64_t)__builtin_wasm_memory_size(0) << 16;
  return at % _Alignof(tw_world *) == 0 && at + sizeof *world <= memory && world->self == world;
}

enum { ATTACHED, NOT_A_WORLD, IN_A_CALL };

// Comes before `adopt`. `world` may be any number but 0.
TW_EXPORT(uint32_t, attach) {
  if (!is_world(world)) return NOT_A_WORLD;
  if (!tw_is_outermost(tw_base_of(world)) || world->loans.count) return IN_A_CALL;
  attachment.extension.end = end;
  attachment.on_error = tw_base_of(world)->on_error;
  world->attachment = &attachment.extension;
  return ATTACHED;
}

// Takes the place of `close`.
TW_EXPORT(void, detach, bool stop_simulation) {
  if (!tw_check_outermost(world, "dispose")) return;
  for (tw_system *system; (system = last_host_system(world));) tw_remove_system(system);
  if (stop_simulation) tw_stop_simulation(world);
  end(world, world->attachment, false);
}

// Grows memory now, if it can and must, so that `size` bytes can be allocated later without that.
TW_EXPORT(void, make_room, uint32_t size) {
  tw_base *base = tw_base_of(world);
  tw_free(base, base->realloc(NULL, size, base->context));
}

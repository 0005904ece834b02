// Moving what JS has put in one instance to another. bindings/js/runtime/reload.ts is the other
// side.
#include "sim/sim.h"
#include "wasm/host.h"

TW_EXPORT(void, begin_reload) { tw_check_idle(world, "reload"); }

// Calls `ref` with the words of each subscription of JS: its ref, its system's name, the entity
// whose hook made it, and its serial.
TW_EXPORT(void, list_lent, uint32_t ref) {
  TW_FOR_RING(tw_node, node, &world->bus.nodes, order) {
    const tw_owner *owner = tw_owner_of(node);
    uintptr_t words[] = {node->token, (uintptr_t)(owner ? owner->name : NULL), node->made_for,
                         (uintptr_t)(node->place.serial >> TW_SERIAL_SHIFT)};
    if (node->token && !(tw_flags_of(node) & TW_CANCELLED)) tw_host_call(ref, (uintptr_t)words, 0);
  }
}

TW_EXPORT(bool, system_switched, const tw_system *system) { return system->switched; }

// Calls the entity hooks that are due, while there are only those of C.
TW_EXPORT(void, call_due_hooks) {
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  tw_catch_up_systems(world);
  tw_leave(&world->bus, &frame);
}

// Gives a system what its hooks knew in the old instance.
TW_EXPORT(void, set_members, tw_system *system, const tw_member *members, uint32_t count) {
  if (!tw_has_entity_hooks(system) || !tw_reserve_members(world, system, count)) return;
  memset(system->members.data, 0, system->members.size);
  memcpy(system->members.data, members, count * sizeof *members);
  for (uint32_t i = 0; i < count; i++) system->hooks_subscribe |= members[i].stamp != 0;
}

// Calls `ref` as a system's code, if there is one, and with an entity as its hook for that.
TW_EXPORT(void, act_as, tw_system *system, tw_entity entity, uint32_t ref) {
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  frame.caller.owner = system ? &system->owner : NULL;
  if (entity) frame.caller.flags |= TW_ENTITY_HOOK;
  world->bus.hook.entity = entity;
  tw_host_call(ref, 0, 0);
  world->bus.hook = (tw_hook){0};
  tw_leave(&world->bus, &frame);
}

TW_EXPORT(bool, is_tapped) { return tw_is_tapped(); }

TW_EXPORT(void, finish_reload, bool paused, double time_scale, double owed, bool tapped) {
  world->pace = (tw_pace){.time_scale = time_scale, .owed = owed, .paused = paused};
  tw_switch_tap(world, tapped);
  tw_announce_restore(world, 0);
}

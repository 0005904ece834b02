// Ending many of one owner's listeners at once.
#include "check.h"

TW_EVENT(Hit, "unit.hit");
TW_EVENT(Healed, "unit.healed");

static void on_hit(tw_world *world, const Hit *hit, void *name) { note(name); }
static void on_healed(tw_world *world, const Healed *healed, void *name) { note(name); }

static void emit_both(tw_world *world) { CHECK(tw_emit(world, Hit) && tw_emit(world, Healed)); }

static void each_owner_ends_only_its_own(tw_world *world) {
  CHECK(tw_declare(world, Hit, Healed));
  tw_system *rules = tw_add_system(world, &(tw_system_desc){.name = "rules"});
  tw_reader *reader = tw_add_reader(rules, Hit);
  tw_listen(rules, Hit, on_hit, .context = "rule-hit");
  tw_listen(rules, Healed, on_healed, .context = "rule-healed");
  tw_listen(world, Hit, on_hit, .context = "hit");
  tw_listen(world, Healed, on_healed, .context = "healed");

  tw_unlisten(world, Hit);
  tw_unlisten(rules, Healed);
  emit_both(world);
  CHECK_NOTES("rule-hit healed");
  tw_unlisten_all(world);
  emit_both(world);
  CHECK_NOTES("rule-hit");
  tw_unlisten_all(rules);
  emit_both(world);
  CHECK_NOTES("");
  CHECK(tw_unread(reader) == 3);
}

int main(void) { RUN(each_owner_ends_only_its_own); }

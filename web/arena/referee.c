// Runs the rounds, shrinks the ring and keeps the score. Play stops while a player is away.
#include "systems.h"

enum { ROUNDS_TO_WIN = 3 };
static const float RADIUS = 270, SHRINK_SPEED = 15, SECONDS_BEFORE_SHRINKING = 3;
static const float SECONDS_READY = 1.2f, SECONDS_SCORED = 1.1f;

static uint8_t wins[PLAYERS];
static bool fell[PLAYERS];
static int absent; // how many players

static void enter(tw_world *world, Phase phase) { tw_set_resource(world, Round, .phase = phase); }

static void prepare_round(tw_world *world) {
  fell[0] = fell[1] = false;
  tw_set_resource(world, Ring, .radius = RADIUS);
  enter(world, Phase_ready);
  tw_emit(world, RoundPrepared);
}

static void start_match(tw_world *world, const MatchStart *request, void *context) {
  const Phase phase = tw_resource(world, Round).phase;
  if (phase != Phase_idle && phase != Phase_over) return;
  wins[0] = wins[1] = 0;
  tw_emit(world, MatchStarted);
  tw_emit(world, ScoreChanged, .azure = 0, .ember = 0);
  prepare_round(world);
}

// If both fell in the same tick, neither scores.
static void end_round(tw_world *world) {
  enter(world, Phase_scored);
  if (fell[0] && fell[1]) return;
  const int winner = fell[0] ? 1 : 0;
  wins[winner]++;
  tw_emit(world, ScoreChanged, .azure = wins[0], .ember = wins[1]);
  if (wins[winner] < ROUNDS_TO_WIN) return;
  enter(world, Phase_over);
  tw_emit(world, MatchWon, .player = winner);
}

static void note_fall(tw_world *world, const FighterFell *fall, void *context) {
  if (fall->player < PLAYERS) fell[fall->player] = true;
}

// The round is played again when they are back.
static void note_leaving(tw_world *world, const PlayerLeft *left, void *context) {
  absent++;
  if (tw_resource(world, Round).phase == Phase_fighting) prepare_round(world);
}

static void note_return(tw_world *world, const PlayerJoined *joined, void *context) { absent--; }

static void update(tw_system *self, float dt) {
  if (absent > 0) return;
  tw_world *world = tw_system_world(self);
  const Phase phase = tw_resource(world, Round).phase;
  const float seconds = tw_resource(world, Round).seconds + dt;
  tw_set_resource_field(world, Round, seconds, seconds);

  if (phase == Phase_ready && seconds > SECONDS_READY) {
    enter(world, Phase_fighting);
    tw_emit(world, RoundStarted);
  } else if (phase == Phase_fighting && (fell[0] || fell[1])) {
    end_round(world);
  } else if (phase == Phase_fighting && seconds > SECONDS_BEFORE_SHRINKING) {
    const float radius = tw_resource(world, Ring).radius - SHRINK_SPEED * dt;
    tw_set_resource(world, Ring, .radius = fmaxf(0, radius));
  } else if (phase == Phase_scored && seconds > SECONDS_SCORED) {
    prepare_round(world);
  }
}

static void init(tw_system *self) {
  tw_listen(self, MatchStart, start_match);
  tw_listen(self, FighterFell, note_fall);
  tw_listen(self, PlayerLeft, note_leaving);
  tw_listen(self, PlayerJoined, note_return);
  tw_set_resource(tw_system_world(self), Ring, .radius = RADIUS);
}

void add_referee_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "referee", .init = init, .update = update});
}

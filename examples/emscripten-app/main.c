// The app owns the world and the frame loop, as a game on SDL or raylib would.
#include <emscripten.h>
#include <tickwire.h>

static tw_world *world;

EMSCRIPTEN_KEEPALIVE tw_world *app_world(void) { return world; }

static void frame(void) { tw_tick(world); }

int main(void) {
  world = tw_create_world(NULL);
  tw_module(world);
  emscripten_set_main_loop(frame, 60, false);
}

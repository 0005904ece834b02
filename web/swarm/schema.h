// All that the systems and the page share. The origin is the centre of the view, y points down,
// and the view's shorter side runs from -1 to 1.
#ifndef SWARM_SCHEMA_H
#define SWARM_SCHEMA_H

#include <tickwire.h>

TW_ENUM(Shape, galaxy, currents, knot);
TW_ENUM(Direction, left, right, up, down);

// A mote has these three. Each field is a column of its own, which is what lets loops use SIMD.
TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Velocity, (f32, x), (f32, y));
TW_COMPONENT(Seed, (f32, a), (f32, b), (f32, c)); // random, from 0 to 1: its place in each shape

// One entity has this. Its power fades while it rests, and `held` has a bit for each direction.
TW_COMPONENT(Lure, (f32, x), (f32, y), (f32, power), (i32, pull), (u8, held));

TW_RESOURCE(Swarm, (Shape, shape), (f32, time));
TW_RESOURCE(View, (f32, right), (f32, bottom));

// Requests: every input that the swarm takes.
TW_REQUEST(SwarmShape, "swarm.shapeRequest", (Shape, shape));
TW_REQUEST(SwarmResize, "swarm.resizeRequest", (u32, count));
TW_REQUEST(SwarmScatter, "swarm.scatterRequest");
TW_REQUEST(LureMove, "lure.moveRequest", (f32, x), (f32, y));
TW_REQUEST(LureSteer, "lure.steerRequest", (Direction, direction), (bool, held));
TW_REQUEST(LurePull, "lure.pullRequest", (i32, percent)); // below 0, it repels
TW_REQUEST(ViewResize, "view.resizeRequest", (f32, right), (f32, bottom));

// Events: what the page is told.
TW_EVENT(SwarmChanged, "swarm.changed", (Shape, shape), (u32, count));
TW_EVENT(SwarmScattered, "swarm.scattered", (f32, x), (f32, y));
TW_EVENT(LureCreated, "lure.created", (entity, entityId));

#endif

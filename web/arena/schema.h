// What the rules share with each other and the page. Lengths are from the middle of the ring.
#ifndef ARENA_SCHEMA_H
#define ARENA_SCHEMA_H

#include <tickwire.h>

enum { PLAYERS = 2 };

TW_ENUM(Phase, idle, ready, fighting, scored, over);
TW_ENUM(Direction, left, right, up, down);

// The state that is drawn. The rest is in statics and on the heap, which a rollback rewinds too.
TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Previous, (f32, x), (f32, y)); // the position a tick ago, for drawing between ticks
TW_COMPONENT(Body, (f32, vx), (f32, vy), (f32, radius), (f32, mass), (f32, drag));
TW_COMPONENT(Fighter, (u8, player), (f32, facing), (f32, charge)); // it can dash at a charge of 1
TW_COMPONENT(Bomb, (f32, fuse), (f32, reach));                     // the fuse is in seconds
TW_RESOURCE(Ring, (f32, radius));
TW_RESOURCE(Round, (Phase, phase), (f32, seconds)); // how long it has been in that phase

// Requests say what has changed, so on most ticks there is none, and the other peer guesses right.
TW_REQUEST(MatchStart, "match.start");
TW_REQUEST(FighterPress, "fighter.press", (Direction, direction), (bool, held));
TW_REQUEST(FighterSteer, "fighter.steer", (i8, x), (i8, y)); // only the direction counts
TW_REQUEST(FighterDash, "fighter.dash");

// Places are whole numbers, so that a tiny correction does not make one event into another.
TW_EVENT(FighterDashed, "fighter.dashed", (u8, player));
TW_EVENT(FighterFell, "fighter.fell", (u8, player), (i16, x), (i16, y));
TW_EVENT(BodiesCollided, "bodies.collided", (i16, x), (i16, y), (bool, hard));
TW_EVENT(BombDropped, "bomb.dropped", (i16, x), (i16, y));
TW_EVENT(BombExploded, "bomb.exploded", (i16, x), (i16, y));
TW_EVENT(RoundPrepared, "round.prepared");
TW_EVENT(RoundStarted, "round.started");
TW_EVENT(ScoreChanged, "score.changed", (u8, azure), (u8, ember));
TW_EVENT(MatchStarted, "match.started");
TW_EVENT(MatchWon, "match.won", (u8, player));

TW_EVENT(PlayerLeft, "player.left", (u8, player));
TW_EVENT(PlayerJoined, "player.joined", (u8, player));

#endif

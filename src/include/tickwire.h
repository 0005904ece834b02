// Tickwire: an event bus and simulation core. Include this header, which brings in those listed at
// its end. What follows holds for every call, unless its own comment says otherwise.
//
// ERRORS
//
// A call that fails changes nothing, reports a tw_error to the world's `on_error`, and returns
// false, zero or NULL. Your code then carries on. Each call's "Errors:" line names its codes,
// without the prefix TW_ERROR_. These are left out of it, as they are so widespread:
//
//   OUT_OF_MEMORY    from any call that stores something. The world stays usable.
//   UNKNOWN_NAME     a type has not been declared in this world, with tw_declare.
//   WRONG_KIND       it is of another kind, such as a resource where a component is needed.
//   INVALID_SCHEMA   this world has its name with other fields.
//   INVALID_VALUE    a value has an enum out of range, or a string or list with a length and a
//                    NULL pointer.
//
// Pointers are not checked. One may be NULL only where its comment says so, and must belong to the
// world that it is used with. Names that end in an underscore are private.
//
// OWNERSHIP
//
// The world copies what it keeps of an argument, with its strings and lists, so arguments may be on
// the stack. It keeps three things as they are: function pointers, `context` pointers, which it
// never frees, and the address of a tw_type. The macros make that static.
//
// What a call returns is the world's: do not free it, nor use it for longer than its comment says.
// The exceptions are the world itself, and each tw_bytes, which you free with tw_free_bytes.
//
// In a struct of options, whose name ends in `_desc`, zero means the default.
//
// MACROS
//
// A macro that takes a `Type` calls the function declared below it, and one comment serves both.
// The function takes TW_TYPE(Type), and a pointer to a struct of that type. Where a macro takes a
// value, give it fields by name, with zero for those left out; or a whole struct; or nothing:
//
//   tw_emit(world, Hit, .amount = 3);   tw_emit(world, Hit, hit);   tw_emit(world, Hit);
//
// A macro evaluates an `owner` that is a system twice, so that must have no side effects.
//
// WHERE A CALL MAY BE MADE
//
// Code is inside the world while it runs in one of the world's callbacks, `on_error` included, or
// in a tw_for_chunks loop. The outermost call is the one that led there. A call marked "Outside
// only" fails inside with REENTRANT_CALL. The others may be made in either place.
//
// Rules are systems, with all that they subscribe, and handlers. The rest is outside code, such as
// a renderer, even when it listens.
//
// A call that changes the state (it writes, spawns, emits, posts, draws a random number or the
// like) is also refused in these places:
//
//   PARALLEL_ACCESS  in the update of a parallel system: see tw_system_desc.
//   READ_ONLY        in the handler of a question: see tw_ask. In a world that replays logs: see
//                    tw_start_regenerating. Between the ticks of a rollback match that JS runs.
//   WAITING          while the world waits for a player's choice: see tw_pending_choice.
//
// Parallel systems, questions and matches also refuse changes to systems, handlers, systems'
// subscriptions and the pace of time.
//
// An undo takes back a tw_preview, a tw_explore or a tw_input that fails. After an undo or a
// restore, entity hooks are called to bring systems up to date. The state already holds their
// results, so their changes are dropped: such calls return false, zero or NULL with no error.
#ifndef TICKWIRE_H
#define TICKWIRE_H

#include "tickwire/entity.h"     // entities, components and resources
#include "tickwire/error.h"      // what can go wrong, and how it is reported
#include "tickwire/event.h"      // emitting and listening
#include "tickwire/handler.h"    // rules that edit, prevent and apply events; questions
#include "tickwire/math.h"       // sine, cosine and arc tangent that agree everywhere
#include "tickwire/query.h"      // finding entities, and their columns
#include "tickwire/reader.h"     // reading events later, in bulk
#include "tickwire/schema.h"     // declaring events, components and resources
#include "tickwire/secret.h"     // what each player may see
#include "tickwire/simulation.h" // inputs, choices, logs, replay and recordings
#include "tickwire/state.h"      // snapshots and hashes
#include "tickwire/system.h"     // systems and their schedule
#include "tickwire/world.h"      // creating and ticking a world; random numbers

#endif

// Tickwire: an event bus and simulation core. Include this header; it brings in the others.
#ifndef TICKWIRE_H
#define TICKWIRE_H

#include "tickwire/entity.h"  // entities, components and resources
#include "tickwire/error.h"   // what can go wrong, and how it is reported
#include "tickwire/event.h"   // emitting and listening
#include "tickwire/handler.h" // rules that edit, prevent and apply events; questions
#include "tickwire/math.h"    // sine, cosine and arc tangent that agree everywhere
#include "tickwire/query.h"   // finding entities, and their columns
#include "tickwire/reader.h"  // reading events later, in bulk
#include "tickwire/schema.h"  // declaring events, components and resources
#include "tickwire/secret.h"
#include "tickwire/simulation.h" // logs, replay and recordings
#include "tickwire/state.h"      // snapshots and hashes
#include "tickwire/system.h"     // systems and their schedule
#include "tickwire/world.h"      // creating and ticking a world; random numbers

#endif

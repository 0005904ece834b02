// Parallel systems. Neighbours in the schedule that do not conflict form a batch, whose updates may
// run in any order and on any thread. What they send, and their errors, come out in schedule order.
#ifndef TW_BATCH_H
#define TW_BATCH_H

#include "world/world.h"

typedef struct tw_access {
  const tw_declared *type;
  bool writes;
} tw_access;

// What a parallel system has declared, and all that its update may change apart from that.
typedef struct tw_task {
  tw_system *system;
  struct tw_task *next; // of those that are due in this batch
  tw_buffer accesses;
  tw_queue outbox;
  bool was_busy;
  tw_loans loans;
  tw_held_error error; // the first of this update
} tw_task;

// access.c
bool tw_create_task(tw_system *system, const tw_system_desc *desc);
void tw_free_task(tw_system *system);
bool tw_has_access(const tw_task *task, const tw_declared *type, bool write);
void tw_plan_batches(tw_world *world);

// batch.c
// Runs the batch that starts with this system, and returns its last.
tw_system *tw_run_batch(tw_system *first);
void tw_run_task(tw_task *task);
// This thread's, while tw_in_batch.
tw_task *tw_running_task(void);

// pool.c
bool tw_start_pool(tw_world *world, uint32_t threads);
void tw_stop_pool(tw_world *world);
// Runs a list of tasks, and returns when all have ended.
void tw_share_tasks(struct tw_pool *pool, tw_task *tasks);

#endif

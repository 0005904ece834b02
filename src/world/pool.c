// The threads that share a batch's tasks with the caller's own.
#include "world/batch.h"

enum { MAX_THREADS = 64 };

static bool check_count(tw_world *world, uint32_t threads) {
  return threads <= MAX_THREADS || tw_fail(tw_base_of(world), TW_ERROR_LIMIT_EXCEEDED,
                                           "A world may have %u threads.", MAX_THREADS);
}

#if defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__)

bool tw_start_pool(tw_world *world, uint32_t threads) { return check_count(world, threads); }
void tw_stop_pool(tw_world *world) { (void)world; }
void tw_share_tasks(struct tw_pool *pool, tw_task *tasks) { (void)pool, (void)tasks; }

#else

#include <pthread.h>

typedef struct tw_pool {
  pthread_mutex_t lock;
  pthread_cond_t has_work, is_idle;
  tw_task *waiting;
  uint32_t busy;
  bool stopping;
  uint32_t worker_count;
  pthread_t workers[MAX_THREADS];
} tw_pool;

// The lock is held before and after.
static void run_waiting(tw_pool *pool) {
  for (tw_task *task; (task = pool->waiting);) {
    pool->waiting = task->next;
    pool->busy++;
    pthread_mutex_unlock(&pool->lock);
    tw_run_task(task);
    pthread_mutex_lock(&pool->lock);
    pool->busy--;
  }
  if (!pool->busy) pthread_cond_signal(&pool->is_idle);
}

static void *work(void *argument) {
  tw_pool *pool = argument;
  pthread_mutex_lock(&pool->lock);
  while (!pool->stopping) {
    run_waiting(pool);
    pthread_cond_wait(&pool->has_work, &pool->lock);
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

void tw_share_tasks(tw_pool *pool, tw_task *tasks) {
  pthread_mutex_lock(&pool->lock);
  pool->waiting = tasks;
  pthread_cond_broadcast(&pool->has_work);
  run_waiting(pool);
  while (pool->busy) pthread_cond_wait(&pool->is_idle, &pool->lock);
  pthread_mutex_unlock(&pool->lock);
}

bool tw_start_pool(tw_world *world, uint32_t threads) {
  if (threads <= 1) return true;
  tw_pool *pool = check_count(world, threads) ? tw_alloc(tw_base_of(world), sizeof *pool) : NULL;
  if (!pool) return false;
  *pool = (tw_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                    .has_work = PTHREAD_COND_INITIALIZER,
                    .is_idle = PTHREAD_COND_INITIALIZER};
  world->pool = pool;
  for (; pool->worker_count < threads - 1; pool->worker_count++) {
    if (pthread_create(&pool->workers[pool->worker_count], NULL, work, pool) == 0) continue;
    return tw_fail(tw_base_of(world), TW_ERROR_LIMIT_EXCEEDED,
                   "Only %u of %u threads could be started. Lower `threads`.",
                   pool->worker_count + 1, threads);
  }
  return true;
}

void tw_stop_pool(tw_world *world) {
  tw_pool *pool = world->pool;
  if (!pool) return;
  pthread_mutex_lock(&pool->lock);
  pool->stopping = true;
  pthread_cond_broadcast(&pool->has_work);
  pthread_mutex_unlock(&pool->lock);
  for (uint32_t i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i], NULL);
  pthread_cond_destroy(&pool->is_idle);
  pthread_cond_destroy(&pool->has_work);
  pthread_mutex_destroy(&pool->lock);
  tw_free(tw_base_of(world), pool);
}

#endif

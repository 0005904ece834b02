// Intrusive circular lists. The head is a link too, and an empty ring points to itself.
#ifndef TW_RING_H
#define TW_RING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct tw_ring {
  struct tw_ring *next, *previous;
} tw_ring;

#define TW_CONTAINER(link, Type, member) ((Type *)((char *)(link) - offsetof(Type, member)))

// The loop's body may unlink the current item, but no other.
#define TW_FOR_RING(Type, item, head, member)                                                      \
  for (Type *item = TW_CONTAINER((head)->next, Type, member), *item##_next;                        \
       tw_link_at(item, offsetof(Type, member)) != (head) &&                                       \
       (item##_next = TW_CONTAINER(item->member.next, Type, member), true);                        \
       item = item##_next)

static inline tw_ring *tw_link_at(const void *item, size_t offset) {
  return (tw_ring *)((char *)item + offset);
}

static inline void tw_ring_init(tw_ring *head) { head->next = head->previous = head; }
static inline bool tw_ring_empty(const tw_ring *head) { return head->next == head; }

static inline void tw_ring_append(tw_ring *head, tw_ring *link) {
  link->next = head;
  link->previous = head->previous;
  link->previous->next = link->next->previous = link;
}

static inline void tw_ring_unlink(tw_ring *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
}

#endif

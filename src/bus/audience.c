// Finding out whether an event concerns the rules.
#include "bus/reader.h"

static bool covers(const tw_channel *wanted, const tw_channel *channel) {
  return tw_is_a(&channel->declared, &wanted->declared);
}

static bool hears(const tw_node *node, const tw_channel *channel) {
  if (node->channel) return covers(node->channel, channel);
  if (node->prefix)
    return strncmp(channel->declared.type.name, node->prefix, strlen(node->prefix)) == 0;
  for (uint32_t i = 0; i < node->reader->channel_count; i++) {
    if (covers(node->reader->channels[i], channel)) return true;
  }
  return false;
}

bool tw_rules_hear(tw_channel *channel) {
  // C cannot read an event that has no declaration.
  uint32_t deaf = channel->declared.flags & TW_OPAQUE ? TW_IN_MEMORY : 0;
  TW_FOR_RING(tw_node, node, &channel->bus->nodes, order) {
    uint32_t flags = tw_flags_of(node);
    bool is_rule = !(flags & TW_OUTSIDE) || flags & TW_IN_MEMORY;
    if (is_rule && !(flags & deaf) && hears(node, channel)) return true;
  }
  return false;
}

// A Worker, since a hidden tab gets no animation frames, and its own timers are slowed to a crawl.
setInterval(() => postMessage(null), 1000 / 60);

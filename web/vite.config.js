import { tickwire } from 'tickwire/vite';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [
    tickwire({
      modules: {
        'arena/arena.c': { sources: ['arena'] },
        'breakout/breakout.c': { sources: ['breakout'] },
        // It is there to show speed, which checks and a hash of every tick would hide.
        'swarm/swarm.c': { sources: ['swarm'], debug: false, recordSeconds: 0 },
        'tactics/tactics.c': { sources: ['tactics'] },
      },
    }),
  ],
  // The linked package has no React beside it.
  resolve: { dedupe: ['react'] },
});

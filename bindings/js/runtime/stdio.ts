const BAD_FILE = 8;

/** Prints bytes by line. An unfinished line is printed once the running JS has returned. */
function lineWriter(print: (line: string) => void): (bytes: Uint8Array) => void {
  let decoder: TextDecoder | undefined;
  let pending = '';
  const flush = () => {
    if (pending) print(pending);
    pending = '';
  };
  return (bytes) => {
    decoder ??= new TextDecoder();
    const flushQueued = pending !== '';
    const lines = decoder.decode(bytes, { stream: true }).split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop()!;
    for (const line of lines) print(line);
    if (pending && !flushQueued) void Promise.resolve().then(flush);
  };
}

/** The WASI calls behind `printf` and `exit`: stdout and stderr go to the console. */
export function stdioImports(memory: () => WebAssembly.Memory): WebAssembly.Imports {
  const writers = [
    undefined,
    lineWriter((line) => console.log(line)),
    lineWriter((line) => console.error(line)),
  ];
  const refuse = () => BAD_FILE;
  return {
    wasi_snapshot_preview1: {
      fd_write(fd: number, vectors: number, count: number, written: number) {
        const write = writers[fd];
        if (!write) return BAD_FILE;
        const view = new DataView(memory().buffer);
        let total = 0;
        for (let at = vectors; at < vectors + count * 8; at += 8) {
          const length = view.getUint32(at + 4, true);
          write(new Uint8Array(view.buffer, view.getUint32(at, true), length));
          total += length;
        }
        view.setUint32(written, total, true);
        return 0;
      },
      // libc links these with any stream, but printing does not depend on them.
      fd_close: refuse,
      fd_seek: refuse,
      fd_fdstat_get: refuse,
      proc_exit(status: number) {
        throw new WebAssembly.RuntimeError(`C called exit(${status})`);
      },
    },
  };
}

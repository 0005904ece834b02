// An Emscripten library, which gives an app the imports of host.h and `Module.tickwire`, through
// which bindings/js/runtime/attach.ts serves them. Quoted names survive Closure Compiler.
/* global CAN_ADDRESS_2GB, error, LibraryManager, mergeInto, Module, STACK_SIZE, TOTAL_STACK */

// This part runs as the app is linked. Setting the flags instead would override the app's own.
if ((typeof STACK_SIZE === 'number' ? STACK_SIZE : TOTAL_STACK) < 1024 * 1024) {
  error(
    'tickwire: nested events need a stack of 1 MiB, and a smaller one overflows silently. ' +
      'Link with -sTOTAL_STACK=1MB or more.',
  );
}
if (CAN_ADDRESS_2GB) {
  error('tickwire: memory must stay within 2 GiB. Link with -sMAXIMUM_MEMORY=2GB or less.');
}

mergeInto(LibraryManager.library, {
  // Emscripten 6 emits HEAPU8 only for code that needs it. Earlier versions have no such symbol.
  $tickwire__deps: '$HEAPU8' in LibraryManager.library ? ['$HEAPU8'] : [],
  $tickwire__postset: "Module['tickwire'] = { 'buffer': () => HEAPU8.buffer };",
  $tickwire: function () {
    return Module['tickwire']['host'];
  },
});

for (const name of ['call', 'hear', 'observe', 'retain', 'release', 'error', 'detached']) {
  mergeInto(LibraryManager.library, {
    [`tw_host_${name}__deps`]: ['$tickwire'],
    [`tw_host_${name}`]: `function (a, b, c, d, e, f) { return tickwire()['tw_host_${name}'](a, b, c, d, e, f); }`,
  });
}

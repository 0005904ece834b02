/** Listens to a name or pattern, and returns the array in which what is heard collects. */
export function hear(world, name) {
  const heard = [];
  world.listen(name, (payload) => heard.push(payload));
  return heard;
}

/** An `onError` to give a world, and the array in which `{ error, event, system }` collect. */
export function collectErrors() {
  const errors = [];
  return { errors, onError: (error, where) => errors.push({ error, ...where }) };
}

/** `note(text)` makes a callback, and `during(act)` returns the texts of those that `act` calls. */
export function notebook() {
  const notes = [];
  return {
    note: (text) => () => void notes.push(text),
    during(act) {
      notes.length = 0;
      act();
      return [...notes];
    },
  };
}

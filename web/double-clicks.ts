/**
 * Makes a double click one action: its second click would undo the first, or press whatever the
 * first had put under the pointer. Each click still counts on what matches `repeatable`.
 */
export function ignoreSecondClicks(repeatable?: string): void {
  let first: Element | undefined;

  function onClick(event: MouseEvent) {
    const target = event.target as Element;
    if (event.detail === 1) first = target;
    if (event.detail < 2 || (repeatable && target === first && target.closest(repeatable))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener('click', onClick, { capture: true });
}

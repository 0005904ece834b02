// Which keys belong to the element that has the focus, and so not to the game.

const PRESSED = 'button, summary, a[href], [type=button], [type=submit], [type=reset]';
const TICKED = '[type=checkbox], [type=radio], [type=file], [type=color], [type=image]';
const STEPPED = '[type=radio], [type=range]';

function takesKey(element: HTMLElement, code: string, wasClicked: boolean): boolean {
  if (element.matches(STEPPED) && /^(Arrow|Page|Home|End)/.test(code)) return true;
  if (element.matches(`${PRESSED}, ${TICKED}`)) return !wasClicked && /Space|Enter/.test(code);
  return element.isContentEditable || element.matches('input:not([type=range]), select, textarea');
}

/** The element that has the focus, if the browser draws no ring on it: it was clicked. */
function alreadyClicked(): Element[] {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element && !element.matches(':focus-visible') ? [element] : [];
}

/**
 * Returns a test of whether a key press is for the element that has the focus. After a pointer's
 * click on a button, Space is for the game, and does not press it again.
 */
export function watchFocus(signal: AbortSignal): (event: KeyboardEvent) => boolean {
  let clicked: (EventTarget | null)[] = alreadyClicked();

  function onPointerDown(event: Event) {
    const path = event.composedPath();
    clicked = [
      ...path.map((node) => (node instanceof HTMLLabelElement ? node.control : node)),
      // A press on a canvas need not take the focus away.
      ...clicked.filter((node) => node instanceof Element && node.matches(':focus')).slice(0, 1),
    ];
  }

  // A window that comes back gives the focus to the same element, which is still the clicked one.
  function onFocusIn(event: Event) {
    if (!clicked.includes(event.composedPath()[0])) clicked = [];
  }

  const capture = { signal, capture: true };
  addEventListener('pointerdown', onPointerDown, capture);
  addEventListener('focusin', onFocusIn, capture);
  addEventListener('keydown', ({ key }) => key === 'Tab' && (clicked = []), capture);

  return (event) => {
    const [focus] = event.composedPath();
    return focus instanceof HTMLElement && takesKey(focus, event.code, clicked.includes(focus));
  };
}

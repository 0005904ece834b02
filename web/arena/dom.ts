export function find<E extends HTMLElement>(selector: string, root: ParentNode = document): E {
  return root.querySelector<E>(selector)!;
}

/** Does nothing if that is the text already, so a screen reader says it once. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Clears a canvas, gives it a pixel for each of the screen's, and makes it `width` by `height`. */
export function clear(context: CanvasRenderingContext2D, width: number, height: number): void {
  const { canvas } = context;
  const across = Math.round(canvas.clientWidth * devicePixelRatio);
  const down = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  context.reset();
  context.scale(across / width, down / height);
}

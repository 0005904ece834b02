// Making and updating DOM nodes. Strings only ever become text.

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a selection in it survives. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function searchBox(label: string, placeholder: string): HTMLInputElement {
  return create('input', {
    type: 'text',
    className: 'search',
    ariaLabel: label,
    placeholder,
    spellcheck: false,
    autocapitalize: 'off',
  });
}

/** Makes a group of buttons one tab stop, with the arrow keys, Home and End choosing among them. */
export function chooseByArrows(group: HTMLElement, back: string, forward: string): void {
  group.addEventListener('keydown', (event) => {
    const buttons = [...group.querySelectorAll('button')];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    const moves = { [back]: at - 1, [forward]: at + 1, Home: 0, End: buttons.length - 1 };
    if (at < 0 || !Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    const next = buttons[moves[event.key]] as HTMLButtonElement | undefined;
    next?.focus();
    next?.click();
  });
}

export const find = <Found extends HTMLElement>(selector: string, root: ParentNode = document) =>
  root.querySelector<Found>(selector)!;

export function create(tag: string, className: string, ...children: (Node | string)[]) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** A picture from art.svg. */
export function sprite(name: string): SVGSVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const use = svg.appendChild(document.createElementNS(svg.namespaceURI, 'use'));
  use.setAttribute('href', `${new URL('art.svg?no-inline', import.meta.url).href}#${name}`);
  svg.ariaHidden = 'true';
  return svg;
}

/** Hands numbers to the stylesheet, as custom properties. */
export function setNumbers(element: HTMLElement, numbers: Record<string, number>): void {
  for (const [name, n] of Object.entries(numbers)) element.style.setProperty(`--${name}`, `${n}`);
}

export const capital = (word: string) => word[0].toUpperCase() + word.slice(1);

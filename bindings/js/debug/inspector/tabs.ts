import { chooseByArrows, create, setText } from './nodes.js';
import type { Panel } from './panel.js';

export class Tabs {
  readonly element = create('nav', { role: 'tablist', ariaLabel: 'Views' });
  private readonly buttons: HTMLButtonElement[];
  private current: Panel;

  constructor(private readonly panels: Panel[]) {
    this.current = panels[0];
    this.buttons = panels.map((panel, index) => {
      const id = `tab-${index}`;
      panel.element.role = 'tabpanel';
      panel.element.setAttribute('aria-labelledby', id);
      return create('button', { id, role: 'tab', onclick: () => (this.current = panel) });
    });
    this.element.append(...this.buttons);
    chooseByArrows(this.element, 'ArrowLeft', 'ArrowRight');
  }

  /** Only the panel that shows is refreshed. */
  refresh(hasEnded: boolean): void {
    const works = (panel: Panel) => !hasEnded || panel.outlivesWorld === true;
    if (!works(this.current)) this.current = this.panels[0];
    this.panels.forEach((panel, index) => {
      const button = this.buttons[index];
      const shows = panel === this.current;
      if (!works(panel)) button.remove();
      setText(button, panel.title);
      button.ariaSelected = String(shows);
      button.tabIndex = shows ? 0 : -1;
      panel.element.hidden = !shows;
    });
    this.current.refresh();
  }
}

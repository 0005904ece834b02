/** What one tab shows. */
export interface Panel {
  readonly title: string;
  readonly element: HTMLElement;
  /** It shows only what the trace has kept, so it still works once the world has ended. */
  readonly outlivesWorld?: boolean;
  /** Called a few times a second, while it shows. */
  refresh(): void;
}

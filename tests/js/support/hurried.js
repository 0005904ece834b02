// What a hurried person does to a page, and what such a person can reach on it.

/** Small and sideways screens. */
export const SCREENS = [
  [320, 568],
  [375, 553],
  [568, 320],
  [740, 360],
  [768, 1024],
  [1280, 620],
].map(([width, height]) => ({ width, height }));

export async function centreOf(page, selector) {
  const { x, y, width, height } = await (await page.$(selector)).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The second click lands on whatever the first has left under the pointer. */
export async function doubleClick(page, selector) {
  await page.mouse.click(...(await centreOf(page, selector)), { count: 2 });
}

/** Goes to another tab, and comes back. */
export async function leaveAndReturn(page) {
  const other = await page.browser().newPage();
  await other.bringToFront();
  await page.waitForFunction(() => !document.hasFocus(), { polling: 20 });
  await other.close();
  await page.bringToFront();
  await page.waitForFunction(() => document.hasFocus(), { polling: 20 });
}

/** Sets the browser's text size, where 16 is the usual. */
export async function setTextSize(page, standard) {
  const session = await page.createCDPSession();
  await session.send('Page.enable');
  await session.send('Page.setFontSizes', { fontSizes: { standard, fixed: standard } });
}

/**
 * Names each shown element that is off the screen, covered, or too small for its text. With
 * `scroll`, each is first scrolled to, as far as a person could. `root` is a shadow root's host.
 */
export function outOfReach(page, selector, { scroll = false, root } = {}) {
  return page.evaluate(
    (selector, scroll, host) => {
      const root = host ? document.querySelector(host).shadowRoot : document;
      // Firefox's scrollbar would fade in over the page's edge.
      document.documentElement.style.scrollbarWidth = 'none';
      const parentOf = (node) => node.parentElement ?? node.getRootNode().host;

      function scrollTo(element) {
        for (let box = element; (box = parentOf(box));) {
          const isPage = box === document.documentElement;
          const { overflowX, overflowY } = getComputedStyle(box);
          const inner = element.getBoundingClientRect();
          const outer = isPage ? { top: 0, left: 0 } : box.getBoundingClientRect();
          if (isPage || overflowY === 'auto') {
            box.scrollTop += inner.top - outer.top - (box.clientHeight - inner.height) / 2;
          }
          if (overflowX === 'auto') {
            box.scrollLeft += inner.left - outer.left - (box.clientWidth - inner.width) / 2;
          }
        }
      }

      function faultOf(element) {
        if (scroll) scrollTo(element);
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const { clientWidth, clientHeight, scrollWidth, scrollHeight } = element;
        const screen = document.documentElement;
        if (left < -1 || top < -1) return 'off the screen';
        if (right > screen.clientWidth + 1 || bottom > screen.clientHeight + 1) {
          return 'off the screen';
        }
        // An inline element has no client area, yet Firefox gives it a size to scroll.
        const isBox = getComputedStyle(element).display !== 'inline';
        const spills = isBox && (scrollWidth > clientWidth + 2 || scrollHeight > clientHeight + 2);
        if (spills && !element.matches('input, select, .tile, .face'))
          return 'too small for its text';
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const points = [
          [x, top + 2],
          [x, bottom - 2],
          [left + 2, y],
          [right - 2, y],
        ];
        const isCovered = points.some((at) => !element.contains(root.elementFromPoint(...at)));
        return isCovered && 'covered';
      }

      const shown = [...root.querySelectorAll(selector)].filter((element) =>
        element.checkVisibility({ visibilityProperty: true }),
      );
      if (shown.length === 0) return [`nothing matches ${selector}`];
      return shown.flatMap((element) => {
        const fault = faultOf(element);
        const name = element.id || element.ariaLabel || element.textContent.slice(0, 20);
        return fault ? [`${element.localName} ${name}: ${fault}`] : [];
      });
    },
    selector,
    scroll,
    root,
  );
}

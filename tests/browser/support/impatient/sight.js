// What a person can see and reach. This runs in the page, before the page's own scripts. It reads
// only the document, so it cannot share a mistake with those scripts.

export function installSight() {
  const CONTROLS = "button, a[href], summary, label, input[type=range], input#chat";
  /** A name can be wider than any place for it, so these may end in an ellipsis. */
  const NAMES = ".name, .about b";
  /** A word, a code or a size. Chinese may break anywhere, and so may a long link. */
  const WORD = /(?<![\w×/.:])[\w×]{2,12}(?![\w×/])/g;

  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter(isShown);
  // biome-ignore lint/performance/useDomNodeTextContent: only the text that is shown counts
  const text = (selector, within) => all(selector, within)[0]?.innerText.trim() ?? "";
  const usable = (selector) =>
    all(selector, all("dialog, [aria-modal]")[0] ?? document).filter(
      (element) => !element.disabled,
    );

  function nameOf(element) {
    const control = element?.closest(`${CONTROLS}, [data-row]`);
    if (!control) return "nothing";
    const { action, row, col, game } = control.dataset;
    if (row) return `cell ${row},${col}`;
    const label = control.ariaLabel ?? control.textContent.trim().slice(0, 20);
    return [action ?? `"${label}"`, game ?? []].flat().join(" ");
  }

  /** The edges within which an element's text can be read, after scrolling if that is possible. */
  function readableArea(element) {
    const area = { left: -scrollX, right: document.documentElement.clientWidth - scrollX };
    Object.assign(area, { top: -Infinity, bottom: Infinity });
    let scrolls = false;
    for (let box = element; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      const isButton = box.matches("button");
      scrolls ||= overflowY === "auto" || overflowY === "scroll";
      if (overflowX === "visible" && !isButton) continue;
      const edges = box.getBoundingClientRect();
      area.left = Math.max(area.left, edges.left);
      area.right = Math.min(area.right, edges.right);
      if (scrolls) continue;
      area.top = Math.max(area.top, edges.top);
      area.bottom = Math.min(area.bottom, edges.bottom);
    }
    return area;
  }

  function damageTo(node) {
    const range = new Range();
    range.selectNodeContents(node);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    const area = readableArea(node.parentElement);
    for (const { left, right, top, bottom, height } of lines) {
      // A line's box has some room above and below its letters.
      const isCutAcross = top + height / 4 < area.top || bottom - height / 4 > area.bottom;
      if (isCutAcross || left < area.left - 1 || right > area.right + 1) return "is clipped";
    }
    if (lines.length < 2) return null;
    for (const word of node.data.matchAll(WORD)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
      if (tops.size > 1) return `is broken in "${word[0]}"`;
    }
    return null;
  }

  function damagedText() {
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const parent = node.parentElement;
      if (!node.data.trim() || parent.closest(`svg, select, .unseen, ${NAMES}`)) continue;
      const damage = isShown(parent) && damageTo(node);
      if (damage) found.push(`"${node.data.trim()}" ${damage}`);
    }
    return found;
  }

  const taps = [];
  addEventListener(
    "pointerdown",
    ({ target, timeStamp }) => taps.push({ on: nameOf(target), at: timeStamp }),
    true,
  );

  window.sight = {
    takeTaps: () => taps.splice(0),

    /** Scrolls to one of the things that fit `selector`, and returns its middle, or null. */
    reach(selector, fraction) {
      const things = usable(selector ?? CONTROLS);
      const thing = things[Math.floor(fraction * things.length)];
      if (!thing) return null;
      const middle = () => {
        const { x, y, width, height } = thing.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      };
      const isUnderFinger = ({ x, y }) => thing.contains(document.elementFromPoint(x, y));
      if (!isUnderFinger(middle())) thing.scrollIntoView({ block: "center", behavior: "instant" });
      return middle();
    },

    selectField(selector) {
      const [field] = usable(selector);
      field?.focus();
      field?.select();
      return field !== undefined;
    },

    look: () => ({
      code: location.pathname.match(/\w{6}/)?.[0].toUpperCase() ?? "",
      screen: document.querySelector("main")?.className.match(/(\w+)-screen/)?.[1],
      language: document.documentElement.lang.slice(0, 2),
      isBlank: text("main") === "",
      connection: text("#connection"),
      status: text("#status"),
      stones: all("#board [data-stone]").map(
        ({ dataset }) => `${dataset.stone}${dataset.row},${dataset.col}`,
      ),
      players: all(".player").map((card) => ({
        seat: card.dataset.seat,
        name: text(".name", card),
        detail: text(".detail", card),
        isToMove: card.matches(".to-move"),
        isWinner: card.matches(".winner"),
        isAway: card.matches(".away"),
      })),
      ranking: all("#standings tbody tr").map((row) => [
        text(".rank", row),
        text(".name", row),
        text(".points", row),
      ]),
      entrant: text(".yours .name"),
      onlyMine: document.querySelector("#only-mine")?.checked,
      controls: all("[data-action]")
        .filter((control) => !control.disabled)
        .map((control) => ({
          action: control.dataset.action,
          game: control.dataset.game,
          list: control.closest("section")?.id,
        })),
      damagedText: damagedText(),
    }),
  };
}

// Turns fingers and mice into pans, zooms and taps.

const TAP_SLACK = 7;

/**
 * @param {HTMLElement} surface
 * @param {object} on
 * @param {(dx: number, dy: number) => void} on.pan
 * @param {(factor: number, about: Point) => void} on.zoom
 * @param {(at: Point) => void} on.tap
 */
export function watchGestures(surface, on) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let travelled = 0;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const box = surface.getBoundingClientRect();
    return { x: clientX - box.left, y: clientY - box.top };
  }

  function grip() {
    const [a, b = a] = down.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    travelled = down.size > 1 ? Infinity : 0;
  });
  surface.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    const before = grip();
    down.set(event.pointerId, pointOf(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    on.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) on.zoom(after.spread / before.spread, after);
  });
  surface.addEventListener("pointerup", (event) => down.delete(event.pointerId));
  surface.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  // On `click`, or the same touch would also press whatever the tap brings up under the finger.
  surface.addEventListener("click", (event) => travelled < TAP_SLACK && on.tap(pointOf(event)));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      on.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
}

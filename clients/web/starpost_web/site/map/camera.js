// Which part of a scene is in view, and where its shapes fall on the screen.

/** @typedef {{ left: number, top: number, width: number, height: number }} Area */

const MARGIN = 16;
/** The search box and the key lie over the top of the map. */
const HEADROOM = 38;
const DEEPEST_ZOOM = 60;

/** Where a shape is drawn, which in a map with depth is the top of its stalk. @param {Shape} shape */
export function placeOf(shape) {
  return { x: shape.x, y: shape.y - ("height" in shape ? shape.height : 0) };
}

export class Camera {
  width = 0;
  height = 0;
  /** The point of the scene in the middle of the screen. */
  x = 0;
  y = 0;
  /** Pixels to a unit of the scene. */
  scale = 1;
  /** @type {Area} */
  bounds = { left: 0, top: 0, width: 1, height: 1 };

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /** @param {Shape} shape @returns {Point} */
  spot(shape) {
    const { x, y } = placeOf(shape);
    return { x: this.screenX(x), y: this.screenY(y) };
  }

  /** Small marks grow more slowly than the map, so that zooming in pulls a crowd apart. @param {Shape} shape */
  radius(shape) {
    const exact = shape.radius * this.scale;
    const toScale =
      "form" in shape || shape.radius > Math.max(this.bounds.width, this.bounds.height) / 25;
    return toScale
      ? exact
      : Math.max("heading" in shape ? 3.2 : 2.2, Math.min(exact, 4 + 2.2 * Math.sqrt(exact)));
  }

  /** @param {Point} point @param {number} reach */
  sees({ x, y }, reach) {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  /** @param {Area} area */
  scaleFor(area) {
    const room = (/** @type {number} */ size) => Math.max(size - 2 * MARGIN, 1);
    return Math.min(room(this.width) / area.width, room(this.height - HEADROOM) / area.height);
  }

  /** @param {Area} area */
  frame(area) {
    this.x = area.left + area.width / 2;
    this.scale = this.scaleFor(area);
    this.y = area.top + area.height / 2 - HEADROOM / 2 / this.scale;
  }

  /** The middle of the screen never leaves the scene. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { left, top, width, height } = this.bounds;
    this.x = Math.min(left + width, Math.max(left, this.x - dx / this.scale));
    this.y = Math.min(top + height, Math.max(top, this.y - dy / this.scale));
  }

  /** @param {number} factor @param {Point} [about] The point on the screen that stays put. */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const whole = this.scaleFor(this.bounds);
    const scale = Math.min(whole * DEEPEST_ZOOM, Math.max(whole * 0.7, this.scale * factor));
    const shift = 1 - scale / this.scale;
    this.scale = scale;
    this.pan((about.x - this.width / 2) * shift, (about.y - this.height / 2) * shift);
  }
}

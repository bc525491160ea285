interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

const LARGEST_SCALE = 96;

/** Which part of a picture a window shows. The window is measured in pixels and the picture in elements. */
export class Viewport {
  /** Pixels per element. */
  scale = 1;
  /** The place in the picture that is at the window's centre. */
  private centre: Point = { x: 0, y: 0 };
  private fitted = true;
  private picture: Size = { width: 1, height: 1 };
  private window: Size = { width: 1, height: 1 };

  resize(picture: Size, window: Size): void {
    this.picture = picture;
    this.window = window;
    if (this.fitted) {
      this.fit();
    }
  }

  copyViewFrom({ scale, centre, fitted }: Viewport): void {
    this.scale = scale;
    this.centre = centre;
    this.fitted = fitted;
  }

  fit(): void {
    this.fitted = true;
    this.scale = this.fittingScale();
    this.centre = { x: this.picture.width / 2, y: this.picture.height / 2 };
  }

  /** Keeps the element under the anchor where it is. */
  zoom(factor: number, anchor: Point = { x: this.window.width / 2, y: this.window.height / 2 }): void {
    const held = this.toPicture(anchor);
    this.scale = Math.min(LARGEST_SCALE, this.scale * factor);
    const moved = this.toWindow(held);
    this.pan(anchor.x - moved.x, anchor.y - moved.y);
    if (this.scale <= this.fittingScale()) {
      this.fit();
    }
  }

  pan(right: number, down: number): void {
    this.fitted = false;
    this.centre = {
      x: clamp(this.centre.x - right / this.scale, this.picture.width),
      y: clamp(this.centre.y - down / this.scale, this.picture.height),
    };
  }

  toPicture({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.window.width / 2) / this.scale,
      y: this.centre.y + (y - this.window.height / 2) / this.scale,
    };
  }

  toWindow({ x, y }: Point): Point {
    return {
      x: (x - this.centre.x) * this.scale + this.window.width / 2,
      y: (y - this.centre.y) * this.scale + this.window.height / 2,
    };
  }

  /** The elements in sight, sampled so that there is about one for each pixel. */
  visible(): Point & { columns: number; rows: number; step: number } {
    const step = Math.max(1, Math.round(1 / this.scale));
    const from = this.toPicture({ x: 0, y: 0 });
    const to = this.toPicture({ x: this.window.width, y: this.window.height });
    // Samples stay on one grid, or the picture would shimmer as it moves.
    const x = Math.floor(clamp(from.x, this.picture.width - 1) / step) * step;
    const y = Math.floor(clamp(from.y, this.picture.height - 1) / step) * step;
    const columns = Math.max(1, Math.ceil((clamp(to.x, this.picture.width) - x) / step));
    const rows = Math.max(1, Math.ceil((clamp(to.y, this.picture.height) - y) / step));
    return { x, y, columns, rows, step };
  }

  private fittingScale(): number {
    return Math.min(LARGEST_SCALE, this.window.width / this.picture.width, this.window.height / this.picture.height);
  }
}

function clamp(value: number, limit: number): number {
  return Math.max(0, Math.min(value, limit));
}

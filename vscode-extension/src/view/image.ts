import type { Palette } from "../commands";
import { coalesced } from "./coalesced";
import { button, fill, h, labelled, offer, onRepaint } from "./dom";
import { ask } from "./host";
import { colourScale } from "./legend";
import { type DebugElement, OutputPanel } from "./outputPanel";
import type { ShownData } from "./shownData";
import { type Point, Viewport } from "./viewport";

/** A pointer that moves further than this while it is down drags the image, and does not click on it. */
const CLICK_PIXELS = 4;

/** An output as a heat map or a picture. The last tile is moved and scaled at once while a sharper one is fetched. */
export class ImagePanel extends OutputPanel {
  private readonly canvas = h("canvas", {
    className: "picture",
    tabIndex: 0,
    role: "img",
    ariaLabel:
      "The values as an image. Arrows move it, plus and minus zoom, 0 fits it, and Enter debugs the pixel in the middle.",
  });
  private readonly width = h("input", {
    type: "number",
    min: "1",
    onchange: () => this.move(() => this.viewport.fit()),
  });
  private readonly palette = h("select", { ariaLabel: "Colours", onchange: () => this.moved() });
  private readonly widthBox = labelled("Width", this.width);
  private readonly flat = h(
    "p",
    { className: "muted" },
    "This buffer has no rows. Give a width to fold it into an image.",
  );
  private readonly legend = h("span", { className: "legend" });
  private readonly readout = h("span", { className: "readout" });
  private readonly hint = h("span", { className: "readout" }, "Click a pixel to debug it");
  private readonly viewport = new Viewport();
  private tile: (Point & { step: number; image: HTMLImageElement }) | undefined;
  private pointer: Point | undefined;

  constructor(private readonly debug: DebugElement) {
    super();
    this.toolbar.append(
      button("−", "Zoom out", () => this.move(() => this.viewport.zoom(0.5))),
      button("+", "Zoom in", () => this.move(() => this.viewport.zoom(2))),
      button("Fit", "Show the whole image", () => this.move(() => this.viewport.fit())),
      this.widthBox,
      this.palette,
      this.lanePicker,
      this.hint,
    );
    this.body.append(this.flat, this.canvas);
    this.element.append(h("div", { className: "toolbar caption" }, this.legend, this.readout));
    onRepaint(this.body, () => {
      this.measure();
      this.paint();
      this.refresh();
    });
    this.followPointer();
    this.followKeys();
  }

  private followPointer(): void {
    const place = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      this.move(() => this.viewport.zoom(2 ** (-event.deltaY / 300), place(event)));
    };
    let dragged = 0;
    this.canvas.onpointerdown = (event) => {
      dragged = 0;
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onclick = (event) => {
      if (dragged <= CLICK_PIXELS) {
        this.debugAt(place(event));
      }
    };
    this.canvas.onpointermove = (event) => {
      if (this.canvas.hasPointerCapture(event.pointerId)) {
        dragged += Math.hypot(event.movementX, event.movementY);
        this.move(() => this.viewport.pan(event.movementX, event.movementY));
      }
      this.pointer = place(event);
      this.probe();
    };
  }

  private followKeys(): void {
    const stride = (): number => Math.max(24, this.viewport.scale);
    const keys: Record<string, () => void> = {
      ArrowLeft: () => this.viewport.pan(stride(), 0),
      ArrowRight: () => this.viewport.pan(-stride(), 0),
      ArrowUp: () => this.viewport.pan(0, stride()),
      ArrowDown: () => this.viewport.pan(0, -stride()),
      "+": () => this.viewport.zoom(2),
      "=": () => this.viewport.zoom(2),
      "-": () => this.viewport.zoom(0.5),
      "0": () => this.viewport.fit(),
    };
    this.canvas.onkeydown = (event) => {
      const middle = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
      const movement = keys[event.key];
      if (event.key === "Enter") {
        this.debugAt(middle);
      } else if (movement && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.pointer = middle;
        this.move(movement);
      }
    };
  }

  private debugAt(point: Point): void {
    const pixel = this.pixelAt(point);
    const element = pixel && this.elementAt(pixel.index);
    if (element) {
      this.debug(element);
    }
  }

  private pixelAt(point: Point): (Point & { index: number }) | undefined {
    const place = this.viewport.toPicture(point);
    const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
    const index = y * this.rowLength() + x;
    return x < 0 || y < 0 || x >= this.rowLength() || index >= (this.output?.length ?? 0) ? undefined : { x, y, index };
  }

  private rowLength(): number {
    return Math.max(1, Math.min(Math.trunc(Number(this.width.value)), this.output?.length ?? 1));
  }

  private measure(): void {
    const width = this.rowLength();
    const window = { width: Math.max(1, this.body.clientWidth), height: Math.max(1, this.body.clientHeight) };
    this.viewport.resize({ width, height: Math.ceil((this.output?.length ?? 1) / width) }, window);
  }

  private move(movement: () => void): void {
    this.measure();
    movement();
    this.paint();
    this.moved();
  }

  protected copyViewFrom(other: this): void {
    this.width.value = other.width.value;
    offer(this.palette, this.palettes(), other.palette.value);
    this.viewport.copyViewFrom(other.viewport);
    this.paint();
  }

  /** The first suits it best. */
  private palettes(): [Palette, string][] {
    const lanes = this.output?.laneNames.length;
    const plain: [Palette, string][] = [
      ["heat", "Heat map"],
      ["gray", "Gray"],
    ];
    const single = this.output?.picture ? plain.reverse() : plain;
    return lanes === 3 || lanes === 4 ? [["color", "Color"], ...single] : single;
  }

  protected reset(output: ShownData): void {
    this.width.value = String(output.width ?? "");
    this.widthBox.hidden = output.width !== undefined;
    offer(this.palette, this.palettes(), "");
    this.tile = undefined;
    this.paint();
    fill(this.legend);
    this.pointer = undefined;
    this.readout.textContent = "";
    this.viewport.fit();
  }

  protected async load(output: ShownData): Promise<void> {
    this.canvas.hidden = this.width.value === "";
    this.flat.hidden = !this.canvas.hidden;
    this.hint.hidden = this.canvas.hidden || !output.output;
    if (this.canvas.hidden) {
      return;
    }
    this.measure();
    const area = this.viewport.visible();
    const palette = this.palette.value as Palette;
    this.lanePicker.hidden = palette === "color" || output.laneNames.length < 2;
    const tile = await ask("clide.readTile", {
      data: output.data,
      lane: Number(this.lane.value),
      width: this.rowLength(),
      palette,
      ...area,
    });
    const image = h("img", { src: `data:image/png;base64,${tile.png}` });
    await image.decode();
    this.tile = { ...area, image };
    fill(
      this.legend,
      // A colour picture in its usual range needs no scale.
      ...(palette === "color" && tile.min === 0 && [1, 255].includes(tile.max)
        ? []
        : colourScale(tile.min, tile.max, tile.ramp)),
      ...tile.marks.map(({ meaning, color }) => {
        const swatch = h("span", { className: "swatch" });
        swatch.style.background = color;
        return h("span", { className: "legend" }, swatch, meaning);
      }),
    );
    this.paint();
    this.probe();
  }

  private paint(): void {
    this.canvas.width = this.body.clientWidth * devicePixelRatio;
    this.canvas.height = this.body.clientHeight * devicePixelRatio;
    const context = this.canvas.getContext("2d");
    if (context && this.tile) {
      const { image, step } = this.tile;
      const corner = this.viewport.toWindow(this.tile);
      const size = step * this.viewport.scale;
      context.scale(devicePixelRatio, devicePixelRatio);
      context.imageSmoothingEnabled = size < 1.5;
      context.drawImage(image, corner.x, corner.y, image.width * size, image.height * size);
    }
  }

  /** A tile holds colours, so the value under the pointer is fetched by itself. */
  private readonly probe = coalesced(
    async () => {
      if (!this.output || !this.pointer) {
        return;
      }
      const pixel = this.pixelAt(this.pointer);
      if (!pixel) {
        this.readout.textContent = "";
        return;
      }
      const { x, y, index: start } = pixel;
      const { rows, mismatches } = await ask("clide.readValues", { data: this.output.data, start, count: 1 });
      const expected = mismatches.map((mismatch) => mismatch.expected).join(", ");
      this.readout.textContent = `x ${x}, y ${y}: ${rows.flat().join(", ")}${expected && ` (expected ${expected})`}`;
    },
    () => (this.readout.textContent = ""),
  );
}

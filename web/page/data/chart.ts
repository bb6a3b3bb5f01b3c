import { type Child, h, svg } from "../dom";
import { count, t } from "../language";
import type { Chart, Point, Series } from "./replies";

const WIDTH = 180;
const HEIGHT = 100;
const MARGIN = 8;
const FEW_POINTS = 16;

/** Python has scaled every point to 0..1, with y upwards. */
function place([x, y]: Point): Point {
  return [MARGIN + x * (WIDTH - 2 * MARGIN), HEIGHT - MARGIN - y * (HEIGHT - 2 * MARGIN)];
}

function stroke(kind: string, ...points: Point[]): SVGElement {
  return svg("polyline", { class: kind, points: points.map(place).join(" ") });
}

function dot(point: Point): SVGElement {
  const [cx, cy] = place(point);
  return svg("circle", { cx, cy, r: 2.5 });
}

function cross(point: Point): SVGElement {
  return svg("path", { class: "refused", d: `M${place(point)}m-4-4l8 8m0-8l-8 8` });
}

function plot({ points, limit, refused }: Series, stop: number | null): SVGElement {
  const last = points.at(-1) ?? [0, 0];
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    stroke("area", [0, 0], ...points, [last[0], 0]),
    stroke("axis", [0, 0], [1, 0]),
    limit !== null && stroke("limit", [0, limit], [1, limit]),
    stop !== null && stroke("stop", [stop, 0], [stop, 1]),
    refused && [stroke("refused attempt", last, refused), cross(refused)],
    stroke("total", ...points),
    (points.length <= FEW_POINTS ? points : [last]).map(dot),
  );
}

function seriesView(series: Series, stop: number | null): HTMLElement {
  const { name, final_text, limit_text, refused_text } = series;
  const amount = series.limit === null ? final_text : `${final_text} / ${limit_text}`;
  return h(
    "figure",
    {},
    h("figcaption", {}, h("strong", {}, name), " ", h("span", {}, amount)),
    plot(series, stop),
    series.refused &&
      h(
        "p",
        { class: "faint" },
        t(`✕ would reach ${refused_text}`, `✕ 허용했다면 ${refused_text}`),
      ),
  );
}

function legend({ series, stop_step }: Chart): Child {
  const step = stop_step === null ? null : count(stop_step);
  return [
    series.some(({ limit }) => limit !== null) &&
      h("span", { class: "key limit" }, t("limit", "한도")),
    step && h("span", { class: "key stop" }, t(`stopped at step ${step}`, `${step}번째에서 멈춤`)),
  ];
}

export function chartView(chart: Chart): HTMLElement {
  const panels = chart.series.map((series) => seriesView(series, chart.stop));
  return h(
    "div",
    { class: "stack tight chart" },
    h("div", { class: "caption" }, h("h3", {}, chart.title), h("p", {}, legend(chart))),
    h("div", { class: "panels" }, panels),
  );
}

/** Worst-case shaders for the compiler, each as large as the 16 KB source limit allows. */

const MAX_SOURCE_BYTES = 16_384;

/** Returns `wrapItems(items, count)` for the largest item count that fits `MAX_SOURCE_BYTES`. */
function fillToLimit(
  createItem: (index: number) => string,
  wrapItems: (items: string, count: number) => string,
): string {
  let items = "";
  let count = 0;
  while (wrapItems(items + createItem(count), count + 1).length <= MAX_SOURCE_BYTES)
    items += createItem(count++);
  return wrapItems(items, count);
}

function wrapInSurface(body: string): string {
  return `fn surface(in:SurfaceInput)->SurfaceOutput{var s=surface_default();${body}return s;}`;
}

export const WORST_CASES: Readonly<Record<string, string>> = {
  "an exponential call graph": fillToLimit(
    (index) => `fn g${index + 1}(x:f32)->f32{return g${index}(g${index}(x));}`,
    (items, count) =>
      `fn g0(x:f32)->f32{return dpdx(x);}${items}${wrapInSurface(`s.ao=g${count}(in.time);`)}`,
  ),
  "nested calls": fillToLimit(
    () => `s.ao=${"f32(".repeat(62)}s.ao${")".repeat(62)};`,
    wrapInSurface,
  ),
  "nested branches": fillToLimit(
    () => `${"if in.frontFacing{".repeat(60)}s.opacity=s.ao;${"}".repeat(60)}`,
    (items) => `//! blend: mask\n${wrapInSurface(items)}`,
  ),
  "early returns": fillToLimit(
    () => "if in.frontFacing{return s;}",
    (items) => `//! blend: mask\n${wrapInSurface(items)}`,
  ),
  "nested loops": fillToLimit(
    () => `${"for(var i=0;i<1;i++){".repeat(40)}s.ao=in.time;${"}".repeat(40)}`,
    wrapInSurface,
  ),
  "exponential constants": fillToLimit(
    (index) => `const c${index + 1}=c${index}*.5+c${index}*.5;`,
    (items, count) => `const c0=vec4(1.);${items}${wrapInSurface(`s.ao=c${count}.x;`)}`,
  ),
  "an error on each line": fillToLimit((index) => `s.ao=nois${index}(in.uw);\n`, wrapInSurface),
};

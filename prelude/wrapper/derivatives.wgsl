// With `profile: "hd"`, the user's `dpdx`, `dpdy` and `fwidth` calls compile to this function, so
// that a variant without screen-space derivatives can override them. `kind` is always a constant:
// the builtin's index in the list in `compiler/hd/derivatives.ts`.

fn pl_derive(kind: u32, value: vec4f) -> vec4f {
  switch kind {
    case 0: { return dpdx(value); }
    case 1: { return dpdxCoarse(value); }
    case 2: { return dpdxFine(value); }
    case 3: { return dpdy(value); }
    case 4: { return dpdyCoarse(value); }
    case 5: { return dpdyFine(value); }
    case 6: { return fwidth(value); }
    case 7: { return fwidthCoarse(value); }
    default: { return fwidthFine(value); }
  }
}

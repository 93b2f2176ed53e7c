/** Splits the stock files into the header lines and declarations that features add or replace. */

import { getSpanText } from "../../compiler/diagnostics/source.ts";
import type { StockPart } from "../../compiler/stock/part.ts";
import { parseWgsl } from "../../compiler/wgsl/syntax/parse.ts";
import { readSources } from "../files.ts";
import { runOrThrow } from "./sources.ts";

const STOCK_DIRECTORY = "prelude/stock";

export function generateStockModule(): string {
  const parts = readSources([STOCK_DIRECTORY], /\.wgsl$/).map((source): [string, StockPart] => [
    source.file.slice(STOCK_DIRECTORY.length + 1).replace(/\..*/, ""),
    {
      header: source.text.match(/^\/\/!.*/gm) ?? [],
      declarations: runOrThrow((report) => parseWgsl(source, report)).declarations.map(
        (declaration) => [
          declaration.name.text,
          `${getSpanText(declaration).replace(/\s*\/\/.*|^ +/gm, "")};`,
        ],
      ),
    },
  ]);
  return `import type { StockPart } from "../../compiler/stock/part.ts";

export const STOCK_PARTS: Readonly<Record<string, StockPart>> = ${JSON.stringify(Object.fromEntries(parts))};
`;
}

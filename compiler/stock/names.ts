/** A stock module has no file. A name such as `stock:car:flakes+peel` serves as its file name. */

export type StockFamily = "pbr" | "car" | "terrain";

export interface StockModule {
  readonly family: StockFamily;
  readonly features: readonly string[];
}

/** Cannot match a shader's file name, because it allows no file suffix. */
export const STOCK_NAME_PATTERN: string = "stock:(?:pbr|car|terrain):[a-z+]+";

const STOCK_NAME = new RegExp(`^${STOCK_NAME_PATTERN}$`);
const NO_FEATURES = "plain";

export function isStockName(name: string): boolean {
  return STOCK_NAME.test(name);
}

export function toStockName({ family, features }: StockModule): string {
  return `stock:${family}:${features.join("+") || NO_FEATURES}`;
}

export function parseStockName(name: string): StockModule {
  const [, family, features] = name.split(":") as [string, StockFamily, string];
  return { family, features: features === NO_FEATURES ? [] : features.split("+") };
}

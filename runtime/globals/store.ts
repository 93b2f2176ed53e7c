/**
 * The storage of all globals, shared by every runtime. Shaders are compiled and loaded independently,
 * so a global gets its storage when a loaded shader first declares it. That storage is part of a
 * page, which each runtime mirrors as one block of its param buffer. A material's param block holds
 * the address of each global that its shader declares, so setting a global writes to no material.
 */

import { decodeGlobals } from "../../format/decode.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { MAX_GLOBALS_BYTES } from "../../format/limits.ts";
import { formatMessage } from "../../format/messages.ts";
import { getParamByteSize } from "../../format/param-block.ts";
import { formatParamSignature } from "../../format/param-text.ts";
import type { Param } from "../../format/param-types.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { SCALAR_BYTES } from "../../format/value-layout.ts";
import { type BufferViews, createBufferViews, writeParamValue } from "../../format/write-value.ts";
import type { RuntimeCore } from "../core.ts";
import type { AnyMaterial } from "../materials/types.ts";
import { reportRejectedValue, toValidParamValue } from "../materials/validation.ts";
import { registry, reportToAllRuntimes } from "../registry.ts";
import { GLOBALS_OWNER } from "./set-globals.ts";

const VECTOR_WORDS = 4;
const VECTOR_BYTES = 16;

interface Page extends BufferViews {
  usedWordCount: number;
}

/** The storage for one signature of a name. Shaders that disagree never read each other's layout. */
interface GlobalStorage {
  readonly param: Param;
  readonly page: Page;
  readonly firstWord: number;
  /** A view of this global in `page`, in whole 16-byte vectors. */
  readonly words: Uint32Array;
}

interface GlobalDeclaration {
  readonly storage: GlobalStorage;
  readonly record: FamilyRecord;
  readonly isHot: boolean;
}

interface GlobalState {
  /** In order of declaration. New values are validated against the last one. */
  declarations: GlobalDeclaration[];
  readonly storagesBySignature: Map<string, GlobalStorage>;
}

export class GlobalStore {
  readonly #states = new Map<string, GlobalState>();
  /** Keyed by `record.globals`, which the variants of a record share. */
  readonly #storagesByRecord = new WeakMap<object, readonly GlobalStorage[]>();
  readonly #pages: Page[] = [];

  /** Allocates the storage of each of the record's globals. `isHot` is true under a dev server. */
  declare(record: FamilyRecord, isHot = false): void {
    if (!record.globals) return;
    const storages = decodeGlobals(record).map((param) =>
      this.#declareGlobal(param, record, isHot),
    );
    this.#storagesByRecord.set(record.globals, storages);
  }

  /** Returns the storage of each global of `record`, which is a declared record or a variant of one. */
  getStorages({ globals }: FamilyRecord): readonly GlobalStorage[] {
    return (globals && this.#storagesByRecord.get(globals)) ?? [];
  }

  /** Removes the declarations of `record`. Its storage stays, because a mesh may still draw it. */
  undeclare(record: FamilyRecord): void {
    for (const { name } of decodeGlobals(record)) {
      const state = this.#getState(name);
      state.declarations = state.declarations.filter((declared) => declared.record !== record);
    }
  }

  /** Writes all of `entries` and returns true, or reports the invalid ones and writes none. */
  tryWriteValues(entries: readonly (readonly [name: string, value: unknown])[]): boolean {
    const isValid = entries.map(([name, value]) => this.#validateValue(name, value));
    if (isValid.includes(false)) return false;
    const storages = entries.flatMap(([name, value]) =>
      [...this.#getState(name).storagesBySignature.values()].filter((storage) =>
        tryWriteValue(storage, value),
      ),
    );
    this.#uploadStorages(storages);
    return true;
  }

  /** Writes the addresses of the material's globals to its param block, which must be allocated. */
  writeAddresses({ paramAllocator }: RuntimeCore, material: AnyMaterial): void {
    const { record } = material.family;
    if (!record.globals) return;
    const addresses = this.getStorages(record).map(
      ({ page, firstWord }) => paramAllocator.allocateBlock(page, 0) + firstWord / VECTOR_WORDS,
    );
    const offset = material.words.length + (record.textures?.length ?? 0);
    paramAllocator.write(material, addresses, offset);
  }

  #getState(name: string): GlobalState {
    return getOrInsertComputed(this.#states, name, () => ({
      declarations: [],
      storagesBySignature: new Map(),
    }));
  }

  /** A name that no loaded shader declares is accepted, and validated when one does. */
  #validateValue(name: string, value: unknown): boolean {
    const param = this.#states.get(name)?.declarations.at(-1)?.storage.param;
    if (!param || toValidParamValue(param, value) !== undefined) return true;
    reportRejectedValue(GLOBALS_OWNER, name, param);
    return false;
  }

  #declareGlobal(param: Param, record: FamilyRecord, isHot: boolean): GlobalStorage {
    const state = this.#getState(param.name);
    const latest = state.declarations.at(-1);
    const value = registry.globalValues?.get(param.name);
    const storage = getOrInsertComputed(
      state.storagesBySignature,
      formatParamSignature(param),
      () => this.#allocateStorage(param),
    );
    const declaration = { storage, record, isHot };
    // The dev server compares its shaders itself, and an edit reaches them one at a time.
    const others = state.declarations.filter((other) => !(other.isHot && isHot));
    const conflicting = others.findLast((other) => other.storage !== storage);
    state.declarations = [...others, declaration];
    if (latest?.storage === storage) return storage;
    if (conflicting) reportConflict(conflicting, declaration);
    if (value === undefined || !tryWriteValue(storage, value)) {
      storage.words.fill(0);
      writeParamValue(storage.page, storage.firstWord * SCALAR_BYTES, param.layout, param.default);
      if (value !== undefined) reportRejectedValue(GLOBALS_OWNER, param.name, param);
    }
    this.#uploadStorages([storage]);
    return storage;
  }

  #allocateStorage(param: Param): GlobalStorage {
    const wordCount = Math.ceil(getParamByteSize(param.layout) / VECTOR_BYTES) * VECTOR_WORDS;
    let page = this.#pages.find(
      ({ usedWordCount, words }) => usedWordCount + wordCount <= words.length,
    );
    if (!page) {
      page = { ...createBufferViews(new ArrayBuffer(MAX_GLOBALS_BYTES)), usedWordCount: 0 };
      this.#pages.push(page);
    }
    const firstWord = page.usedWordCount;
    page.usedWordCount += wordCount;
    return { param, page, firstWord, words: page.words.subarray(firstWord, page.usedWordCount) };
  }

  /** Marks one range of each page as dirty, which the next `update()` sends in one write. */
  #uploadStorages(storages: readonly GlobalStorage[]): void {
    for (const [page, pageStorages] of Map.groupBy(storages, ({ page }) => page)) {
      const start = Math.min(...pageStorages.map(({ firstWord }) => firstWord));
      const end = Math.max(...pageStorages.map(({ firstWord, words }) => firstWord + words.length));
      for (const { paramAllocator } of registry.runtimes)
        paramAllocator.write(page, page.words.subarray(start, end), start, true);
    }
  }
}

/** Returns whether `value` is valid for `storage`. If it is not, nothing is written. */
function tryWriteValue({ param, page, firstWord }: GlobalStorage, value: unknown): boolean {
  const validValue = toValidParamValue(param, value);
  if (validValue === undefined) return false;
  writeParamValue(page, firstWord * SCALAR_BYTES, param.layout, validValue);
  return true;
}

function reportConflict(earlier: GlobalDeclaration, later: GlobalDeclaration): void {
  const describeDeclaration = ({ storage, record }: GlobalDeclaration): string =>
    formatMessage`"${record.name}" declares it as ${formatParamSignature(storage.param)}`;
  reportToAllRuntimes(
    "render.global.conflict",
    `globals.${later.storage.param.name}`,
    formatMessage`${describeDeclaration(earlier)}, but ${describeDeclaration(later)}. ` +
      formatMessage`Each shader uses its own declaration. Make them equal, or rename one.`,
  );
}

/**
 * Allocates each material's param block in one storage buffer, in units of 16 bytes. Writes go to a
 * CPU-side copy and flag the units whose value changed, and `upload` sends only the dirty ranges.
 */

import { formatMessage } from "../../format/messages.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { RuntimeCore } from "../core.ts";
import type { AnyMaterial } from "./types.ts";

const UNIT_WORDS = 4;
const UNIT_BYTES = 16;
const INITIAL_UNIT_COUNT = 1024;
/** Dirty units closer than this share one `writeBuffer`: a call costs more than the extra bytes. */
const MERGE_GAP_UNITS = 16;

/** `start` and `length` are in units. */
interface BlockAllocation {
  readonly start: number;
  readonly length: number;
}

interface MaterialBlock extends BlockAllocation {
  /** The material's shader, whose pipelines stay cached while it has a block. */
  readonly record: FamilyRecord;
}

/** A material, or a page of globals. A new block is initialized from `words`. */
interface BlockOwner {
  readonly words: Uint32Array;
}

export interface ParamBufferAllocator {
  /** Replaced by a larger buffer when it is full. */
  readonly buffer: GPUBuffer;
  readonly blocks: ReadonlySet<MaterialBlock>;
  has(material: AnyMaterial): boolean;
  /** Returns the first unit of the material's param block, allocating the block if needed. */
  getBlockIndex(material: AnyMaterial): number;
  /** `getBlockIndex` for any owner. The block has `extraWordCount` words after `owner.words`. */
  allocateBlock(owner: BlockOwner, extraWordCount: number): number;
  /**
   * Writes `words` at `offset` words into the owner's block, if it has one. With `isOneRange`,
   * unchanged words are uploaded too.
   */
  write(owner: BlockOwner, words: ArrayLike<number>, offset?: number, isOneRange?: boolean): void;
  /** Frees the material's param block. Returns whether it had one. */
  release(material: AnyMaterial): boolean;
  upload(): void;
}

export function createParamBufferAllocator(core: RuntimeCore): ParamBufferAllocator {
  const { device } = core;
  const allocations = new WeakMap<BlockOwner, BlockAllocation>();
  /** The start units of free blocks, indexed by block length. */
  const freeLists: number[][] = [];
  const blocks = new Set<MaterialBlock>();
  const freeBlock = (block: BlockAllocation): void => {
    const { start, length } = block;
    blocks.delete(block as MaterialBlock);
    freeLists[length] ??= [];
    freeLists[length].push(start);
  };
  const finalizationRegistry = new FinalizationRegistry(freeBlock);
  let cpuWords = new Uint32Array(INITIAL_UNIT_COUNT * UNIT_WORDS);
  let dirtyFlags = new Uint8Array(INITIAL_UNIT_COUNT);
  let usedUnitCount = 0;
  /** No unit before this index is dirty. */
  let firstDirtyUnit = Infinity;
  /** No unit from this index on is dirty, so an upload does not scan the rest of the buffer. */
  let dirtyEndUnit = 0;
  const findDirtyUnit = (from: number): number =>
    from < dirtyEndUnit ? dirtyFlags.indexOf(1, from) : -1;

  function createBuffer(): GPUBuffer {
    const size = cpuWords.byteLength;
    core.stats.paramsBytes = size;
    return device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST });
  }

  function appendBlock(length: number): number {
    if (usedUnitCount + length > dirtyFlags.length) {
      const oldWords = cpuWords;
      if (oldWords.byteLength * 2 > device.limits.maxStorageBufferBindingSize) {
        throw new RangeError(
          formatMessage`The param buffer is full at ${oldWords.byteLength} bytes: doubling it would exceed ` +
            formatMessage`maxStorageBufferBindingSize (${device.limits.maxStorageBufferBindingSize}). ` +
            formatMessage`Dispose unused materials.`,
        );
      }
      cpuWords = new Uint32Array(oldWords.length * 2);
      cpuWords.set(oldWords);
      dirtyFlags = new Uint8Array(dirtyFlags.length * 2).fill(1, 0, usedUnitCount);
      firstDirtyUnit = 0;
      dirtyEndUnit = usedUnitCount;
      core.invalidate(allocator.buffer);
      allocator.buffer = createBuffer();
    }
    usedUnitCount += length;
    return usedUnitCount - length;
  }

  const allocator = {
    buffer: createBuffer(),
    blocks,

    has: (material: AnyMaterial): boolean => allocations.has(material),

    getBlockIndex(material: AnyMaterial): number {
      const { record } = material.family;
      const { textures = [], globals = [] } = record;
      return allocator.allocateBlock(material, textures.length + globals.length, record);
    },

    allocateBlock(owner: BlockOwner, extraWordCount: number, record?: FamilyRecord): number {
      let allocation = allocations.get(owner);
      if (!allocation) {
        const length = Math.ceil((owner.words.length + extraWordCount) / UNIT_WORDS);
        allocation = { start: freeLists[length]?.pop() ?? appendBlock(length), length };
        allocations.set(owner, allocation);
        if (record) blocks.add(Object.assign(allocation, { record }));
        finalizationRegistry.register(owner, allocation, allocation);
        allocator.write(owner, owner.words);
      }
      return allocation.start;
    },

    write(owner: BlockOwner, words: ArrayLike<number>, offset = 0, isOneRange = false): void {
      const allocation = allocations.get(owner);
      if (!allocation) return;
      for (let index = 0; index < words.length; index++) {
        const wordIndex = allocation.start * UNIT_WORDS + offset + index;
        if (cpuWords[wordIndex] === words[index] && !isOneRange) continue;
        const unit = Math.floor(wordIndex / UNIT_WORDS);
        cpuWords[wordIndex] = words[index] as number;
        dirtyFlags[unit] = 1;
        firstDirtyUnit = Math.min(firstDirtyUnit, unit);
        dirtyEndUnit = Math.max(dirtyEndUnit, unit + 1);
      }
    },

    release(material: AnyMaterial): boolean {
      const allocation = allocations.get(material);
      if (allocation && finalizationRegistry.unregister(allocation)) freeBlock(allocation);
      return allocations.delete(material);
    },

    upload(): void {
      for (let next = findDirtyUnit(firstDirtyUnit); next >= 0;) {
        const start = next;
        let end = start;
        for (; next >= 0 && next - end < MERGE_GAP_UNITS; next = findDirtyUnit(end)) {
          dirtyFlags[next] = 0;
          end = next + 1;
        }
        const size = (end - start) * UNIT_WORDS;
        device.queue.writeBuffer(
          allocator.buffer,
          start * UNIT_BYTES,
          cpuWords,
          start * UNIT_WORDS,
          size,
        );
      }
      firstDirtyUnit = Infinity;
      dirtyEndUnit = 0;
    },
  };
  return allocator;
}

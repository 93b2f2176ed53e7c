import { hashText } from "../format/hash.ts";
import { type Checksummed, type FamilyFile, TEXTURES_DIRECTORY } from "../format/pack.ts";
import type { CachedFileSystem, ImageInfo } from "../project/file-system/cached-file-system.ts";
import type { PackFile } from "./publish.ts";

/** Up to this count, a manifest lists family files that scenes can share. Above it, one bundle. */
const MAX_SEPARATE_FAMILIES = 3;

/** Accumulates the files of a pack. Each file is added after the files that it references. */
export class PackFiles {
  readonly #fileSystem: CachedFileSystem;
  readonly #files = new Map<string, PackFile>();
  readonly #bundles = new Map<string, string>();

  constructor(fileSystem: CachedFileSystem) {
    this.#fileSystem = fileSystem;
  }

  get all(): PackFile[] {
    return [...this.#files.values()];
  }

  /** Adds the image with the project-relative `name`, and returns its name in the pack. */
  readonly addTexture = (name: string): string => {
    const path = this.#fileSystem.toAbsolutePath(name);
    const { digest, extension } = this.#fileSystem.getImageInfo(path) as ImageInfo;
    const packedName = TEXTURES_DIRECTORY + digest + extension;
    this.#files.set(packedName, { name: packedName, digest, content: path });
    return packedName;
  };

  /** Adds a JSON file that embeds its content hash. `getFileName` is called with that hash. */
  addWithChecksum(
    contents: object,
    getFileName: (hash: string) => string,
  ): Checksummed & { name: string } {
    const json = JSON.stringify(contents);
    const hash = hashText(json);
    const name = getFileName(hash);
    const content = Buffer.from(`{"hash":"${hash}",${json.slice(1)}`);
    this.#files.set(name, { name, digest: this.#fileSystem.digest(content), content });
    return { hash, name };
  }

  addFamily(contents: Omit<FamilyFile, "hash">): FamilyFile {
    return { hash: this.addWithChecksum(contents, getFamilyFileName).hash, ...contents };
  }

  /** Returns the files that contain `families`: theirs or one bundle. Call `addFamily` first. */
  getPartNames(families: readonly FamilyFile[]): string[] {
    const byHash = new Map(families.map((family) => [family.hash, family]));
    const hashes = [...byHash.keys()].sort();
    if (hashes.length <= MAX_SEPARATE_FAMILIES) return hashes.map(getFamilyFileName);
    const addBundle = (): string => {
      const contents = { families: hashes.map((hash) => byHash.get(hash)) };
      return this.addWithChecksum(contents, (hash) => `${hash}.bundle.json`).name;
    };
    return [this.#bundles.getOrInsertComputed(hashes.join(), addBundle)];
  }
}

function getFamilyFileName(hash: string): string {
  return `${hash}.family.json`;
}
